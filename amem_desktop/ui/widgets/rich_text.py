"""Painting a few lines of plain text with parts of it lit."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import (
    QColor,
    QPainter,
    QPaintEvent,
    QTextCharFormat,
    QTextLayout,
    QTextLine,
    QTextOption,
)
from PySide6.QtWidgets import QWidget

from amem_desktop.text.finding.sought import Lit
from amem_desktop.ui import theme


def utf16_length(text: str) -> int:
    """Qt counts an emoji as two."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2


def lit_color(strength: float = 0.3) -> QColor:
    return theme.translucent(theme.colors().selection, strength)


def write_lit(
    painter: QPainter, box: QRectF, text: Lit, pixels: int, color: str, *, bold: bool = False
) -> float:
    """Draw as many lines as fit, and return the width of the widest."""
    layout, wrapping = QTextLayout(text.text, theme.font(pixels, bold=bold)), QTextOption()
    wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(wrapping)
    layout.setFormats([_format(text.text, *span) for span in text.spans])
    pitch, lines = pixels + 6, list[QTextLine]()
    layout.beginLayout()
    while len(lines) < max(box.height() // pitch, 1) and (line := layout.createLine()).isValid():
        line.setLineWidth(box.width() - pixels)
        line.setPosition(QPointF(0, len(lines) * pitch + pixels + 1 - line.ascent()))
        lines.append(line)
    layout.endLayout()
    painter.setPen(QColor(color))
    painter.setFont(layout.font())
    for line in lines:
        line.draw(painter, box.topLeft())
    if lines and lines[-1].textStart() + lines[-1].textLength() < utf16_length(text.text):
        end = QPointF(lines[-1].naturalTextWidth(), (len(lines) - 1) * pitch + pixels + 1)
        painter.drawText(box.topLeft() + end, "…")
    return max((line.naturalTextWidth() for line in lines), default=0.0)


class LitLine(QWidget):
    def __init__(self, text: Lit) -> None:
        super().__init__()
        self._text = text.from_first_match(24)
        self.setFixedHeight(19)
        self.setAccessibleName(text.text)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            write_lit(painter, QRectF(self.rect()), self._text, 13, theme.colors().secondary)


def _format(text: str, start: int, stop: int) -> QTextLayout.FormatRange:
    found, look = QTextLayout.FormatRange(), QTextCharFormat()
    look.setBackground(lit_color())
    look.setForeground(QColor(theme.colors().text))
    found.start, found.length = utf16_length(text[:start]), utf16_length(text[start:stop])
    found.format = look
    return found
