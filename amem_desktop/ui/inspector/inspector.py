"""The inspector: the selected note, or what can be done with several."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QFrame

from amem_desktop.domain.events import Changed, Event, RefinementFailed, RefiningProgress
from amem_desktop.domain.text import counted
from amem_desktop.domain.views import NoteDetail
from amem_desktop.ui.inspector import sections
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    Item,
    button,
    column,
    label,
    refill,
    row,
    scrolled,
)

WIDTH = 380


class Inspector(QFrame):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.setObjectName("inspector")
        self.setFixedWidth(WIDTH)
        self.detail: NoteDetail | None = None
        self._state = state
        self._body = column(margins=(20, 20, 16, 24))
        self._scroll = scrolled(self._body)
        self.setLayout(column(self._scroll))
        state.selection_changed.connect(self._load)
        state.bridge.event_received.connect(self._on_event)
        self._load()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.detail:
            self._show(*sections.of_note(self._state, self.detail))

    def _on_event(self, event: Event) -> None:
        if self.detail and isinstance(event, Changed | RefinementFailed | RefiningProgress):
            self._load()

    def _load(self) -> None:
        selection = self._state.selection
        if len(selection) == 1:
            self._state.bridge.call(
                lambda e: e.notes.detail(selection[0]), self._show_note, key="detail"
            )
            return
        self.detail = None
        if selection:
            refine = button("Refine them", self._state.refine_selection, "primary", "sparkle")
            self._show(
                label(f"{counted(len(selection), 'note')} selected", "title"),
                8,
                row(refine, STRETCH),
            )
        else:
            self._show(
                label(
                    "Select a note to read it, follow its links and see how it changed.",
                    "secondary",
                    wrap=True,
                )
            )

    def _show_note(self, detail: NoteDetail) -> None:
        if self._state.selection != (detail.note.id,) or detail == self.detail:
            return
        if self.detail is None or self.detail.note.id != detail.note.id:
            self._scroll.verticalScrollBar().setValue(0)
        self.detail = detail
        self._show(*sections.of_note(self._state, detail))

    def _show(self, *items: Item) -> None:
        refill(self._body, *items, STRETCH)
