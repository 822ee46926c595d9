"""A question that leans on the one before it."""

import re
from datetime import date

from amem_desktop.ask.records import AnswerOutcome, Exchange
from amem_desktop.text.dates import periods_in
from amem_desktop.text.strings import one_line
from amem_desktop.text.words import content_words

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
_ENDS_ON_IT = re.compile(r"\b(?:in|for|at|on|of|with|from|about) (?:it|them)\W*$", re.IGNORECASE)
_OWN_SUBJECT = re.compile(r"(?<=\s)[A-Z][a-z]|\b(?:my|our|the)\b")
_BARE = re.compile(
    r"(?:wh[a-z]+|how(?: \w+)?|왜|언제|어디\w*|누[가구]\w*|얼마\w*)(?: exactly)?\W*", re.I
)
_MOST_WORDS = 4
_CONTEXT_CHARACTERS = 240


def leans_back(question: str) -> bool:
    words = len(list(content_words(question)))
    if words > _MOST_WORDS or (periods_in(question, date.today()) and not _OPENING.match(question)):
        return False
    if _OPENING.match(question):  # "And Theo?" does, and "So what is my dentist called?" does not
        return words <= 1 or not _OWN_SUBJECT.search(question)
    if words <= 2 and _ENDS_ON_IT.search(question):  # "What did the movers charge for it?"
        return True
    if pointer := _POINTS_BACK.search(question):
        return not _OWN_SUBJECT.search(question, 0, pointer.start())
    return bool(_BARE.fullmatch(question))


def search_text(question: str, previous: Exchange | None) -> str:
    """What to look for: a follow-up takes on what was searched for and answered before."""
    if previous is None or not leans_back(question):
        return question
    answer = (
        previous.answer
        if previous.outcome is AnswerOutcome.ANSWERED and not previous.form.is_long
        else ""
    )
    before = previous.query.text[-_CONTEXT_CHARACTERS:], one_line(answer, 80), question
    return " ".join(filter(None, before))
