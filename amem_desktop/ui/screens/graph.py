"""The Graph screen: notes laid out by their links, whole or in focus."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from amem_desktop.arrays import Floats
from amem_desktop.ui.canvas.scene import HubLabel, Scene
from amem_desktop.ui.explorer.explorer import Explorer
from amem_desktop.ui.explorer.pane import floating
from amem_desktop.ui.language import counted, tr
from amem_desktop.ui.shell.actions import Actions
from amem_desktop.ui.state import Focus, State
from amem_desktop.ui.widgets.basics import ElidedLabel, button


class GraphScreen(Explorer):
    def __init__(self, state: State, actions: Actions) -> None:
        super().__init__(state, actions)
        self._camera_before_focus: tuple[Floats, float] | None = None
        self._caption = ElidedLabel(role="secondary")
        whole = button(tr("Whole graph"), lambda: state.set_focus(None), "link")
        self._focus_bar: QWidget = floating(self._caption, whole, left=12)
        self._focus_bar.setMinimumHeight(36)
        self._focus_bar.hide()
        self.pane.overlay(self._focus_bar, bottom=True)
        self.pane.note_opened.connect(self._open)
        state.graph_feed.changed.connect(self._refresh)
        state.graph_feed.changed.connect(self._load_hubs)
        state.focus_changed.connect(self._on_focus)

    def showEvent(self, event: QShowEvent) -> None:
        self._load_hubs()

    def _load_hubs(self) -> None:
        """They follow the scene, so that the first reading of the names does not hold it up."""
        if self.isVisible() and (scene := self.state.scene) is not None:
            self.state.bridge.call(
                lambda engine: scene.place_hubs(engine.pages.hubs()), self._show_hubs, key="hubs"
            )

    def _show_hubs(self, hubs: list[HubLabel]) -> None:
        if hubs or self.canvas.hubs:
            self.canvas.hubs = tuple(hubs)
            self.canvas.redraw()

    def _open(self, note_id: int) -> None:
        focus = self.state.focus
        opened = focus.note_ids if focus and not focus.is_path else ()
        self.state.set_focus(Focus((*opened, note_id)))

    def _on_focus(self) -> None:
        canvas = self.canvas
        if canvas.shown is not None and not canvas.shown.is_diagram:
            camera = canvas.centre, canvas.camera.scale
            self._camera_before_focus = None if canvas.follows_scene else camera
        self._refresh(refit=True)

    def _refresh(self, *, refit: bool = False) -> None:
        scene, focus = self.state.scene, self.state.focus
        if scene is None:
            return
        if focus is None:
            self._show(scene, refit=refit)
            return
        self.state.bridge.call(
            lambda _: _diagram(scene, focus),
            lambda diagram: self._on_diagram(focus, diagram),
            key="focus",
        )

    def _on_diagram(self, focus: Focus, diagram: Scene | None) -> None:
        if focus != self.state.focus:
            return
        if diagram is None:
            self.state.set_focus(None)
            self.state.corrected.emit()
            if focus.is_path:
                self.state.message.emit(tr("No chain of the links shown joins these two notes."))
            return
        self._caption.setText(
            tr("A path of {}", counted(len(diagram) - 1, "link"))
            if focus.is_path
            else tr("Double-click a note to add its neighbours")
        )
        shown = self.canvas.shown
        self._show(diagram, refit=shown is None or shown.ids.tobytes() != diagram.ids.tobytes())
        if not focus.is_path:
            self._show_newest_branch(diagram, focus)

    def _show_newest_branch(self, diagram: Scene, focus: Focus) -> None:
        opened = diagram.positions(focus.note_ids[-1:])
        if self.canvas.follows_scene and not self.canvas.shows_all and len(opened):
            self.canvas.fit(diagram.graph.edges[diagram.edges_of(opened)].ravel())

    def _show(self, scene: Scene, *, refit: bool) -> None:
        self._focus_bar.setVisible(scene.is_diagram)
        self.show_scene(scene)
        if refit and not scene.is_diagram and self._camera_before_focus:
            self.canvas.follows_scene = False
            self.canvas.look_at(*self._camera_before_focus)
        elif refit:
            self.canvas.fit()


def _diagram(scene: Scene, focus: Focus) -> Scene | None:
    from amem_desktop.maps.algorithms.neighbourhood import neighbourhood, path

    graph = scene.graph
    part = path(graph, *focus.note_ids) if focus.is_path else neighbourhood(graph, focus.note_ids)
    return None if part is None else Scene(part, scene.whole, scene.color_by, is_diagram=True)
