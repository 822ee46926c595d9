"""The conversations of an import, each with a checkbox."""

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from amem_desktop.sources.previews import PreviewedConversation
from amem_desktop.ui import theme, wording
from amem_desktop.ui.language import counted, tr
from amem_desktop.ui.widgets.long_list import Index, LongList, write_line
from amem_desktop.ui.widgets.tick import draw_tick

_ROW_HEIGHT = 32
_DATE_WIDTH, _COUNT_WIDTH = 96, 120


class PreviewRows(QAbstractListModel):
    ticks_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.all: list[PreviewedConversation] = []
        self.shown: list[PreviewedConversation] = []
        self.left_out: set[str] = set()
        self.can_leave_out = True
        self._words: list[str] = []

    @property
    def chosen(self) -> list[PreviewedConversation]:
        return [each for each in self.all if each.handle not in self.left_out]

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.shown)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return None
        row = self.shown[index.row()]
        return wording.joined(
            row.title, _news(row), tr("left out") if row.handle in self.left_out else ""
        )

    def replace(self, conversations: tuple[PreviewedConversation, ...]) -> None:
        self.all = sorted(conversations, key=lambda each: (not each.new, -(each.last or 0)))
        self._narrow()

    def find(self, text: str) -> None:
        self._words = text.casefold().split()
        self._narrow()

    def toggle(self, index: QModelIndex) -> None:
        if index.isValid():
            self._leave_out(self.left_out ^ {self.shown[index.row()].handle})

    def tick_shown(self, ticked: bool) -> None:
        handles = {each.handle for each in self.shown}
        self._leave_out(self.left_out - handles if ticked else self.left_out | handles)

    def _leave_out(self, handles: set[str]) -> None:
        if self.can_leave_out:
            self.left_out = handles
            self.dataChanged.emit(self.index(0), self.index(len(self.shown) - 1))
            self.ticks_changed.emit()

    def _narrow(self) -> None:
        self.beginResetModel()
        self.shown = [c for c in self.all if all(w in c.title.casefold() for w in self._words)]
        self.endResetModel()


class ConversationList(LongList):
    def __init__(self, rows: PreviewRows) -> None:
        super().__init__(
            tr("Conversations. Space leaves one out."),
            rows,
            _ConversationPainter(rows),
            _ROW_HEIGHT,
        )
        self._rows = rows
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.pressed.connect(rows.toggle)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._rows.toggle(self.currentIndex())
        else:
            super().keyPressEvent(event)


class _ConversationPainter(QStyledItemDelegate):
    def __init__(self, rows: PreviewRows) -> None:
        super().__init__(rows)
        self._rows = rows

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colors, row, box = theme.colors(), self._rows.shown[index.row()], QRectF(option.rect)
        is_ticked = row.handle not in self._rows.left_out
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colors.hover))
            painter.drawRoundedRect(box, 6, 6)
        if self._rows.can_leave_out:
            draw_tick(painter, QPointF(box.left() + 16, box.center().y()), is_ticked)
        box.adjust(34 if self._rows.can_leave_out else 10, 0, -10, 0)
        quiet = colors.secondary if is_ticked else colors.faint
        when = "" if row.last is None else wording.day_at(row.last)
        write_line(painter, box, when, 12, quiet, right=True)
        box.adjust(0, 0, -_DATE_WIDTH, 0)
        write_line(painter, box, _news(row), 12, quiet, right=True)
        box.adjust(0, 0, -_COUNT_WIDTH, 0)
        write_line(painter, box, row.title, 13, colors.text if is_ticked and row.new else quiet)


def _news(row: PreviewedConversation) -> str:
    if row.new == row.turns:
        return counted(row.turns, "turn")
    return tr("{} new of {}", f"{row.new:,}", f"{row.turns:,}") if row.new else tr("Already here")
