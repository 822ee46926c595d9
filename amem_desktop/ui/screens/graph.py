"""The Graph screen."""

import numpy as np
from PySide6.QtWidgets import QWidget

from amem_desktop.ui.canvas.canvas import Canvas
from amem_desktop.ui.canvas.frame import Emphasis
from amem_desktop.ui.canvas.pointer import Pointer
from amem_desktop.ui.canvas.preview import Preview
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import STRETCH, button, column, frame, label, row

_ZOOM_STEP = 1.6


class GraphScreen(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.canvas = canvas = Canvas(state.briefs.get)
        self.setLayout(column(canvas))
        key = label("○  Draft      ●  Refined", "secondary")
        zoom = frame(
            "floating",
            row(
                button("Zoom out", lambda: canvas.zoom(1 / _ZOOM_STEP), "icon", "minus"),
                button("Zoom in", lambda: canvas.zoom(_ZOOM_STEP), "icon", "plus"),
                button("Fit all (0)", canvas.fit, "icon", "corners-out"),
                gap=0,
                margins=2,
            ),
        )
        canvas.setLayout(column(STRETCH, row(key, STRETCH, zoom), margins=16))
        canvas.overlays = [key, zoom]

        pointer, preview = Pointer(canvas), Preview(self, state.briefs)
        pointer.clicked.connect(self._on_click)
        pointer.double_clicked.connect(self.frame_selection)
        pointer.hovered.connect(preview.show_note)
        state.scene_changed.connect(self._refresh)
        state.search_changed.connect(self._refresh)
        state.selection_changed.connect(self._refresh)
        state.briefs.arrived.connect(canvas.redraw)
        state.bridge.event_received.connect(canvas.effects.on_event)

    def frame_selection(self) -> None:
        lit = self.canvas.emphasis.lit
        self.canvas.fit(None if lit is None else np.flatnonzero(lit))

    def _refresh(self) -> None:
        state = self._state
        if state.scene is not None:
            emphasis = Emphasis.of(state.scene, state.selection, state.matches)
            self.canvas.show_scene(state.scene, emphasis)

    def _on_click(self, note_id: int | None, adds: bool) -> None:
        if note_id and adds:
            self._state.toggle(note_id)
        elif not adds:
            self._state.select([note_id] if note_id else [])
