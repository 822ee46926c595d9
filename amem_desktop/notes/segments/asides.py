"""The clauses around a statement that only lead up to it, cheer it or ask for help with it."""

import re

from amem_desktop.notes.grounding import denies, tells_of_change
from amem_desktop.notes.segments.worth import has_substance
from amem_desktop.text.prose import capitalised
from amem_desktop.text.strings import HANGUL

_OPENING = re.compile(r"([^,;]{4,80}?)(?: ?[-\u2013—] |[,;] )(?=(?:I|[Mm]y|[Ww]e)\b)")
_ENDING = re.compile(r"(?: ?[-\u2013—] |; |,? and (?=it\b)|, (?=(?:it|which|so \w+ \w+\W*$)\b))")
_WANTS_HELP = re.compile(
    r",? (?:but|and|so) I(?:['’]m (?:not sure|having trouble figuring)|"
    r" (?:also )?(?:want to make sure|need (?:some )?help))\D*$"
)
_QUALIFIES = re.compile(
    r"\b(?:if|when|once|unless|maybe|perhaps|hope\w*|wish|says?|said|told|think\w*|thought|"
    r"dream\w*|kidding|jok\w+)\b",
    re.IGNORECASE,
)
_SHORTEST_STATEMENT = 24


def without_asides(sentence: str) -> str:
    """ "Big news - I joined a gym, it was great!" leaves "I joined a gym"."""
    if sentence.endswith("?"):
        return sentence
    if (opening := _OPENING.match(sentence)) and _is_an_aside(opening[1]):
        sentence = capitalised(sentence[opening.end() :])
    if request := _WANTS_HELP.search(sentence, _SHORTEST_STATEMENT):
        sentence = sentence[: request.start()]
    endings = _ENDING.finditer(sentence, _SHORTEST_STATEMENT // 2)
    stop = next((each.start() for each in endings if _is_an_aside(sentence[each.end() :])), None)
    return sentence[:stop]


def _is_an_aside(clause: str) -> bool:
    """One that denies, changes or qualifies the statement is part of it."""
    return not (
        HANGUL.search(clause)  # whose verbs are not among the subject words
        or has_substance(clause)
        or denies(clause)
        or tells_of_change(clause)
        or _QUALIFIES.search(clause)
    )
