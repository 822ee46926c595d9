"""Finds a table's delimiter, and its header below any title."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.formats.common.written_times import written_time
from amem_desktop.sources.formats.tables.headings import MAX_HEADING_CHARACTERS, meaning_of
from amem_desktop.sources.formats.tables.rows import MAX_CELL_CHARACTERS, Row, split_rows
from amem_desktop.sources.records import ColumnRole
from amem_desktop.text.strings import clean_text

_DELIMITERS = ",;\t|"
_SUFFIXES = (".csv", ".tsv", ".tab")
_SAMPLE_ROWS = 60
_MAX_TITLE_ROWS = 15


@dataclass(frozen=True)
class TableLayout:
    delimiter: str
    is_padded: bool
    rows_above: int  # of the first message
    header: tuple[str, ...]  # empty if there is none
    width: int
    sample: tuple[tuple[str, ...], ...]  # the first messages, each as wide as the table

    def rows(self, document: Document) -> Iterator[Row]:
        lines = document.lines(MAX_CELL_CHARACTERS)
        rows = split_rows(lines, self.delimiter, is_padded=self.is_padded)
        for row in islice(rows, self.rows_above, None):
            # Tables that were joined repeat their header.
            if tuple(map(str.strip, row.cells)) != self.header:
                yield row


def headed_layout(document: Document) -> TableLayout | None:
    """The layout of a table whose headings are those of a chat."""
    if document.head.startswith("<") or (document.starts_like_json and document.preview):
        return None
    return _headed_layout(document.head, _has_suffix(document))


@lru_cache(maxsize=1)  # several formats ask about the same file
def _headed_layout(head: str, has_suffix: bool) -> TableLayout | None:
    best, most_roles = None, 0
    for delimiter in sorted(_DELIMITERS, key=head[:2000].count, reverse=True):
        rows = _first_rows(head, delimiter)
        for index, cells in enumerate(rows[:_MAX_TITLE_ROWS]):
            roles = {meaning[0] for cell in cells if (meaning := meaning_of(cell))}
            if len(roles) <= most_roles or not all(map(_could_be_heading, cells)):
                continue
            is_alone = len(cells) == 1 and index == 0 and has_suffix
            is_regular = len(cells) > 1 and _usual_width(rows[index:]) == len(cells)
            has_text = ColumnRole.TEXT in roles
            if (len(roles) > 1 and (is_regular or has_suffix or (has_text and index == 0))) or (
                has_text and (is_alone or (is_regular and (has_suffix or index == 0)))
            ):
                best, most_roles = _layout(head, delimiter, index, has_header=True), len(roles)
    return best


def any_layout(document: Document) -> TableLayout | None:
    """The layout of any table. Without a table's suffix, it must be very regular."""
    if layout := headed_layout(document):
        return layout
    if document.starts_like_json or document.head.startswith("<"):
        return None
    candidates = {delimiter: _first_rows(document.head, delimiter) for delimiter in _DELIMITERS}
    delimiter = max(candidates, key=lambda each: _regularity(candidates[each]))
    rows = candidates[delimiter]
    fitting, width = _regularity(rows)
    is_very_regular = fitting >= max(3, 0.9 * len(rows)) and (width > 2 or delimiter == "\t")
    if not fitting or not (_has_suffix(document) or is_very_regular):
        return None
    top = next(index for index, cells in enumerate(rows) if len(cells) == width)
    full = (index for index in range(top, len(rows)) if sum(map(bool, rows[index])) > 1)
    top = next(full, top)
    return _layout(document.head, delimiter, top, has_header=_is_header(rows[top], rows[top + 1 :]))


def _has_suffix(document: Document) -> bool:
    return document.path.suffix.lower() in _SUFFIXES


def _first_rows(head: str, delimiter: str, *, is_padded: bool = True) -> list[list[str]]:
    rows = islice(split_rows(head.split("\n"), delimiter, is_padded=is_padded), _SAMPLE_ROWS)
    return [row.cells for row in rows]


def _layout(head: str, delimiter: str, top: int, *, has_header: bool) -> TableLayout:
    first = _first_rows(head, delimiter, is_padded=False)[top : top + 1]
    is_padded = any(cell.startswith(" ") for cells in first for cell in cells[1:])
    rows = [
        tuple(clean_text(cell).strip() for cell in cells)
        for cells in _first_rows(head, delimiter, is_padded=is_padded)[top:]
    ] or [("",)]
    width = len(rows[0])
    sample = tuple((*cells, *[""] * width)[:width] for cells in rows[has_header:])
    header = rows[0] if has_header else ()
    return TableLayout(delimiter, is_padded, top + has_header, header, width, sample)


def _usual_width(rows: list[list[str]]) -> int:
    return Counter(map(len, rows)).most_common(1)[0][0]


def _regularity(rows: list[list[str]]) -> tuple[int, int]:
    """How many rows have the commonest number of columns, and that number."""
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _could_be_heading(cell: str) -> bool:
    return len(cell) <= MAX_HEADING_CHARACTERS and ": " not in cell.strip()


def _is_header(cells: list[str], below: list[list[str]]) -> bool:
    def is_value(column: int, cell: str) -> bool:
        recurs = any(row[column : column + 1] == [cell] for row in below)
        is_sentence = len(cell.split()) > 3 or cell.endswith((".", "!", "?"))
        return recurs or is_sentence or cell.isdecimal() or written_time(cell) is not None

    return not any(is_value(column, cell) for column, cell in enumerate(cells) if cell)
