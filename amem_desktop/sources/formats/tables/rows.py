"""Splits delimited text into rows, so that a stray quote spoils only its own line."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from amem_desktop.sources.records import MAX_TURN_BYTES

# Above the limit for a turn, so that an oversized one is reported as such.
MAX_CELL_CHARACTERS = 4 * MAX_TURN_BYTES


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: list[str]


def split_rows(lines: Iterable[str], delimiter: str, *, is_padded: bool = False) -> Iterator[Row]:
    """The rows that are not blank. `is_padded` says that a space follows each delimiter."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARACTERS + 1))
    feed = _Feed(lines)
    reader = csv.reader(feed, delimiter=delimiter, skipinitialspace=is_padded, strict=True)
    while True:
        feed.taken.clear()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            feed.again.extendleft(reversed(feed.taken[1:]))
            cells = _split_leniently(feed.taken[0][1], delimiter)
        if any(cell.strip() for cell in cells):
            yield Row(feed.taken[0][0], cells)


class _Feed:
    """Numbered lines, of which those taken for a row that failed can be fed again."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = enumerate(lines, 1)
        self.taken: list[tuple[int, str]] = []
        self.again: deque[tuple[int, str]] = deque()

    def __iter__(self) -> "_Feed":
        return self

    def __next__(self) -> str:
        self.taken.append(self.again.popleft() if self.again else next(self._lines))
        return self.taken[-1][1].lstrip("\ufeff") + "\n"


def _split_leniently(line: str, delimiter: str) -> list[str]:
    """Quotes that do not enclose a whole cell are part of its text."""
    pieces = line.split(delimiter)
    cells = []
    start = 0
    while start < len(pieces):
        end = start
        if pieces[start].startswith('"') and pieces[start].count('"') % 2:
            later = range(start + 1, len(pieces))
            end = next((index for index in later if pieces[index].count('"') % 2), start)
        cell = delimiter.join(pieces[start : end + 1]).strip()
        is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"'
        cells.append(cell[1:-1].replace('""', '"') if is_quoted else cell)
        start = end + 1
    return cells
