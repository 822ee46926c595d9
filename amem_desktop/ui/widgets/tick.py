"""The tick box of a row in a list."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from amem_desktop.ui import theme
from amem_desktop.ui.widgets.long_list import Index


class TickedRows(QStyledItemDelegate):
    """For checkable items. The style sheet leaves room for the box and draws none."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        state, box = Qt.CheckState(index.data(Qt.ItemDataRole.CheckStateRole)), QRectF(option.rect)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_tick(
            painter, QPointF(box.left() + 18, box.center().y()), state is Qt.CheckState.Checked
        )


def draw_tick(painter: QPainter, centre: QPointF, is_ticked: bool) -> None:
    colors = theme.colors()
    painter.setPen(QPen(QColor(colors.selection if is_ticked else colors.faint), 1))
    painter.setBrush(QColor(colors.selection) if is_ticked else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(centre.x() - 7.5, centre.y() - 7.5, 15, 15), 4, 4)
    if is_ticked:
        painter.setPen(QPen(QColor(colors.on_selection), 1.8))
        corners = ((-3.5, 0), (-1, 2.8), (3.8, -2.8))
        painter.drawPolyline(QPolygonF([centre + QPointF(*each) for each in corners]))
