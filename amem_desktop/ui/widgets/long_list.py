"""A list of painted rows that stays quick at any length."""

from typing import TypeAlias

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    Qt,
)
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from amem_desktop.ui import theme

Index: TypeAlias = QModelIndex | QPersistentModelIndex


class LongList(QTableView):
    """A table, since unlike a list view it does not visit every row to lay itself out."""

    def __init__(
        self, name: str, rows: QAbstractListModel, painter: QStyledItemDelegate, row_height: int
    ) -> None:
        super().__init__()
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

    def event(self, event: QEvent) -> bool:
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and event.matches(QKeySequence.StandardKey.SelectAll)
        ):
            event.accept()  # or the canvas's command of that key would take it
            return True
        return super().event(event)

    def moveCursor(
        self, action: QTableView.CursorAction, modifiers: Qt.KeyboardModifier
    ) -> QModelIndex:
        rows = {action.MoveHome: 0, action.MoveEnd: self.model().rowCount() - 1}
        if action in rows:
            return self.model().index(rows[action], 0)
        return super().moveCursor(action, modifiers)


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
