"""The words that reveal erased text in records that do not name their source."""

import re
from collections.abc import Iterable, Set
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate

from amem_desktop.erasure.records import ERASED
from amem_desktop.text.stop_words import STOP_WORDS
from amem_desktop.text.strings import HANGUL
from amem_desktop.text.words import stem_of, stems

_UNSPACED = "\u3040-\u30ff\u4e00-\u9fff"
_TOKEN = re.compile(rf"[가-힣]+|[{_UNSPACED}]+|[^\W_가-힣{_UNSPACED}]+")
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_SHORTEST = 4
_SHORTEST_INSIDE_WORDS = 8
_NOTHING = "(?!)"


@dataclass(frozen=True)
class ErasedWords:
    terms: frozenset[str] = frozenset()  # of the erased text, and of no text that stays
    speakers: tuple[str, ...] = ()  # their names count even though others' turns may keep them
    phrases: tuple[str, ...] = ()  # that the user asked to erase wherever they are

    @cached_property
    def named(self) -> "ErasedWords":
        """Only the speakers and phrases, for text that is otherwise unrelated to the erasure."""
        return ErasedWords(frozenset(), self.speakers, self.phrases)

    def found_in(self, text: str) -> bool:
        has_term = self.terms and terms_among(self.terms, text.casefold().split())
        return bool(has_term or self._pattern.search(text))

    def removed_from(self, text: str) -> str:
        def of_token(match: re.Match[str]) -> str:
            return ERASED if terms_among(self.terms, [match[0].casefold()]) else match[0]

        parts = (part for each in text.split(ERASED) for part in self._pattern.split(each))
        return ERASED.join(_TOKEN.sub(of_token, part) if self.terms else part for part in parts)

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        names = (r"[\s_.-]*".join(map(re.escape, name.split())) for name in self.speakers)
        patterns = [
            # As in DuckDB, a Korean particle after a word does not hide where it ends.
            *(phrase_pattern(each, r"(?a:\b)") for each in self.phrases),
            *(f"(?<![a-z0-9]){name}(?![a-z0-9])" for name in names if name),
        ]
        return re.compile("|".join(patterns) or _NOTHING, re.IGNORECASE)


def phrase_pattern(phrase: str, boundary: str = r"\b") -> str:
    """A regex for both Python and DuckDB. A short phrase must be a whole word, so that Ann does not
    match "annual"."""
    first, last = (
        boundary if len(phrase) < _SHORTEST_INSIDE_WORDS and end.isascii() and end.isalnum() else ""
        for end in (phrase[0], phrase[-1])
    )
    return first + re.sub(r"[!-/:-@\[-^`{-~]", r"\\\g<0>", phrase) + last


def holds(columns: str) -> str:
    """An SQL condition: the columns match the pattern that is passed as a parameter."""
    return f"regexp_matches(concat_ws(chr(10), {columns}), ?, 'i')"


def terms_of(chunks: Iterable[str]) -> set[str]:
    """The search terms of text that has been case-folded and split at white space."""
    return set().union(*map(_terms, set(chunks)))


def terms_among(wanted: Set[str], chunks: Iterable[str]) -> set[str]:
    """Analysing Korean is slow, so a word is passed over unless it starts with a wanted term."""
    tokens = set(_TOKEN.findall(" ".join(chunks)))
    likely = (t for t in tokens if not HANGUL.match(t) or not wanted.isdisjoint(accumulate(t)))
    return {term for term in terms_of(likely) if term in wanted}


@lru_cache(maxsize=200_000)
def _terms(chunk: str) -> frozenset[str]:
    terms = set()
    for token in _TOKEN.findall(chunk):
        if HANGUL.match(token):  # whatever ending follows it
            terms |= stems(token) | {token[:stop] for stop in range(3, min(len(token), 12) + 1)}
        elif _IS_UNSPACED.match(token):
            terms |= {token[start : start + 2] for start in range(len(token) - 1)}
        elif len(token) >= _SHORTEST and token not in STOP_WORDS:
            terms.add(stem_of(token))
    return frozenset(terms)
