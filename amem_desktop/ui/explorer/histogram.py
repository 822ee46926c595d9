"""Bars over a range of values, on which a part can be chosen by dragging."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from amem_desktop.arrays import Floats, Ints
from amem_desktop.ui import theme
from amem_desktop.ui.language import tr

_LEAST_PITCH = 4
_BAR_HEIGHT = 24
_LEAST_DRAG = 4
_ZOOM_STEP = 2.0


@dataclass(frozen=True)
class Bars:
    edges: Floats  # one more than there are bars
    counts: Ints
    name: Callable[[int], str]


class Histogram(QWidget):
    """Positions along it are fractions from 0 to 1."""

    pointed = Signal(float)  # clicked, or moved to with the keys
    dragged = Signal(float, float)  # from where, and to where
    opened = Signal(float)  # double-clicked
    entered = Signal()
    zoomed = Signal(float, float)  # by what factor, and around where
    shifted = Signal(float)
    resized = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(_BAR_HEIGHT + 18)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(
            tr("Timeline. Arrows move, + and - zoom, and Enter lists what was discussed.")
        )
        self._bars: Bars | None = None
        self._ticks: list[tuple[float, str]] = []
        self._chosen: tuple[float, float] | None = None
        self._pressed_at = 0.0
        self._is_dragging = False

    @property
    def most_bars(self) -> int:
        return max(self.width() // _LEAST_PITCH, 1)

    def show_values(self, bars: Bars | None, ticks: list[tuple[float, str]]) -> None:
        """Without bars it is a plain slider."""
        self._bars, self._ticks = bars, ticks
        self.update()

    def show_chosen(self, chosen: tuple[float, float] | None) -> None:
        self._chosen = chosen
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at, self._is_dragging = event.position().x(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._is_dragging |= abs(event.position().x() - self._pressed_at) >= _LEAST_DRAG
        if self._is_dragging:
            self.dragged.emit(self._share(self._pressed_at), self._share(event.position().x()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._is_dragging:
            self.pointed.emit(self._share(event.position().x()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._is_dragging = True  # so that its release points at nothing
        self.opened.emit(self._share(event.position().x()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        turned = event.angleDelta()
        if abs(turned.x()) > abs(turned.y()):
            self.shifted.emit(-turned.x() / 1200)
        else:
            self.zoomed.emit(_ZOOM_STEP ** (turned.y() / 240), self._share(event.position().x()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, at = event.key(), float(np.clip((self._chosen or (0, 1))[1], 0, 1))
        step = {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Right.value: 1}.get(key, 0)
        if step and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.shifted.emit(step / 4)
        elif step:
            self.pointed.emit(float(np.clip(at + 0.02 * step, 0, 1)))
        elif key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            self.zoomed.emit(1 / _ZOOM_STEP if key == Qt.Key.Key_Minus else _ZOOM_STEP, at)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self._bars:
            bar = int(np.searchsorted(self._bars.edges[1:-1], self._share(event.x()), "right"))
            QToolTip.showText(event.globalPos(), self._bars.name(bar), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, width = theme.colors(), self.width()
        start, stop = (share * width for share in self._chosen or (0, 0))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            if self._bars is None:
                self._draw_slider(painter, stop if self._chosen else width)
            else:
                if self._chosen:
                    chosen = QRectF(start, 0, stop - start, _BAR_HEIGHT + 1)
                    painter.fillRect(chosen, QColor(colors.selection_wash))
                    painter.fillRect(
                        QRectF(stop - 2, 0, 2, _BAR_HEIGHT + 1), QColor(colors.selection)
                    )
                self._draw_bars(painter, self._bars, start, stop)
            self._draw_ticks(painter)

    def _draw_slider(self, painter: QPainter, handle: float) -> None:
        colors, middle = theme.colors(), _BAR_HEIGHT * 0.6
        for length, color in ((self.width(), colors.border), (handle, colors.selection)):
            painter.setBrush(QColor(color))
            painter.drawRoundedRect(QRectF(0, middle - 2, length, 4), 2, 2)
        painter.drawEllipse(QPointF(float(np.clip(handle, 6, self.width() - 6)), middle), 6, 6)

    def _draw_bars(self, painter: QPainter, bars: Bars, start: float, stop: float) -> None:
        colors, edges = theme.colors(), np.round(bars.edges * self.width()).tolist()
        painter.fillRect(QRectF(0, _BAR_HEIGHT, self.width(), 1), QColor(colors.border))
        for bar in np.flatnonzero(bars.counts).tolist():
            left, right = edges[bar : bar + 2]
            height = max(2, (_BAR_HEIGHT - 2) * bars.counts[bar] / bars.counts.max())
            is_chosen = self._chosen and start <= (left + right) / 2 <= stop
            painter.setBrush(QColor(colors.selection if is_chosen else colors.faint))
            box = QRectF(left + 1, _BAR_HEIGHT - height, max(right - left - 2, 2), height)
            painter.drawRoundedRect(box, 1, 1)

    def _draw_ticks(self, painter: QPainter) -> None:
        painter.setFont(theme.font(11))
        painter.setPen(QColor(theme.colors().secondary))
        taken: list[tuple[float, float]] = []
        for share, text in sorted(self._ticks, key=lambda tick: -len(tick[1])):  # years first
            width = painter.fontMetrics().horizontalAdvance(text)
            left = float(np.clip(share * self.width() - width / 2, 0, self.width() - width))
            if all(left > stop or left + width < start for start, stop in taken):
                painter.drawText(QPointF(left, self.height() - 3), text)
                taken.append((left - 10, left + width + 10))

    def _share(self, x: float) -> float:
        return float(np.clip(x / self.width(), 0, 1))
