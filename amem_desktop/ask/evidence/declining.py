"""When the evidence is plainly not about the question. A small model would answer all the same."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date

import numpy as np

from amem_desktop.arrays import Mask
from amem_desktop.ask.evidence.lines import Line
from amem_desktop.ask.records import Evidence
from amem_desktop.notes.indexes import item_keys
from amem_desktop.notes.records import ItemId
from amem_desktop.search.first_stage import FirstStage, best
from amem_desktop.search.ranking import SPEAKER_BONUS
from amem_desktop.text.dates import periods_in
from amem_desktop.text.passages import mentioned
from amem_desktop.text.words import stems

_IRRELEVANT = 0.2  # a judge's score
_NAMES_NO_THING = stems("called name named kind sort type") | {"이름"}
_RIVALS = 5
# A logistic regression on the first three LoCoMo conversations. Beside another person's lead in the
# first stage count the lead of the best line about them, and of the best that is
# in their own first person.
_ABOUT_THEM, _BY_THEM, _CLEAR_LEAD = 3.0, 5.7, 2.0
_IMPERSONAL = 0.1
_ASKS_FOR_A_GUESS = re.compile(r"\b(?:would|might|likely|probably)\b", re.IGNORECASE)
_OF_ONESELF = re.compile(
    r"\b(?:i|my|me|we|our|us)\b|(?<!\w)(?:내가?|나[는도]|제가?|저[는도])(?!\w)", re.I
)
_OF_THE_LISTENER = re.compile(
    r"\byou(?:rs?)?\b|(?<!\w)(?:너[는도]?|네가|니가)(?!\w)", re.IGNORECASE
)


def is_beside_the_point(query: str, subject: str, evidence: Sequence[Evidence]) -> bool:
    scores = [each.score for each in evidence if each.score is not None]
    words = stems(subject) - _NAMES_NO_THING
    shared = mentioned(words, " ".join(each.memory.text for each in evidence))
    # A judge cannot tell that a turn is of that day, or that something follows from it.
    if evidence and (periods_in(query, date.today()) or _ASKS_FOR_A_GUESS.search(query)):
        return False
    return not evidence or bool(
        scores and max(scores) < _IRRELEVANT and 3 * len(shared) < max(len(words), 1)
    )


def asks_of_one_person(query: str, named: Collection[str]) -> bool:
    """Not of the asker, and not of what that person was told or thinks of others."""
    names = _names(named)
    listener = rf"\b(?:tell|told|ask|asked|to|with) (?:{names})\b(?!['’])|\bheard?\b|에게|한테"
    is_one = len({name.partition(" ")[0].casefold() for name in named}) == 1
    return is_one and not (
        _ASKS_FOR_A_GUESS.search(query)
        or _OF_ONESELF.search(query)
        or re.search(listener, query, re.IGNORECASE)
    )


def rivals(found: FirstStage, named: Collection[str]) -> list[ItemId]:
    """The best turns of that person and of all others, who may not be among the evidence."""
    is_own, scores = _is_own(found, named), found.scores
    sides = (best(np.where(is_own == side, scores, -np.inf), _RIVALS) for side in (True, False))
    return item_keys.unpack(found.corpus.keys[np.concatenate([*sides])])


def about_another(
    found: FirstStage, named: Collection[str], lines: Mapping[ItemId, Iterable[Line]]
) -> Line | None:
    """What somebody else said of themselves, if that matches far better."""
    is_own = _is_own(found, named)
    own_score = found.scores.max(where=is_own, initial=-np.inf) - SPEAKER_BONUS
    other_score = found.scores.max(where=~(is_own | found.corpus.by_assistant), initial=-np.inf)
    spoken = [each for own in lines.values() for each in own if not each.is_by_assistant]
    sides = [(*_is_about(line, named), line) for line in spoken]

    def best_match(is_theirs: bool) -> float:
        return max((e.match - less for side, less, e in sides if side == is_theirs), default=0.0)

    def of_oneself(is_theirs: bool) -> Line | None:
        said = (e for side, less, e in sides if side == is_theirs and not less)
        own = (each for each in said if (each.memory.speaker in named) == is_theirs)
        return max(own, key=lambda each: each.match, default=None)

    theirs, closest = of_oneself(True), of_oneself(False)
    if not (closest and np.isfinite(own_score) and np.isfinite(other_score)):
        return None
    lead = (
        min(other_score - own_score, 4)
        + _ABOUT_THEM * (best_match(False) - best_match(True))
        + _BY_THEM * (closest.match - (theirs.match if theirs else 0))
    )
    return closest if lead > _CLEAR_LEAD else None


def _is_own(found: FirstStage, named: Collection[str]) -> Mask:
    speakers = found.corpus.speakers.texts
    return np.isin(found.corpus.speaker, [n for n, name in speakers.items() if name in named])


def _is_about(line: Line, named: Collection[str]) -> tuple[bool, float]:
    """Whether it is about that person, and how much less it counts for not saying so. A name
    with punctuation after it is only a way of addressing somebody."""
    said, is_own = line.said, line.memory.speaker in named
    if re.search(rf"\b(?:{_names(named)})(?:['’]s| [a-z]|[가-힣])", said):
        return True, 0.0
    of_listener = bool(_OF_THE_LISTENER.search(said))
    is_of_listener = len(_OF_THE_LISTENER.findall(said)) > len(_OF_ONESELF.findall(said))
    if _OF_ONESELF.search(said) and not (is_of_listener or (of_listener and line.is_question)):
        return is_own, 0.0
    return (not is_own, 0.0) if of_listener or line.is_question else (is_own, _IMPERSONAL)


def _names(speakers: Collection[str]) -> str:
    return "|".join(re.escape(name.partition(" ")[0]) for name in speakers)
