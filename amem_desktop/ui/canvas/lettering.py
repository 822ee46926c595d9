"""Text for the canvas, rendered once to a cached image."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPixmap, QTextLayout

from amem_desktop.ui import theme

CARD_HEIGHT = 48
_HALO = 2
_HALO_OFFSETS = [(x, y) for x in (-1.5, 0, 1.5) for y in (-1.5, 0, 1.5) if (x, y) != (0, 0)]


@lru_cache(maxsize=4096)
def measured(text: str, pixels: int, bold: bool, widest: int) -> tuple[str, QSizeF]:
    """The text elided to the width, and the size of its image."""
    metrics = QFontMetricsF(theme.font(pixels, bold=bold))
    shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, widest)
    size = QSizeF(metrics.horizontalAdvance(shown), pixels * 1.35)
    return shown, size + QSizeF(2 * _HALO + 1, 2 * _HALO)


@lru_cache(maxsize=1024)
def stamp(text: str, pixels: int, bold: bool, color: str, halo: str, ratio: float) -> QPixmap:
    _, size = measured(text, pixels, bold, 10_000)
    letters, result = _blank(size, ratio), _blank(size, ratio)
    box = QRectF(QPointF(), size)
    for target, pen in ((letters, halo), (result, color)):
        with QPainter(target) as painter:
            if target is result:
                for offset in _HALO_OFFSETS:
                    painter.drawPixmap(QPointF(*offset), letters)
            painter.setFont(theme.font(pixels, bold=bold))
            painter.setPen(QColor(pen))
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
    return result


@lru_cache(maxsize=256)
def card_text(text: str, card_width: int, color: str, ratio: float) -> QPixmap:
    """Two lines that fit a card."""
    font, width = theme.font(12), card_width - 30
    layout = QTextLayout(text, font)
    layout.beginLayout()
    first = layout.createLine()
    first.setLineWidth(width)
    layout.endLayout()
    split = len(text.encode("utf-16-le")[: 2 * first.textLength()].decode("utf-16-le", "ignore"))
    lines = [line for line in (text[:split].rstrip(), text[split:]) if line]
    result = _blank(QSizeF(card_width, CARD_HEIGHT), ratio)
    with QPainter(result) as painter:
        painter.setFont(font)
        painter.setPen(QColor(color))
        for index, line in enumerate(lines):
            shown = QFontMetricsF(font).elidedText(line, Qt.TextElideMode.ElideRight, width + 1)
            box = QRectF(24, (CARD_HEIGHT - 16 * len(lines)) / 2 + 16 * index, width + 4, 16)
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, shown)
    return result


def _blank(size: QSizeF, ratio: float) -> QPixmap:
    pixmap = QPixmap((size * ratio).toSize())
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap
