"""Count a problem that may recur on every row, and report it in one line."""

from collections import Counter
from collections.abc import Iterator

from amem_desktop.sources.records import Skipped

UNREADABLE_TIME = "its time could not be read, so it was imported without one"

_MOST_REASONS = 100  # a reason can name a field, and a file can have any number of those
_FURTHER_REASONS = "it holds yet other text that this version does not read"


class Tally:
    def __init__(self) -> None:
        self._first: dict[str, str] = {}
        self._counts: Counter[str] = Counter()

    def add(self, where: str, why: str, count: int = 1) -> None:
        if why not in self._first and len(self._first) >= _MOST_REASONS:
            why = _FURTHER_REASONS
        self._first.setdefault(why, where)
        self._counts[why] += count

    def merge(self, other: "Tally") -> None:
        for why, where in other._first.items():
            self.add(where, why, other._counts[why])

    def report(self) -> Iterator[Skipped]:
        for why, where in self._first.items():
            more = self._counts[why] - 1
            yield Skipped(f"{where} (and {more:,} more)" if more else where, why, more + 1)
