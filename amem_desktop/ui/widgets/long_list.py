"""A list of painted rows that stays quick at any length."""

from collections.abc import Callable
from typing import Any, Generic, TypeAlias, TypeVar

import numpy as np
from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from amem_desktop.arrays import Mask
from amem_desktop.ui import theme

Index: TypeAlias = QModelIndex | QPersistentModelIndex
T = TypeVar("T")


class LongList(QTableView):
    """A table, since unlike a list view it does not visit every row to lay itself out."""

    def __init__(
        self, name: str, rows: QAbstractListModel, painter: QStyledItemDelegate, row_height: int
    ) -> None:
        super().__init__()
        self.on_select_all: Callable[[], object] | None = None
        self.setModel(rows)
        self.setItemDelegate(painter)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setMouseTracking(True)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(row_height)
        self.verticalHeader().hide()

    def selected_rows(self) -> list[slice]:
        """As runs, since Qt's own list makes an object for each row."""
        spans = self.selectionModel().selection()
        return [slice(s.top(), s.bottom() + 1) for s in map(spans.at, range(spans.count()))]

    def select_rows(self, chosen: Mask) -> None:
        """As runs too. The first becomes the current row."""
        borders = np.flatnonzero(np.diff(chosen, prepend=False, append=False)).tolist()
        selection, at = QItemSelection(), self.model().index
        for first, stop in zip(borders[::2], borders[1::2], strict=True):
            selection.select(at(first, 0), at(stop - 1, 0))
        model, flags = self.selectionModel(), QItemSelectionModel.SelectionFlag
        model.select(selection, flags.ClearAndSelect)
        model.setCurrentIndex(at(borders[0], 0) if borders else self.currentIndex(), flags.NoUpdate)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.SelectAll):
            if event.type() == QEvent.Type.KeyPress:
                (self.on_select_all or self.selectAll)()
            event.accept()  # or the window's command of that key would take it
            return True
        return super().event(event)

    def moveCursor(
        self, action: QTableView.CursorAction, modifiers: Qt.KeyboardModifier
    ) -> QModelIndex:
        rows = {action.MoveHome: 0, action.MoveEnd: self.model().rowCount() - 1}
        if action in rows:
            return self.model().index(rows[action], 0)
        return super().moveCursor(action, modifiers)


class ItemList(LongList, Generic[T]):
    """One that holds its items, and is told how to say, paint and size each."""

    opened = Signal(object)  # with Enter

    def __init__(
        self,
        name: str,
        spoken: Callable[[T], str],
        paint: Callable[[QPainter, QStyleOptionViewItem, T], None],
        height: Callable[[T], int],
    ) -> None:
        rows = _Items(spoken)
        super().__init__(name, rows, _ItemPainter(rows, paint), 1)
        self._rows, self._height = rows, height
        self.verticalHeader().setMinimumSectionSize(1)

    @property
    def items(self) -> list[T]:
        return self._rows.items

    def replace(self, items: list[T]) -> None:
        scrolled_to, heights = self.verticalScrollBar().value(), list(map(self._height, items))
        self._rows.beginResetModel()
        self._rows.items = items
        self._rows.endResetModel()
        self.verticalHeader().setDefaultSectionSize(usual := max(heights, default=1))
        for at, height in enumerate(heights):
            if height != usual:
                self.setRowHeight(at, height)
        self.updateGeometries()
        self.verticalScrollBar().setSingleStep(20)
        self.verticalScrollBar().setValue(scrolled_to)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self.opened.emit(self.items[self.currentIndex().row()])
        else:
            super().keyPressEvent(event)


class _Items(QAbstractListModel):
    def __init__(self, spoken: Callable[[Any], str]) -> None:
        super().__init__()
        self.items: list[Any] = []
        self._spoken = spoken

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.items)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        is_text = role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)
        return self._spoken(self.items[index.row()]) if is_text else None


class _ItemPainter(QStyledItemDelegate):
    def __init__(
        self, rows: _Items, paint: Callable[[QPainter, QStyleOptionViewItem, Any], None]
    ) -> None:
        super().__init__(rows)
        self._rows, self._paint = rows, paint

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._paint(painter, option, self._rows.items[index.row()])


def paint_row_background(painter: QPainter, option: QStyleOptionViewItem) -> QRectF:
    """Return the box that the row's content goes in."""
    colors, box = theme.colors(), QRectF(option.rect).adjusted(0, 2, -4, -2)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    is_selected = bool(option.state & QStyle.StateFlag.State_Selected)
    if is_selected or option.state & QStyle.StateFlag.State_MouseOver:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colors.selection_wash if is_selected else colors.hover))
        painter.drawRoundedRect(box, 8, 8)
    return box


def paint_dividing_line(painter: QPainter, box: QRectF, text: str) -> None:
    colors = theme.colors()
    used = write_line(painter, box, text.upper(), 11, colors.secondary, bold=True) + 12
    line = QRectF(box.left() + used, round(box.center().y()), box.width() - used, 1)
    painter.fillRect(line, QColor(colors.faint))


def write_line(
    painter: QPainter,
    box: QRectF,
    text: str,
    pixels: int,
    color: str,
    *,
    bold: bool = False,
    right: bool = False,
) -> int:
    """Draw one elided line, and return its width."""
    painter.setFont(theme.font(pixels, bold=bold))
    painter.setPen(QColor(color))
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, round(box.width()))
    side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
    painter.drawText(box, side | Qt.AlignmentFlag.AlignVCenter, shown)
    return painter.fontMetrics().horizontalAdvance(shown)
