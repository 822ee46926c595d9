"""Which evidence is out of date, where refining has not said so yet."""

import re
from collections.abc import Iterable, Sequence

from amem_desktop.ask.evidence.lines import Line
from amem_desktop.ask.questions.forms import asks_of_the_past
from amem_desktop.notes.facts.comparing import overlap, subject
from amem_desktop.notes.grounding import gives_other_number, tells_of_change
from amem_desktop.notes.records import ItemId
from amem_desktop.text.words import stems

_ASKS_NOW = re.compile(
    r"(?<!from )\bnow\b|\b(?:currently|current|nowadays|these days|latest)\b|지금|요즘|현재",
    re.IGNORECASE,
)
_A_NEW_VALUE = re.compile(r"\b(?:new|(?:improved|grown|risen|fallen|cut|extended) to)\b", re.I)
_ON_THE_SUBJECT = 0.5
_LATEST, _NEARLY_AS_GOOD = 4, 0.7
JUDGED_FOR_NOW = 35  # an update is worded unlike the question, so the first stage ranks it low
_A_SWITCH = re.compile(
    r"\b(?:switched|changed|swapped|upgraded) (?:[\w'’]+ ){0,4}?from ([^.,;!?]{2,60}?) to "
    r"([^.,;!?]{2,60}?)(?=[.,;!?]|$| (?:last|this|because|and|but|in|on|at|as|after|since|for"
    r"|yesterday|today|now|so)\b)",
    re.IGNORECASE,
)


def asks_now(question: str) -> bool:
    return bool(_ASKS_NOW.search(question))


def nearly_best(judged: dict[ItemId, float]) -> list[ItemId]:
    best = max(judged.values(), default=0.0)
    return [item for item, score in judged.items() if score >= _NEARLY_AS_GOOD * best]


def latest(lines: Sequence[Line], judged: dict[ItemId, float]) -> list[Line]:
    """An old statement often matches the question best, and a small model then repeats it. So
    only the latest of those that the judge rates nearly as high as its best are kept."""
    best = nearly_best({e.memory.id: judged[e.memory.id] for e in lines if e.memory.id in judged})
    good = [each for each in lines if each.memory.id in best]
    kept = sorted(good, key=lambda each: each.order)[-_LATEST:]
    return [each for each in good if each in kept]


def overtaken(lines: Iterable[Line]) -> dict[ItemId, Line]:
    """For each line with an amount that its speaker has since changed, the latest change."""
    own = [e for e in lines if e.covers >= _ON_THE_SUBJECT and not e.is_by_assistant]
    return {
        old.memory.id: new
        for new in sorted(own, key=lambda each: each.order)
        if tells_of_change(new.said) or _A_NEW_VALUE.search(new.said)
        for old in own
        if old.order < new.order
        and old.memory.speaker == new.memory.speaker
        and gives_other_number(old.said, new.said)
        and overlap(subject(old.said), subject(new.said)) >= 0.3
    }


def after_switches(answer: str, question: str, texts: Iterable[str]) -> str:
    """Of "I switched from rye to spelt", a small model often copies the first. `texts` are in
    the order said."""
    if asks_of_the_past(question) or "from" in question.lower().split():
        return answer
    for old, new in (switch for text in texts for switch in _A_SWITCH.findall(text)):
        said = stems(answer) - stems(question)
        if said and said <= stems(old) and not said <= stems(new):
            answer = new
    return answer
