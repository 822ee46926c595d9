"""Turns the rows of a table into turns, once its columns are known."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.formats.common.date_order import settle_date_order
from amem_desktop.sources.formats.common.derived_ids import NamedTurn
from amem_desktop.sources.formats.common.roles import USER, is_machinery, role_of, speaker_for
from amem_desktop.sources.formats.common.shapes import shown_name
from amem_desktop.sources.formats.common.tally import UNREADABLE_TIME, Tally
from amem_desktop.sources.formats.common.written_times import WrittenTime, clock_time
from amem_desktop.sources.formats.tables.cell_times import cell_time
from amem_desktop.sources.formats.tables.columns import Columns
from amem_desktop.sources.formats.tables.headings import meaning_of
from amem_desktop.sources.formats.tables.layout import TableLayout
from amem_desktop.sources.formats.tables.rows import Row
from amem_desktop.sources.records import ColumnRole, DateOrder, DateQuestion, LoggedTurn, Skipped
from amem_desktop.text.strings import HANGUL, clean_text

_MOST_SPACES_IN_A_LABEL = 2


@dataclass(frozen=True)
class TableReader:
    document: Document
    layout: TableLayout
    columns: Columns

    def date_order(self, answer: DateOrder | None) -> DateOrder | DateQuestion:
        rows = self.layout.rows(self.document) if ColumnRole.TIME in self.columns.by_role else ()
        times = (
            (self._field(row, ColumnRole.CONVERSATION), time)
            for row in rows
            if (time := self._time(row))
        )
        is_korean = bool(HANGUL.search(self.document.head))
        return settle_date_order(
            self.document.name, times, answer, is_korean=is_korean, may_run_backwards=True
        )

    def turns(self, order: DateOrder) -> Iterator[NamedTurn | Skipped]:
        problems = Tally()
        has_user = any(
            role_of(self._role_name(Row(0, list(cells)))) == USER for cells in self.layout.sample
        )
        unread_columns = self._unread_columns()
        for row in self.layout.rows(self.document):
            where = f"{self.document.name}, line {row.line}"
            text = self._text(row)
            for column, why in unread_columns.items():
                if _cell(row, column).count(" ") > _MOST_SPACES_IN_A_LABEL:
                    problems.add(where, why)
            if text is None:
                problems.add(where, "it has more cells than the table has columns")
            elif not text:
                problems.add(where, "it has no text")
            elif not (has_user and is_machinery(self._role_name(row))):
                written = self._time(row)
                time = written.iso(order) if written else None
                if not time and self._field(row, ColumnRole.TIME):
                    problems.add(where, UNREADABLE_TIME)
                role = role_of(self._role_name(row), facing_user=has_user)
                speaker = speaker_for(role or "", self._field(row, ColumnRole.SPEAKER))
                turn = LoggedTurn(None, speaker or "Unknown", text, time, role)
                yield self._field(row, ColumnRole.CONVERSATION), turn
        yield from problems.report()

    def _unread_columns(self) -> dict[int, str]:
        """Those that may hold speech, each with the line that reports it."""
        taken = {*self.columns.by_role.values(), self.columns.clock, self.columns.chat_role}
        headings = self.layout.header or [""] * self.layout.width
        return {
            column: f"its column “{shown_name(heading) or column + 1}” is not the chosen text"
            for column, heading in enumerate(headings)
            if column not in taken
            and (meaning_of(heading) or [ColumnRole.TEXT])[0] is ColumnRole.TEXT
        }

    def _text(self, row: Row) -> str | None:
        if not any(cell.strip() for cell in row.cells[self.layout.width :]):
            return self._field(row, ColumnRole.TEXT)
        column = self.columns.by_role[ColumnRole.TEXT]
        if column < self.layout.width - 1:
            return None
        # A table that was typed by hand leaves the commas in its last column unquoted.
        return self.layout.delimiter.join(row.cells[column:]).strip()

    def _time(self, row: Row) -> WrittenTime | None:
        time = cell_time(self._field(row, ColumnRole.TIME))
        if time and not time.clock and (clock := clock_time(_cell(row, self.columns.clock))):
            return replace(time, clock=clock)
        return time

    def _role_name(self, row: Row) -> str:
        return _cell(row, self.columns.chat_role) or self._field(row, ColumnRole.SPEAKER)

    def _field(self, row: Row, role: ColumnRole) -> str:
        return _cell(row, self.columns.by_role.get(role))


def _cell(row: Row, column: int | None) -> str:
    is_there = column is not None and column < len(row.cells)
    return clean_text(row.cells[column or 0]).strip() if is_there else ""
