"""A canvas that shares the window's selection and search, and can be edited on."""

import numpy as np
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtWidgets import QMenu, QWidget

from amem_desktop.arrays import Ints
from amem_desktop.ui.canvas.canvas import Canvas
from amem_desktop.ui.canvas.frame import Emphasis
from amem_desktop.ui.canvas.keyboard import Keyboard
from amem_desktop.ui.canvas.pointer import Pointer
from amem_desktop.ui.canvas.preview import Preview
from amem_desktop.ui.canvas.scene import ClusterLabel, Scene
from amem_desktop.ui.dialogs.link import edit_link
from amem_desktop.ui.dialogs.one_line import rename_topic
from amem_desktop.ui.language import tr
from amem_desktop.ui.shell.actions import Actions
from amem_desktop.ui.shell.note_commands import NOTE_MENU
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import STRETCH, button, column, frame, label, row

_ZOOM_STEP = 1.6


class Pane(QWidget):
    note_opened = Signal(object)

    def __init__(self, state: State, actions: Actions, *, has_topics: bool = True) -> None:
        """Without `has_topics` its clusters are its own, and have no pages or given names."""
        super().__init__()
        self._state, self._actions = state, actions
        self.canvas = canvas = Canvas(state.briefs.get)
        canvas.opens_pages = has_topics
        self.setLayout(column(canvas))
        self.setFocusProxy(canvas)
        zoom = floating(
            button(tr("Zoom out"), lambda: canvas.zoom(1 / _ZOOM_STEP), "icon", "minus"),
            button(tr("Zoom in"), lambda: canvas.zoom(_ZOOM_STEP), "icon", "plus"),
            button(tr("Fit all (0)"), canvas.fit, "icon", "corners-out"),
        )
        self.notice = label(role="lead")
        self._top, self._bottom = row(STRETCH), row(STRETCH, zoom)
        middle = row(STRETCH, self.notice, STRETCH)
        canvas.setLayout(column(self._top, STRETCH, middle, STRETCH, self._bottom, margins=12))
        canvas.overlays = [zoom]

        pointer, preview = Pointer(canvas), Preview(self, state.briefs)
        pointer.clicked.connect(self._on_click)
        pointer.double_clicked.connect(self._on_double_click)
        pointer.page_clicked.connect(state.page_wanted)
        pointer.hovered.connect(preview.show_note)
        pointer.menu_wanted.connect(self._open_menu)
        pointer.commanded.connect(lambda name: actions.runner(name)())
        pointer.lassoed.connect(self._on_lasso)
        pointer.linked.connect(lambda source, target: edit_link(self, state, source, target))
        keyboard = Keyboard(canvas)
        keyboard.reached.connect(lambda note_id: state.select([note_id]))
        keyboard.opened.connect(self.note_opened)
        state.search_changed.connect(self._emphasise)
        state.lit_page_changed.connect(self._emphasise)
        state.selection_changed.connect(self._on_selection)
        state.briefs.arrived.connect(canvas.redraw)
        state.bridge.event_received.connect(canvas.effects.on_event)

    def overlay(self, widget: QWidget, *, bottom: bool = False, right: bool = False) -> None:
        line = self._bottom if bottom else self._top
        line.insertWidget(line.count() if right else 0, widget)
        self.canvas.overlays.append(widget)

    def show_scene(self, scene: Scene) -> None:
        state = self._state
        page, lit = None if scene.is_diagram else state.lit_page, state.matches
        lit = state.related if lit == [] else lit
        if page and lit is None:
            lit = list(page.note_ids)
        self.canvas.lit_page = page.subject.key if page else ""
        self.canvas.show_scene(scene, Emphasis.of(scene, state.selection, lit))
        self.say(tr("No note matches the filters.") if len(scene.ghosts) and not scene else "")

    def say(self, notice: str) -> None:
        self.notice.setText(notice)
        self.notice.setVisible(bool(notice))

    def frame_selection(self) -> None:
        lit = self.canvas.emphasis.lit
        self.canvas.fit(None if lit is None else np.flatnonzero(lit))

    def _emphasise(self) -> None:
        if self.canvas.shown is not None:
            self.show_scene(self.canvas.shown)

    def _on_selection(self) -> None:
        self._emphasise()
        if len(selected := self.canvas.emphasis.selected) == 1 and self.isVisible():
            self.canvas.reveal(int(selected[0]))

    def _on_click(self, note_id: int | None, adds: bool) -> None:
        if note_id and adds:
            self._state.toggle(note_id)
        elif not adds:
            self._state.select([note_id] if note_id else [])

    def _on_double_click(self, note_id: int | None, point: QPointF) -> None:
        if (cluster := self.canvas.cluster_at(point)) and self.canvas.shown:
            self._state.select([])
            self.canvas.fit(self.canvas.shown.members(cluster))
        elif note_id:
            self.note_opened.emit(note_id)
        else:
            self.canvas.zoom(_ZOOM_STEP, point)

    def _on_lasso(self, note_ids: Ints, adds: bool) -> None:
        self._state.select([*(self._state.selection if adds else ()), *note_ids.tolist()])

    def _open_menu(self, note_id: int | None, point: QPointF) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if (cluster := self.canvas.cluster_at(point)) and self.canvas.shown:
            self._offer_cluster(menu, self.canvas.shown, cluster)
        else:
            if note_id and note_id not in self._state.selection:
                self._state.select([note_id])
            self._actions.fill(menu, *NOTE_MENU, "", "fit", "export_image", only_available=True)
        menu.popup(self.canvas.mapToGlobal(point.toPoint()))

    def _offer_cluster(self, menu: QMenu, scene: Scene, cluster: ClusterLabel) -> None:
        members = scene.ids[scene.members(cluster)].tolist()
        menu.addAction(tr("Select its notes"), lambda: self._state.select(members))
        menu.addAction(tr("Zoom to it"), lambda: self.canvas.fit(self._positions(members)))
        if self.canvas.opens_pages:
            named = cluster.level, cluster.id, cluster.name
            menu.addAction(tr("Rename…"), lambda: rename_topic(self, self._state, *named))

    def _positions(self, note_ids: list[int]) -> Ints | None:
        return None if self.canvas.shown is None else self.canvas.shown.positions(note_ids)


def floating(*widgets: QWidget, left: int = 2) -> QWidget:
    return frame("floating", row(*widgets, gap=2, margins=(left, 2, 2, 2)))
