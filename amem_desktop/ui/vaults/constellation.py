"""The welcome screen's picture: lines of a chat that turn into linked notes."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from amem_desktop.ui import theme

_SIZE = QSize(440, 132)
# Left, top, width, and the note that it becomes.
_BUBBLES = ((20, 14, 104, 0), (48, 52, 96, 4), (20, 90, 88, 8))
# x, y, radius and hue.
_NOTES = (
    *((248, 30, 7, 0), (286, 14, 4, 0), (298, 44, 5.5, 0), (334, 20, 3.5, 0)),
    *((266, 70, 5, 3), (346, 66, 8.5, 3), (388, 40, 5, 3), (414, 76, 4, 3)),
    *((240, 106, 5.5, 1), (296, 102, 7, 1), (334, 120, 4, 1), (378, 106, 5, 2)),
)
_LINKS = (
    *((0, 1), (0, 2), (1, 2), (1, 3), (2, 5), (4, 5), (5, 6)),
    *((5, 7), (6, 7), (8, 9), (9, 10), (9, 5), (5, 11)),
)


class Constellation(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def sizeHint(self) -> QSize:
        return _SIZE

    def paintEvent(self, event: QPaintEvent) -> None:
        scale = self.height() / _SIZE.height()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate((self.width() - scale * _SIZE.width()) / 2, 0)
            painter.scale(scale, scale)
            _draw_bubbles(painter)
            _draw_notes(painter)


def _centre(note: int) -> QPointF:
    return QPointF(*_NOTES[note][:2])


def _draw_bubbles(painter: QPainter) -> None:
    colors = theme.colors()
    for left, top, width, note in _BUBBLES:
        bubble, hue = QRectF(left, top, width, 28), colors.hues[_NOTES[note][3]]
        start, end = QPointF(bubble.right() + 6, bubble.center().y()), _centre(note)
        thread = QPainterPath(start)
        thread.cubicTo(start + QPointF(50, 0), end - QPointF(50, 0), end)
        painter.strokePath(thread, _pen(theme.translucent(hue, 0.7), 1.6, Qt.PenStyle.DotLine))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.translucent(hue, 0.16))
        painter.drawRoundedRect(bubble, 9, 9)
        painter.setPen(_pen(theme.translucent(hue, 0.75), 3))
        for y, share in ((10, 1.0), (18, 0.6)):
            first = bubble.topLeft() + QPointF(12, y)
            painter.drawLine(first, first + QPointF((width - 24) * share, 0))


def _draw_notes(painter: QPainter) -> None:
    colors = theme.colors()
    painter.setPen(_pen(theme.translucent(colors.faint, 0.8), 1.2))
    for first, second in _LINKS:
        painter.drawLine(_centre(first), _centre(second))
    painter.setPen(Qt.PenStyle.NoPen)
    for x, y, radius, hue in _NOTES:
        for alpha, halo in ((0.16, 4.0), (1.0, 0.0)):
            painter.setBrush(theme.translucent(colors.hues[hue], alpha))
            painter.drawEllipse(QPointF(x, y), radius + halo, radius + halo)


def _pen(color: QColor, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(color, width, style, Qt.PenCapStyle.RoundCap)
