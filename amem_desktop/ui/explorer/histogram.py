"""Bars over a range of values, on which a part can be chosen by dragging."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from amem_desktop.arrays import Floats
from amem_desktop.ui import theme

_BAR_PITCH = 6
_BAR_HEIGHT = 24
_LEAST_DRAG = 4


class Histogram(QWidget):
    """Positions along it are fractions from 0 to 1."""

    pointed = Signal(float)  # clicked, or moved to with the keys
    dragged = Signal(float, float)  # from where, and to where

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(_BAR_HEIGHT + 18)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Timeline. The arrow keys move through time.")
        self._shares: Floats | None = None
        self._ticks: list[tuple[float, str]] = []
        self._chosen: tuple[float, float] | None = None
        self._pressed_at = 0.0
        self._is_dragging = False

    def show_values(self, shares: Floats | None, ticks: list[tuple[float, str]]) -> None:
        """`shares` ascend. Without any it is a plain slider."""
        self._shares, self._ticks = shares, ticks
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

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps = {Qt.Key.Key_Left.value: -0.02, Qt.Key.Key_Right.value: 0.02}
        if step := steps.get(event.key()):
            self.pointed.emit(float(np.clip((self._chosen or (0, 1))[1] + step, 0, 1)))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, width = theme.colors(), self.width()
        start, stop = (share * width for share in self._chosen or (0, 0))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            if self._shares is None:
                self._draw_slider(painter, stop if self._chosen else width)
            else:
                if self._chosen:
                    chosen = QRectF(start, 0, stop - start, _BAR_HEIGHT + 1)
                    painter.fillRect(chosen, QColor(colors.selection_wash))
                    painter.fillRect(
                        QRectF(stop - 2, 0, 2, _BAR_HEIGHT + 1), QColor(colors.selection)
                    )
                self._draw_bars(painter, self._shares, start, stop)
            self._draw_ticks(painter)

    def _draw_slider(self, painter: QPainter, handle: float) -> None:
        colors, middle = theme.colors(), _BAR_HEIGHT * 0.6
        for length, color in ((self.width(), colors.border), (handle, colors.selection)):
            painter.setBrush(QColor(color))
            painter.drawRoundedRect(QRectF(0, middle - 2, length, 4), 2, 2)
        painter.drawEllipse(QPointF(float(np.clip(handle, 6, self.width() - 6)), middle), 6, 6)

    def _draw_bars(self, painter: QPainter, shares: Floats, start: float, stop: float) -> None:
        colors, bars = theme.colors(), max(self.width() // _BAR_PITCH, 1)
        pitch = self.width() / bars
        below = np.searchsorted(shares, np.arange(1, bars) / bars)
        counts = np.diff(below, prepend=0, append=len(shares))
        painter.fillRect(QRectF(0, _BAR_HEIGHT, self.width(), 1), QColor(colors.border))
        for bar in np.flatnonzero(counts).tolist():
            height = max(2, (_BAR_HEIGHT - 2) * counts[bar] / counts.max())
            is_chosen = self._chosen and start <= (bar + 0.5) * pitch <= stop
            painter.setBrush(QColor(colors.selection if is_chosen else colors.faint))
            box = QRectF(round(bar * pitch) + 1, _BAR_HEIGHT - height, _BAR_PITCH - 2, height)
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
