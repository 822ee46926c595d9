"""The inspector: the selected note, what can be done with several, or the graph summed up."""

from PySide6.QtWidgets import QFrame, QWidget

from amem_desktop.errors import AmemError, InvalidRequestError
from amem_desktop.notes.events import RefinementFailed, RefiningProgress
from amem_desktop.notes.views import NoteDetail
from amem_desktop.ui.inspector.note_view import NoteView
from amem_desktop.ui.inspector.overview import VaultOverview
from amem_desktop.ui.inspector.selection_view import SelectionView
from amem_desktop.ui.language import local
from amem_desktop.ui.shell.actions import Actions
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import STRETCH, column, scrolled
from amem_desktop.vault.events import Changed, Event

WIDTH = 380


class Inspector(QFrame):
    def __init__(self, state: State, actions: Actions) -> None:
        super().__init__()
        self.setObjectName("inspector")
        self.setFixedWidth(WIDTH)
        self._state = state
        self.overview, self.note = VaultOverview(state), NoteView(state, actions)
        self._several = SelectionView(state, actions)
        self._views: tuple[QWidget, ...] = self.overview, self.note, self._several
        self._scroll = scrolled(column(*self._views, STRETCH, gap=0, margins=(20, 16, 12, 24)))
        self.setLayout(column(self._scroll))
        state.selection_changed.connect(self._on_selection)
        state.bridge.event_received.connect(self._on_event)
        self._show(self.overview)

    @property
    def detail(self) -> NoteDetail | None:
        return None if self.note.isHidden() else self.note.detail

    def _on_selection(self) -> None:
        if self.detail is None or self._state.selection != (self.detail.note.id,):
            self.note.finish_editing(self._load)

    def _on_event(self, event: Event) -> None:
        is_shown = self.detail and self._state.selection == (self.detail.note.id,)
        if is_shown and isinstance(event, Changed | RefinementFailed | RefiningProgress):
            self._load()

    def _load(self) -> None:
        selection = self._state.selection
        if len(selection) == 1:
            self._state.bridge.call(
                lambda e: e.notes.detail(selection[0]), self._show_note, self._on_failed, "detail"
            )
        elif selection:
            self._several.refresh()
            self._show(self._several)
        else:
            self._show(self.overview)

    def _on_failed(self, error: AmemError) -> None:
        if isinstance(error, InvalidRequestError):  # the note has gone with an undo
            self._state.select([])
            self._state.corrected.emit()
        else:
            self._state.message.emit(local(error))

    def _show_note(self, detail: NoteDetail) -> None:
        if self._state.selection != (detail.note.id,) or detail == self.detail:
            return
        if self.detail is None or self.detail.note.id != detail.note.id:
            self._scroll.verticalScrollBar().setValue(0)
        self.note.show_note(detail)
        self._show(self.note)

    def _show(self, view: QWidget) -> None:
        if view.isHidden():
            self._scroll.verticalScrollBar().setValue(0)
        for each in sorted(self._views, key=lambda each: each is view):
            each.setVisible(each is view)
