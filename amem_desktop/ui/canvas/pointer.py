"""What the mouse, the wheel and a trackpad do on the canvas."""

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from amem_desktop.ui.canvas.canvas import Canvas
from amem_desktop.ui.canvas.gestures import Lasso, Tether
from amem_desktop.ui.shell.actions import MOUSE_COMMANDS

_ZOOM_A_WHEEL_DEGREE = 1.0018


class Pointer(QObject):
    """Signals carry note ids."""

    clicked = Signal(object, bool)  # the note or None, and whether to add to the selection
    double_clicked = Signal(object, QPointF)
    hovered = Signal(object, QPointF)
    menu_wanted = Signal(object, QPointF)
    lassoed = Signal(object, bool)
    linked = Signal(object, object)
    commanded = Signal(str)
    page_clicked = Signal(str)

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._pressed_at: QPointF | None = None
        self._dragged_to: QPointF | None = None
        self._wants_lasso = False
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
        kind, point, keys = event.type(), event.position(), event.modifiers()
        if kind == QEvent.Type.MouseMove:
            self._on_move(point)
        elif command := MOUSE_COMMANDS.get(event.button()):
            if kind != QEvent.Type.MouseButtonRelease:
                self.commanded.emit(command)
        elif event.button() == Qt.MouseButton.RightButton:
            if kind == QEvent.Type.MouseButtonRelease:
                self._hover(None)
                self.menu_wanted.emit(self._note_at(point), point)
        elif kind == QEvent.Type.MouseButtonPress:
            self._canvas.setFocus()
            self._pressed_at = point
            self._wants_lasso = bool(keys & Qt.KeyboardModifier.ShiftModifier)
        elif kind == QEvent.Type.MouseButtonDblClick:
            self.double_clicked.emit(self._note_at(point), point)
        elif self._pressed_at is not None:
            self._on_release(point, bool(keys & Qt.KeyboardModifier.ControlModifier))

    def _on_move(self, point: QPointF) -> None:
        canvas = self._canvas
        if self._pressed_at is None:
            self._hover(point)
            return
        if self._dragged_to is None:
            if (point - self._pressed_at).manhattanLength() < QApplication.startDragDistance() / 2:
                return
            self._begin_drag(self._pressed_at)
        if isinstance(canvas.gesture, Lasso):
            canvas.gesture.points.append(point)
        elif isinstance(canvas.gesture, Tether):
            canvas.gesture.end = point
            canvas.hover(canvas.note_at(point))
        else:
            canvas.pan(point - (self._dragged_to or self._pressed_at))
        self._dragged_to = point
        canvas.redraw()

    def _begin_drag(self, start: QPointF) -> None:
        canvas = self._canvas
        self._hover(None)
        if self._wants_lasso:
            canvas.gesture = Lasso([start])
        elif note_id := self._note_id(canvas.grip_at(start)):
            canvas.gesture = Tether(note_id, start)
        shape = Qt.CursorShape.CrossCursor if canvas.gesture else Qt.CursorShape.ClosedHandCursor
        canvas.viewport().setCursor(shape)

    def _on_release(self, point: QPointF, adds: bool) -> None:
        canvas, note_id = self._canvas, self._note_at(point)
        gesture, was_dragged = canvas.gesture, self._dragged_to is not None
        canvas.gesture = self._pressed_at = self._dragged_to = None
        self._hover(None)
        canvas.redraw()
        if isinstance(gesture, Lasso) and canvas.shown is not None:
            self.lassoed.emit(gesture.caught(canvas.shown, canvas.camera), adds)
        elif isinstance(gesture, Tether) and note_id == gesture.note_id:
            self.clicked.emit(note_id, adds)  # an unsteady click
        elif isinstance(gesture, Tether) and note_id:
            self.linked.emit(gesture.note_id, note_id)
        elif not (was_dragged or adds or self._wants_lasso) and (page := canvas.page_at(point)):
            self.page_clicked.emit(page)
        elif not was_dragged:
            self.clicked.emit(note_id, adds or self._wants_lasso)

    def _hover(self, point: QPointF | None) -> None:
        page = "" if point is None else self._canvas.page_at(point)
        position = None if point is None or page else self._canvas.note_at(point)
        self._canvas.hover(position, page)
        is_on_nothing = position is None and not page
        shape = Qt.CursorShape.ArrowCursor if is_on_nothing else Qt.CursorShape.PointingHandCursor
        self._canvas.viewport().setCursor(shape)
        self.hovered.emit(self._note_id(position), point or QPointF())

    def _note_at(self, point: QPointF) -> int | None:
        return self._note_id(self._canvas.note_at(point))

    def _note_id(self, position: int | None) -> int | None:
        scene = self._canvas.shown
        return None if position is None or scene is None else int(scene.ids[position])
