"""The list of episodes, with their outcomes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QAbstractListModel, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QLineEdit,
    QMenu,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from amem_desktop.episodes.records import EpisodeBrief, Outcome
from amem_desktop.ui import theme
from amem_desktop.ui.language import counted, local, tr
from amem_desktop.ui.widgets.basics import add_choice, column, menu_button, row, set_button_text
from amem_desktop.ui.widgets.long_list import Index, LongList, paint_row_background, write_line
from amem_desktop.ui.wording import joined

LOOKS = {
    Outcome.SUCCESS: ("check-circle", "success"),
    Outcome.FAILURE: ("x-circle", "error"),
    Outcome.UNMARKED: ("circle-dashed", "secondary"),
}
ALL, TRAINING = tr("All"), tr("For training")
_FILTERS: dict[str, Callable[[EpisodeBrief], bool]] = {
    ALL: lambda _: True,
    tr("Succeeded"): lambda each: each.outcome is Outcome.SUCCESS,
    tr("Failed"): lambda each: each.outcome is Outcome.FAILURE,
    tr("Unmarked"): lambda each: each.outcome is Outcome.UNMARKED,
    TRAINING: lambda each: each.outcome is Outcome.SUCCESS and each.changed > 0,
}


def _lines(brief: EpisodeBrief) -> tuple[str, str]:
    """Every game has the same task, so it goes by its name."""
    steps = counted(brief.steps, "step")
    if brief.setting:
        changed = tr("{} changed by advice", brief.changed) if brief.changed else ""
        name = str(brief.id).rpartition("-")[0].replace("-", " ") or str(brief.id)
        return joined(local(brief.mode.label) if brief.mode else tr("Walkthrough"), name), joined(
            steps, changed
        )
    return brief.title or str(brief.id), joined(steps, brief.source, str(brief.id)[:12])


class _Rows(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.briefs: list[EpisodeBrief] = []

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.briefs)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return None
        return joined(*_lines(self.briefs[index.row()]), self.briefs[index.row()].outcome)

    def replace(self, briefs: list[EpisodeBrief]) -> None:
        self.beginResetModel()
        self.briefs = briefs
        self.endResetModel()


class _RowPainter(QStyledItemDelegate):
    def __init__(self, rows: _Rows) -> None:
        super().__init__(rows)
        self._rows = rows

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colors, brief = theme.colors(), self._rows.briefs[index.row()]
        box = paint_row_background(painter, option)
        mark = QRect(int(box.left()) + 10, int(box.top()) + 10, 16, 16)
        theme.icon(*LOOKS[brief.outcome]).paint(painter, mark)
        title, about = _lines(brief)
        top = QRectF(box.left() + 36, box.top() + 8, box.width() - 44, 20)
        write_line(painter, top, title, 13, colors.text, bold=True)
        write_line(painter, top.translated(0, 19), about, 12, colors.secondary)


class EpisodeList(QWidget):
    chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setFixedWidth(320)
        self._all: list[EpisodeBrief] = []
        self._kind = ALL
        self._rows = _Rows()
        self.table = LongList(tr("Episodes"), self._rows, _RowPainter(self._rows), 58)
        self._words = QLineEdit(placeholderText=tr("Filter"))
        self._words.setAccessibleName(tr("Filter the episodes"))
        self._words.textChanged.connect(lambda: self.show_briefs(self._all))
        self._kinds = menu_button(ALL, self._fill_kinds)
        self.setLayout(column(row(self._words, self._kinds, gap=4), self.table))
        self.table.selectionModel().selectionChanged.connect(lambda: self.chosen.emit())

    @property
    def numbers(self) -> list[int]:
        return [b.number for rows in self.table.selected_rows() for b in self._rows.briefs[rows]]

    def show_briefs(self, briefs: list[EpisodeBrief]) -> None:
        self._all, words = briefs, self._words.text().casefold().split()
        shown = [
            each
            for each in filter(_FILTERS[self._kind], briefs)
            if all(w in f"{each.title} {each.source} {each.id}".casefold() for w in words)
        ]
        if shown != self._rows.briefs:
            was, scrolled_to = self.numbers[:1], self.table.verticalScrollBar().value()
            self._rows.replace(shown)
            self._select(next(iter(was), None))
            self.table.verticalScrollBar().setValue(scrolled_to)

    def show_kind(self, kind: str) -> None:
        self._kind = kind
        set_button_text(self._kinds, kind)
        self.show_briefs(self._all)

    def go_to(self, episode_id: int | str, number: int) -> bool:
        """An imported run names its sources by the numbers of another vault."""
        found = [each.number for each in self._all if each.id == episode_id]
        if found:
            self._words.clear()
            self.show_kind(ALL)
            self._select(number if number in found else found[0])
            self.table.scrollTo(self.table.currentIndex())
        return bool(found)

    def _select(self, number: int | None) -> None:
        rows = (row for row, each in enumerate(self._rows.briefs) if each.number == number)
        if self._rows.briefs:
            self.table.setCurrentIndex(self._rows.index(next(rows, 0)))
        else:
            self.chosen.emit()

    def _fill_kinds(self, menu: QMenu) -> None:
        for kind in _FILTERS:
            add_choice(menu, kind, kind == self._kind, partial(self.show_kind, kind))
