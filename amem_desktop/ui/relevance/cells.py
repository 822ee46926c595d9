"""How a cell looks: its colour on one fixed scale, its shape, and its marks."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from amem_desktop.search.reranking.records import Mark
from amem_desktop.ui import theme
from amem_desktop.ui.language import tr

_STEPS = 64
_INSET = 0.27
_SMALLEST_MARKED = 9


@cache
def scale(stops: tuple[str, ...]) -> NDArray[np.uint32]:
    """ARGB for evenly spaced scores from 0 to 1."""
    known, wanted = np.linspace(0, 1, len(stops)), np.linspace(0, 1, _STEPS)
    channels = np.array([[c.red(), c.green(), c.blue()] for c in map(QColor, stops)]).T
    red, green, blue = (np.interp(wanted, known, each).astype(np.uint32) for each in channels)
    return (0xFF000000 | red << 16 | green << 8 | blue).astype(np.uint32)


def shades(scores: NDArray[np.float64]) -> NDArray[np.uint32]:
    steps = (np.nan_to_num(scores).clip(0, 1) * (_STEPS - 1)).astype(int)
    grey = np.uint32(QColor(theme.colors().faint).rgba())
    return np.where(np.isnan(scores), grey, scale(theme.colors().relevance)[steps])


def shade(score: float | None) -> QColor:
    if score is None or math.isnan(score):
        return QColor(theme.colors().faint)
    step = int(min(max(score, 0), 1) * (_STEPS - 1))
    return QColor.fromRgba(int(scale(theme.colors().relevance)[step]))


def paint_cell(painter: QPainter, box: QRectF, score: float | None, marks: int) -> None:
    color, side = shade(score), min(box.width(), box.height())
    dx, dy = (_INSET * box.width(), _INSET * box.height()) if marks & Mark.ESTIMATED else (1, 1)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(color)
    painter.drawRoundedRect(box.adjusted(dx, dy, -dx, -dy), side / 8, side / 8)
    if side >= _SMALLEST_MARKED and marks & ~(Mark.JUDGED | Mark.ESTIMATED | Mark.SENT).value:
        _paint_marks(
            painter, box, marks, QColor("#10141B" if color.lightnessF() > 0.5 else "white")
        )


def _paint_marks(painter: QPainter, box: QRectF, marks: int, ink: QColor) -> None:
    def at(x: float, y: float) -> QPointF:
        return box.topLeft() + QPointF(x * box.width(), y * box.height())

    colors = theme.colors()
    if marks & Mark.STALE:
        painter.setPen(QPen(ink, 1.2))
        painter.drawLine(at(0.1, 0.9), at(0.9, 0.1))
    if marks & Mark.CITED:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(ink)
        painter.drawEllipse(box.center(), 2.6, 2.6)
    if marks & (Mark.RELEVANT | Mark.NOT_RELEVANT):
        pen = QPen(QColor(colors.text if marks & Mark.RELEVANT else colors.error), 1.6)
        painter.setPen(pen)
        painter.setBrush(QColor(colors.panel))
        painter.drawEllipse(box.adjusted(2.5, 2.5, -2.5, -2.5))
        if marks & Mark.RELEVANT:
            painter.drawPolyline(QPolygonF([at(0.32, 0.52), at(0.45, 0.65), at(0.68, 0.37)]))
        else:
            near, far = 0.36, 0.64
            painter.drawLines(
                [QLineF(at(near, near), at(far, far)), QLineF(at(near, far), at(far, near))]
            )


def described(score: float | None, marks: int) -> str:
    kind = tr("Judged") if marks & Mark.JUDGED else tr("Estimated")
    words = {
        Mark.STALE: tr("its text has changed since"),
        Mark.CITED: tr("cited"),
        Mark.RELEVANT: tr("you marked it relevant"),
        Mark.NOT_RELEVANT: tr("you marked it not relevant"),
    }
    start = tr("No score") if score is None or math.isnan(score) else f"{kind} {score:.2f}"
    return ", ".join([start, *(text for mark, text in words.items() if marks & mark)])
