"""Finding the names in a text: by their capitals, or in Korean by the analyser."""

import re
from collections.abc import Iterator
from functools import lru_cache

from amem_desktop.text.stop_words import SMALL_TALK_WORDS, STOP_WORDS
from amem_desktop.text.strings import HANGUL
from amem_desktop.text.words import korean_noun

CHARACTERS_READ = 2000
LONGEST_NAME = 60
_CAPITAL, _LETTER = "A-ZÀ-ÖØ-ÞĀ-ſΑ-ΩА-Я", "0-9A-Za-z_À-ÖØ-öø-ɏΑ-ωА-я"
_REST = rf"[{_LETTER}]*(?:[-.][{_LETTER}]+)*(?:\+\+|#)?"
# The capital comes before the look back, which lets the search skip ahead to one.
_RUN = re.compile(
    rf"[{_CAPITAL}](?<![{_LETTER}./@\\=-].)"
    rf"(?:(?:(?<=D)r|(?<=M)rs?|(?<=M)s|(?<=P)rof|(?<=S)t)\. [{_CAPITAL}])?"
    rf"{_REST}(?: [{_CAPITAL}]{_REST})*"
)
_NOT_PROSE = re.compile(r"```.*?(?:```|\Z)|`[^`\n]*`|https?://\S+|^ *[#|][^\n]*", re.S | re.M)
# A word after a number is a counter, though alone 마리 of 두 마리 reads as a name.
_KOREAN_WORD = re.compile(r"(\d|(?<![가-힣])(?:한|두|세|다섯|몇|여러) )?([가-힣]+)")
_NEVER = """
i am pm ok monday tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays
thursdays fridays saturdays sundays january february march april may june july august september
october november december jan feb mar apr jun jul aug sep sept oct nov dec
mon tue tues wed thu thurs fri sat sun
"""
_NEVER_NAMES = frozenset(_NEVER.split())
_MOST_WORDS = 4


def names_in(text: str) -> dict[str, bool]:
    """Each word or phrase that could be a name, and whether this text shows that it is one. A
    capital that opens a sentence shows nothing."""
    text = text[:CHARACTERS_READ]
    if any(mark in text for mark in ("`", "#", "|", "://")):
        text = _NOT_PROSE.sub("\n", text)
    found: dict[str, bool] = {}
    for run in _RUN.finditer(text):
        before = text[max(0, run.start() - 2) : run.start()]
        is_inside = before[1:] == " " and (before[0].isalnum() or before[0] == ",")
        for name, is_sure in _of_run(run[0], is_inside):
            found[name] = is_sure or found.get(name, False)
    for number, token in _KOREAN_WORD.findall(text) if HANGUL.search(text) else ():
        noun, is_proper = korean_noun(token)
        if len(noun) > 1 and not number:
            found[noun] = is_proper or found.get(noun, False)
    return found


@lru_cache(maxsize=50_000)
def _of_run(run: str, is_inside: bool) -> tuple[tuple[str, bool], ...]:
    return tuple(
        (name, is_sure)
        for words, is_sure in _readings(run.split(" "), is_inside)
        if 1 < len(name := " ".join(words)) <= LONGEST_NAME
        and len(words) <= _MOST_WORDS
        and not all(map(_is_common, words))
    )


def _readings(words: list[str], is_inside: bool) -> Iterator[tuple[list[str], bool]]:
    """A sentence that opens with "Visited Lisbon" may name that, or only Lisbon."""
    for at, word in enumerate(words):
        if word.casefold() in _NEVER_NAMES:
            yield from _readings(words[:at], is_inside)
            yield from _readings(words[at + 1 :], True)
            return
    if is_inside or (words and words[0].endswith(".")):
        yield words, True
    elif words and _is_common(words[0]):
        yield words[1:], True
    else:
        yield words, False
        yield words[1:], False


def _is_common(word: str) -> bool:
    return word.casefold() in STOP_WORDS or word.casefold() in SMALL_TALK_WORDS
