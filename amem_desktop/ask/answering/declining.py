"""When the evidence is plainly not about the question. A small model would answer all the same."""

import re
from collections.abc import Collection, Mapping, Sequence
from datetime import date

from amem_desktop.ask.records import NOT_IN_HISTORY, Evidence
from amem_desktop.notes.records import ItemId
from amem_desktop.text.dates import periods_in
from amem_desktop.text.passages import mentioned
from amem_desktop.text.strings import one_line
from amem_desktop.text.words import stems

_IRRELEVANT = 0.2  # a judge's score
_NEARLY_AS_GOOD = 0.3  # in final score, which already favours the speaker who was asked about
_OF_ONESELF = re.compile(
    r"\b(?:i|my|me|we|our)\b|(?<!\w)(?:내가?|나[는도]|제가?|저[는도])(?!\w)", re.I
)
_OF_THE_LISTENER = re.compile(r"\byour?\b|(?<!\w)(?:너[는도]?|네가|니가)(?!\w)", re.IGNORECASE)


def reason_to_decline(
    query: str, evidence: Sequence[Evidence], final: Mapping[ItemId, float], named: Collection[str]
) -> str:
    """Empty if there is none. `named` are the speakers that the query names."""
    if not evidence:
        return NOT_IN_HISTORY
    scores = [each.score for each in evidence if each.score is not None]
    words = stems(query) - stems(" ".join(named))
    shared = mentioned(words, " ".join(each.memory.text for each in evidence))
    is_dated = periods_in(query, date.today())  # a judge cannot tell that a turn is of that day
    if scores and max(scores) < _IRRELEVANT and 2 * len(shared) <= len(words) and not is_dated:
        return NOT_IN_HISTORY
    ranked = [(final[e.memory.id], e.memory) for e in evidence if e.memory.id in final]
    own = max((score for score, memory in ranked if memory.speaker in named), default=None)
    others = [(score, memory) for score, memory in ranked if memory.speaker not in named]
    if own is not None and others and _asks_of_them_alone(query, named):
        score, closest = max(others, key=lambda each: each[0])
        if score > own - _NEARLY_AS_GOOD and _is_about_its_speaker(closest.text, named):
            speaker = one_line(closest.speaker, 40) or "you"
            return f"{NOT_IN_HISTORY} The closest match is about {speaker}."
    return ""


def _asks_of_them_alone(query: str, named: Collection[str]) -> bool:
    """Whether it asks about that speaker only, not about the asker or what they were told."""
    listener = rf"\b(?:tell|told|ask|asked|to|with) (?:{_names(named)})\b|\bheard?\b|에게|한테"
    return not (_OF_ONESELF.search(query) or re.search(listener, query, re.IGNORECASE))


def _names(speakers: Collection[str]) -> str:
    return "|".join(re.escape(name.partition(" ")[0]) for name in speakers)


def _is_about_its_speaker(text: str, named: Collection[str]) -> bool:
    """A name with punctuation after it is only a way of addressing somebody."""
    tells_of_them = re.search(rf"\b(?:{_names(named)})(?:['’]s| \w|[가-힣])", text, re.IGNORECASE)
    return not tells_of_them and len(_OF_ONESELF.findall(text)) > len(
        _OF_THE_LISTENER.findall(text)
    )
