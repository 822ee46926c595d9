"""What the mouse and the keys do in the reader: moving, selecting, copying and following links."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDesktopServices,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
)
from PySide6.QtWidgets import QMenu

from amem_desktop.service.api import EngineApi
from amem_desktop.ui import wording
from amem_desktop.ui.bridge import Bridge
from amem_desktop.ui.language import tr
from amem_desktop.ui.reader.excerpts import with_excerpt
from amem_desktop.ui.reader.layout import Placed
from amem_desktop.ui.reader.markup import Code, whole_code
from amem_desktop.ui.reader.view import ReaderView, Spot
from amem_desktop.ui.shell.actions import Actions, takes_from_window
from amem_desktop.ui.widgets.pictures import enlarge

EXCERPT_COMMANDS = "note_from_text", "quote_text", "ask_about_text"
_COPIED_MILLISECONDS = 1500
_MOST_OFFERED = 8


class Hands(QObject):
    selected = Signal(object)  # where in the view a selection ended, or None when it is gone

    def __init__(self, view: ReaderView, actions: Actions, bridge: Bridge) -> None:
        super().__init__(view)
        self._view, self._actions, self._bridge = view, actions, bridge
        self._is_selecting = False
        view.viewport().setMouseTracking(True)
        view.viewport().installEventFilter(self)
        view.installEventFilter(self)

    def copy(self) -> None:
        with_excerpt(
            self._bridge, self._view, lambda each: QGuiApplication.clipboard().setText(each.text)
        )

    def clear_selection(self) -> None:
        self._view.selection = None
        self._view.viewport().update()
        self.selected.emit(None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not self._view.placed:
            return False
        if isinstance(event, QKeyEvent) and takes_from_window(event):
            if event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_A:
                self._select_all()
            return True
        if isinstance(event, QContextMenuEvent):
            self._open_menu(event)
            return True
        if isinstance(event, QMouseEvent) and watched is self._view.viewport():
            return self._on_mouse(event)
        return (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and self._on_key(event)
        )

    def _on_key(self, event: QKeyEvent) -> bool:
        view, key = self._view, event.key()
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif key == Qt.Key.Key_Home:
            view.go_to(0)
        elif key == Qt.Key.Key_End:
            view.go_to_end()
        elif key == Qt.Key.Key_Space:
            is_back = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            view.scroll_by((-1 if is_back else 1) * view.verticalScrollBar().pageStep())
        elif (
            key in (Qt.Key.Key_Up, Qt.Key.Key_Down)
            and event.modifiers() & Qt.KeyboardModifier.ControlModifier
        ):
            self._step(1 if key == Qt.Key.Key_Down else -1)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._open_menu(
                QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, QPoint(), QPoint())
            )
        else:
            return False
        return True

    def _select_all(self) -> None:
        view = self._view
        assert view.text is not None
        view.selection, view.current = (
            ((0, 0), (len(view.text.rows) - 1, 2**30)),
            view.placed[0].row,
        )
        view.viewport().update()

    def _step(self, step: int) -> None:
        view, in_view = self._view, [each.row for each in self._view.placed]
        assert view.text is not None
        row = (
            view.current + step
            if view.current is not None and view.current in in_view
            else in_view[0]
        )
        self.clear_selection()
        view.go_to(min(max(row, 0), len(view.text.rows) - 1))
        row = view.current or 0
        if block := view.text.block(row):
            view.setAccessibleDescription(f"{view.text.rows.speaker(row)}: {block.text()}")

    def _on_mouse(self, event: QMouseEvent) -> bool:
        view, kind, point = self._view, event.type(), event.position()
        if kind == QEvent.Type.MouseMove:
            self._drag_to(point) if self._is_selecting else self._hover(point)
        elif event.button() != Qt.MouseButton.LeftButton:
            return False
        elif kind == QEvent.Type.MouseButtonRelease:
            self._release(point)
        elif code := self._code_at(point):
            self._copy_code(self._placed_at(point).row, code)
        else:
            view.setFocus()
            spot, block = self._spot_at(point), self._placed_at(point).block
            extends = event.modifiers() & Qt.KeyboardModifier.ShiftModifier and view.selection
            view.selection = (view.selection[0] if extends and view.selection else spot), spot
            self._is_selecting = kind == QEvent.Type.MouseButtonPress
            if block and not self._is_selecting:
                start, stop = block.word_at(spot[1])
                view.selection = (spot[0], start), (spot[0], stop)
            view.current = spot[0]
            self.selected.emit(None)
            view.viewport().update()
        return True

    def _drag_to(self, point: QPointF) -> None:
        view = self._view
        if beyond := point.y() - min(max(point.y(), 0), view.viewport().height()):
            view.scroll_by(beyond)
        if view.selection:
            view.selection = view.selection[0], self._spot_at(point)
        view.viewport().update()

    def _release(self, point: QPointF) -> None:
        self._is_selecting, selection = False, self._view.selection
        if selection and selection[0] != selection[1]:
            self.selected.emit(point.toPoint())
        elif selection:
            self.clear_selection()
            block = self._placed_at(point).block
            if shown := block and block.pictures.get(self._link_at(point)):
                enlarge(self._view, self._bridge, shown.attachment)
            elif self._link_at(point):  # which shows its address before anything is opened
                where = point.toPoint(), self._view.viewport().mapToGlobal(point.toPoint())
                self._open_menu(QContextMenuEvent(QContextMenuEvent.Reason.Mouse, *where))

    def _hover(self, point: QPointF) -> None:
        is_button = self._code_at(point) or self._link_at(point)
        shape = Qt.CursorShape.PointingHandCursor if is_button else Qt.CursorShape.IBeamCursor
        self._view.viewport().setCursor(shape)

    def _open_menu(self, event: QContextMenuEvent) -> None:
        view, menu = self._view, QMenu(self._view)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        current = next((each for each in view.placed if each.row == view.current), view.placed[0])
        point = QPointF(event.pos()) if by_mouse else view.text_corner(current)
        placed = self._placed_at(point) if by_mouse else current
        view.current = placed.row
        links = [self._link_at(point)] if by_mouse else placed.block.links if placed.block else []
        for link in filter(None, links[:_MOST_OFFERED]):
            if shown := placed.block and placed.block.pictures.get(link):
                showing = partial(enlarge, view, self._bridge, shown.attachment)
                menu.addAction(tr("Enlarge {}", wording.menu_text(shown.attachment.name)), showing)
                continue
            if QUrl(link).scheme() in ("http", "https"):
                opening = partial(QDesktopServices.openUrl, QUrl(link))
                menu.addAction(
                    tr("Open {} in the browser", wording.menu_text(QUrl(link).host())), opening
                )
            menu.addAction(
                tr("Copy the address"), partial(QGuiApplication.clipboard().setText, link)
            )
            menu.addSeparator()
        menu.addAction(tr("Copy") if view.selection else tr("Copy this turn"), self.copy)
        for code in placed.block.codes[:_MOST_OFFERED] if placed.block else ():
            menu.addAction(
                tr("Copy the code “{}”", wording.menu_text(code.text)),
                partial(self._copy_code, placed.row, code),
            )
        self._actions.fill(menu, "", *EXCERPT_COMMANDS)
        view.viewport().update()
        menu.popup(view.viewport().mapToGlobal(QPoint(round(point.x()), max(round(point.y()), 0))))

    def _copy_code(self, row: int, code: Code) -> None:
        """A row of a long turn may have only a part of it."""
        assert self._view.text is not None
        rows, put = self._view.text.rows, QGuiApplication.clipboard().setText

        def whole(engine: EngineApi) -> str:
            turns = engine.conversations.turns([rows.turn_id(row)])
            return whole_code("".join(turn.text for turn in turns), code.text)

        put(code.text) if rows.parts[rows.turn[row]] == 1 else self._bridge.call(whole, put)
        self._show_copied(code)
        QTimer.singleShot(_COPIED_MILLISECONDS, self, partial(self._show_copied, None))

    def _show_copied(self, code: Code | None) -> None:
        self._view.copied = code
        self._view.viewport().update()

    def _placed_at(self, point: QPointF) -> Placed:
        placed = self._view.placed
        return next((each for each in placed if point.y() < each.bottom), placed[-1])

    def _spot_at(self, point: QPointF) -> Spot:
        placed = self._placed_at(point)
        inside = point - self._view.text_corner(placed)
        return placed.row, placed.block.position_at(
            inside
        ) if placed.block and inside.y() >= 0 else 0

    def _code_at(self, point: QPointF) -> Code | None:
        placed = self._placed_at(point)
        inside = point - self._view.text_corner(placed)
        return placed.block.code_to_copy_at(inside) if placed.block else None

    def _link_at(self, point: QPointF) -> str:
        placed = self._placed_at(point)
        return placed.block.link_at(point - self._view.text_corner(placed)) if placed.block else ""
