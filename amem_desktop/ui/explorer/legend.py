"""What the colours and shapes mean. An entry selects its notes."""

from functools import partial

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QWidget

from amem_desktop.text.strings import one_line
from amem_desktop.ui import theme
from amem_desktop.ui.canvas.scene import Scene
from amem_desktop.ui.language import tr
from amem_desktop.ui.lens import ColorBy
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import button, set_button_text
from amem_desktop.ui.widgets.chips import Flow
from amem_desktop.ui.widgets.dot import dot_icon


class Legend(Flow):
    def __init__(self, state: State) -> None:
        super().__init__(gap=0)
        self._state = state
        self._scene: Scene | None = None
        self._entries: list[tuple[int | None, str]] = []  # None stands for the shape of a draft

    def show_scene(self, scene: Scene) -> None:
        self._scene = scene
        entries: list[tuple[int | None, str]] = [*scene.legend.items()]
        if scene.color_by is not ColorBy.STATE and not scene.whole.refined.all():
            entries.append((None, tr("Draft")))
        if entries != self._entries:
            self._entries = entries
            self._rebuild()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._rebuild()

    def _rebuild(self) -> None:
        self.set_items(self._entry(*each) for each in self._entries)

    def _entry(self, swatch: int | None, name: str) -> QWidget:
        colors = theme.colors()
        entry = button("", partial(self._select, swatch), "key")
        color = colors.secondary if swatch is None else colors.swatches[swatch]
        entry.setIcon(dot_icon(color, filled=name != tr("Draft")))
        entry.setIconSize(QSize(10, 10))
        set_button_text(entry, one_line(name, 26))
        return entry

    def _select(self, swatch: int | None) -> None:
        if scene := self._scene:
            chosen = ~scene.graph.refined if swatch is None else scene.hue == swatch
            note_ids = tuple(scene.ids[chosen].tolist())
            self._state.select(() if note_ids == self._state.selection else note_ids)
