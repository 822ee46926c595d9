"""What the mouse, the wheel and a trackpad do on the canvas."""

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from amem_desktop.ui.canvas.canvas import Canvas

_ZOOM_A_WHEEL_DEGREE = 1.0018


class Pointer(QObject):
    """Signals carry note ids."""

    clicked = Signal(object, bool)  # the note or None, and whether to add to the selection
    double_clicked = Signal(object)
    hovered = Signal(object, QPointF)

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._pressed_at: QPointF | None = None
        self._dragged_to: QPointF | None = None
        canvas.viewport().setMouseTracking(True)
        canvas.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QMouseEvent):
            self._on_mouse(event)
        elif isinstance(event, QWheelEvent):
            self._canvas.zoom(_ZOOM_A_WHEEL_DEGREE ** event.angleDelta().y(), event.position())
            self._hover(None)
        elif isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self._canvas.zoom(1 + event.value(), event.position())
        else:
            if kind == QEvent.Type.Leave:
                self._hover(None)
            return False
        return True

    def _on_mouse(self, event: QMouseEvent) -> None:
        kind, point = event.type(), event.position()
        if kind == QEvent.Type.MouseMove:
            self._on_move(point)
        elif event.button() != Qt.MouseButton.LeftButton:
            return
        elif kind == QEvent.Type.MouseButtonPress:
            self._canvas.setFocus()
            self._pressed_at = point
        elif kind == QEvent.Type.MouseButtonDblClick:
            self.double_clicked.emit(self._note_id(self._canvas.note_at(point)))
        else:
            if self._pressed_at is not None and self._dragged_to is None:
                adds = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
                self.clicked.emit(self._note_id(self._canvas.note_at(point)), adds)
            self._pressed_at = self._dragged_to = None
            self._hover(None)

    def _on_move(self, point: QPointF) -> None:
        if self._pressed_at is None:
            self._hover(point)
            return
        moved = (point - self._pressed_at).manhattanLength()
        if self._dragged_to is not None or moved >= QApplication.startDragDistance() / 2:
            self._hover(None)
            self._canvas.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self._canvas.pan(point - (self._dragged_to or self._pressed_at))
            self._dragged_to = point

    def _hover(self, point: QPointF | None) -> None:
        position = None if point is None else self._canvas.note_at(point)
        self._canvas.hover(position)
        shape = (
            Qt.CursorShape.ArrowCursor if position is None else Qt.CursorShape.PointingHandCursor
        )
        self._canvas.viewport().setCursor(shape)
        self.hovered.emit(self._note_id(position), point or QPointF())

    def _note_id(self, position: int | None) -> int | None:
        scene = self._canvas.shown
        return None if position is None or scene is None else int(scene.ids[position])
