"""What the keys do on the canvas."""

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent

from amem_desktop.arrays import Floats
from amem_desktop.ui.canvas.canvas import Canvas

_DIRECTIONS = {
    Qt.Key.Key_Left.value: (-1, 0),
    Qt.Key.Key_Right.value: (1, 0),
    Qt.Key.Key_Up.value: (0, -1),
    Qt.Key.Key_Down.value: (0, 1),
}
_ZOOMS = {Qt.Key.Key_Plus.value: 1.4, Qt.Key.Key_Equal.value: 1.4, Qt.Key.Key_Minus.value: 1 / 1.4}
_PAN_PIXELS = 80
_COST_OF_ASIDE = 2.0


class Keyboard(QObject):
    """Signals carry note ids."""

    reached = Signal(object)
    opened = Signal(object)

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent)):
            return False
        canvas, key = self._canvas, event.key()
        if not (scene := canvas.shown):
            return False
        selected = canvas.emphasis.selected
        if key in _ZOOMS:
            canvas.zoom(_ZOOMS[key])
        elif key in _DIRECTIONS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            canvas.pan(QPointF(*_DIRECTIONS[key]) * -_PAN_PIXELS)
        elif key in _DIRECTIONS and not len(selected):
            self.reached.emit(int(scene.ids[np.hypot(*(scene.xy - canvas.centre).T).argmin()]))
        elif key in _DIRECTIONS:
            if (
                found := _next_along(scene.xy - scene.xy[selected[-1]], *_DIRECTIONS[key])
            ) is not None:
                self.reached.emit(int(scene.ids[found]))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and len(selected) == 1:
            self.opened.emit(int(scene.ids[selected[0]]))
        else:
            return False
        return True


def _next_along(offsets: Floats, x: int, y: int) -> int | None:
    ahead, aside = offsets @ [x, y], np.abs(offsets @ [y, x])
    cost = np.where(ahead > 0, ahead + _COST_OF_ASIDE * aside, np.inf)
    return int(cost.argmin()) if np.isfinite(cost.min()) else None
