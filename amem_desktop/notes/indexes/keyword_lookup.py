"""Looking words up in the keyword index, as it was at one moment."""

import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
import tantivy

from amem_desktop.arrays import Floats, Ints

STEMMED, WRITTEN = "text", "written"  # the index's fields
_MOST_TERMS = 64
_COST_OF_A_KEY = 8  # to ask about, in documents listed
_MOST_COMPLETIONS = 20
_MOST_SPELLINGS, _LEAST_LIKENESS, _LONGEST_TYPO = 300, 0.78, 24


class Postings(NamedTuple):
    keys: Ints  # of turns and of notes
    scores: Floats


class KeywordLookup:
    """It remembers its answers, since each keystroke asks for the words before it again."""

    def __init__(self, searcher: tantivy.Searcher, schema: tantivy.Schema) -> None:
        self._searcher, self._schema = searcher, schema
        self._postings = lru_cache(maxsize=128)(self._search)

    def scores(self, terms: Iterable[str], most: int | None = None) -> Postings:
        """BM25 of the documents with any of these stemmed terms."""
        return self._postings(STEMMED, _distinct(terms), False, most)

    def holding(
        self, terms: Iterable[str], field: str = STEMMED, among: Ints | None = None
    ) -> Ints:
        """The keys of all documents with all of these terms. Those not `among` these keys may be
        left out."""
        distinct = _distinct(terms)
        if among is None or _COST_OF_A_KEY * len(among) >= self.at_most(distinct, field):
            return self._postings(field, distinct, len(distinct) > 1, None).keys
        return self._search(field, distinct, True, len(among), among).keys

    def at_most(self, terms: Iterable[str], field: str = STEMMED) -> int:
        """No more documents than these have all of the terms."""
        return min((self._searcher.doc_freq(field, term) for term in terms), default=0)

    def completions(self, start: str) -> list[str]:
        found = self._searcher.terms_with_prefix(WRITTEN, start, limit=_MOST_COMPLETIONS)
        return [word for word, _ in found]

    def respelled(self, typo: str) -> str | None:
        """The word in the vault that it is most like."""
        if len(typo) > _LONGEST_TYPO:
            return None
        start = typo[: 3 if typo.isascii() else 1]
        counts = dict(self._searcher.terms_with_prefix(WRITTEN, start, limit=_MOST_SPELLINGS))
        counts |= {word: self._searcher.doc_freq(WRITTEN, word) for word in _one_slip_from(typo)}
        likeness = {word: _likeness(typo, word) for word, count in counts.items() if count}
        close = (word for word, like in likeness.items() if like >= _LEAST_LIKENESS)
        ranked = sorted(close, key=lambda word: (-round(likeness[word], 1), -counts[word], word))
        # The counts include what an undo has taken out.
        return next((word for word in ranked if len(self.holding([word], WRITTEN))), None)

    def _search(
        self,
        field: str,
        terms: tuple[str, ...],
        needs_all: bool,
        most: int | None,
        among: Ints | None = None,
    ) -> Postings:
        counts = [self._searcher.doc_freq(field, term) for term in terms]
        limit = min(counts) if needs_all else sum(counts)
        if not (limit := limit if most is None else min(limit, most)):
            return Postings(np.empty(0, np.int64), np.empty(0))
        occur = tantivy.Occur.Must if needs_all else tantivy.Occur.Should
        option = "freq" if field == STEMMED else "basic"
        clauses = [(occur, tantivy.Query.term_query(self._schema, field, t, option)) for t in terms]
        if among is not None:
            chosen = tantivy.Query.term_set_query(self._schema, "id", among.tolist())
            clauses.append((tantivy.Occur.Must, chosen))
        hits = self._searcher.search(tantivy.Query.boolean_query(clauses), limit, count=False).hits
        keys = self._searcher.fast_field_values("id", [address for _, address in hits])
        return Postings(np.array(keys, np.int64), np.array([score for score, _ in hits], float))


def _distinct(terms: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(terms))[:_MOST_TERMS]


def _one_slip_from(word: str) -> set[str]:
    splits = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    letters = ("", *ascii_lowercase) if word.isascii() else ("",)
    swapped = {head + tail[1::-1] + tail[2:] for head, tail in splits}
    return swapped | {h + c + t[skip:] for h, t in splits for c in letters for skip in (0, 1)}


def _likeness(typo: str, word: str) -> float:
    if sorted(typo) == sorted(word):  # two letters changed places
        return 0.9
    typed, meant = (unicodedata.normalize("NFD", each) for each in (typo, word))  # Hangul's too
    return SequenceMatcher(None, typed, meant).ratio()
