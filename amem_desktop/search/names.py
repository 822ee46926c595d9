"""Titles and speakers' names, which are searched beside the text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property

import numpy as np

from amem_desktop.arrays import Ints, Mask
from amem_desktop.text.finding.search_terms import stemmed_terms


class Names:
    """Short texts by number. They are few enough to index in memory, so a rename costs nothing."""

    def __init__(self, texts: Mapping[int, str]) -> None:
        self.texts = texts
        self._size = max(texts, default=0) + 1

    def having(self, terms: Iterable[str]) -> Mask:
        """By number, whether the text has all of these stemmed terms."""
        numbers = [self._numbers.get(term, set()) for term in terms]
        return self._mask(set.intersection(*numbers) if numbers else ())

    def called(self, value: str, among: Ints) -> Mask:
        """Those that are the value in any letter case, or else those with a word that begins so."""
        starting, wanted = self.starting(value, among), _folded(value)
        same = [n for n in np.flatnonzero(starting).tolist() if self._folded[n] == wanted]
        return self._mask(same) if same else starting

    def starting(self, value: str, among: Ints) -> Mask:
        wanted = _folded(value)
        start = re.compile(r"(?<![^\W_])" * wanted.isascii() + re.escape(wanted))
        numbers = np.flatnonzero(np.bincount(among)).tolist()
        return self._mask(n for n in numbers if start.search(self._folded[n]))

    def equal_to(self, value: str) -> Mask:
        return self._mask(self._by_terms.get(tuple(stemmed_terms(value)), ()))

    @cached_property
    def _by_terms(self) -> dict[tuple[str, ...], list[int]]:
        numbers = defaultdict(list)
        for number, text in self.texts.items():
            if terms := tuple(stemmed_terms(text)):
                numbers[terms].append(number)
        return numbers

    @cached_property
    def _numbers(self) -> dict[str, set[int]]:
        by_term: dict[str, set[int]] = defaultdict(set)
        for terms, numbers in self._by_terms.items():
            for term in terms:
                by_term[term].update(numbers)
        return by_term

    @cached_property
    def _folded(self) -> dict[int, str]:
        return {number: _folded(text) for number, text in self.texts.items()}

    def _mask(self, numbers: Iterable[int]) -> Mask:
        mask = np.zeros(self._size, bool)
        mask[list(numbers)] = True
        return mask


def _folded(text: str) -> str:
    return " ".join(text.casefold().translate(dict.fromkeys(map(ord, '"“”'), " ")).split())
