"""A question that leans on the one before it."""

import re

from amem_desktop.domain.answers import Exchange, Outcome
from amem_desktop.domain.text import one_line
from amem_desktop.domain.words import content_words

_OPENING = re.compile(
    r"(?:and|but|so|then|what about|how about|what else|who else|anything else)\b"
    r"|그럼|그러면|그리고|그래서|그런데|또 ",
    re.IGNORECASE,
)
_POINTS_BACK = re.compile(
    r"\b(?:it|its|they|them|their|he|him|his|she|her|those|these"
    r"|that(?! \w+ \w)|(?<!is )(?<!are )there)\b"
    r"|(?<!\w)(?:그[거건걸게것때곳분]|거기|걔|그 |그녀)",
    re.IGNORECASE,
)
_OWN_SUBJECT = re.compile(r"(?<=\s)[A-Z][a-z]|\b(?:my|our|the)\b")
_MOST_WORDS = 4
_CONTEXT_CHARACTERS = 240


def leans_back(question: str) -> bool:
    words = len(list(content_words(question)))
    if _OPENING.match(question) or not words:
        return True
    pointer = _POINTS_BACK.search(question)
    if pointer is None or words > _MOST_WORDS:
        return False
    return not _OWN_SUBJECT.search(question, 0, pointer.start())


def search_text(question: str, previous: Exchange | None) -> str:
    """What to look for: a follow-up takes on what was searched for and answered before."""
    if previous is None or not leans_back(question):
        return question
    answer = previous.answer if previous.outcome is Outcome.ANSWERED else ""
    before = one_line(previous.query.text, _CONTEXT_CHARACTERS), one_line(answer, 80), question
    return " ".join(filter(None, before))
