"""The commands on the selected notes, and undo."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from amem_desktop.ask.records import SUMMARISE, Scope
from amem_desktop.service.api import EngineApi
from amem_desktop.ui.dialogs.link import edit_link
from amem_desktop.ui.dialogs.one_line import rename_note, tag_selection
from amem_desktop.ui.dialogs.reading import show_model_calls
from amem_desktop.ui.dialogs.regroup import RegroupDialog
from amem_desktop.ui.language import counted, local, tr
from amem_desktop.ui.shell.actions import Command
from amem_desktop.ui.state import Focus, State
from amem_desktop.ui.transfer.exporting import Exporting
from amem_desktop.ui.widgets.notices import Toast
from amem_desktop.vault.changes import Actor, ChangeKind
from amem_desktop.vault.events import Changed, Event
from amem_desktop.vault.export_records import ExportFormat

NOTE_MENU = (
    *("focus", "path", "source", "summarise", "ask_selection", ""),
    *("rename", "link", "merge", "tag", "refine_selection", "export_selection", "model_calls", ""),
    *("archive", "restore", "erase_selection"),
)
_MOST_MERGED = 50
_SPEAK_FOR_THEMSELVES = (ChangeKind.IMPORT, ChangeKind.CREATE, ChangeKind.DRAFT)


class NoteCommands(QObject):
    def __init__(self, window: QWidget, state: State, exporting: Exporting, toast: Toast) -> None:
        super().__init__(window)
        self._window, self._state, self._exporting, self._toast = window, state, exporting, toast
        state.bridge.event_received.connect(self._announce)

    def commands(self) -> list[Command]:
        state, window, live = self._state, self._window, self._selects_live
        one, two, some = partial(live, 1, 1), partial(live, 2, 2), partial(live, 1, None)
        return [
            Command("undo", tr("Undo"), self.undo, "Ctrl+Z", about=lambda: state.steps.undo),
            Command("redo", tr("Redo"), self.redo, "Ctrl+Shift+Z", about=lambda: state.steps.redo),
            Command("focus", tr("Focus on its neighbours"), self._focus, "N", one),
            Command("path", tr("Show the path between them"), self._path, "P", two),
            Command("source", tr("Read in the transcript"), self._source, "T", one),
            Command(
                "link",
                tr("Link them…"),
                lambda: edit_link(window, state, *state.selection),
                "L",
                two,
            ),
            Command("rename", tr("Rename…"), self._rename, "F2", one),
            Command("merge", tr("Merge them"), self._merge, "", partial(live, 2, _MOST_MERGED)),
            Command(
                "regroup",
                tr("Regroup one-message notes by subject…"),
                lambda: RegroupDialog(window, state).open(),
            ),
            Command("tag", tr("Add a tag…"), lambda: tag_selection(window, state), "Ctrl+T", some),
            Command(
                "refine_selection",
                tr("Refine the selection"),
                state.refine_selection,
                "Ctrl+R",
                some,
            ),
            Command(
                "summarise", tr("Summarise the selection"), partial(self._ask, SUMMARISE), "", some
            ),
            Command("ask_selection", tr("Ask the selection…"), partial(self._ask, ""), "", some),
            Command("export_selection", tr("Export as Markdown…"), self._export, "", some),
            Command("model_calls", tr("What the model was asked"), self._model_calls, "", one),
            Command("archive", tr("Archive"), self._archive, "Del", some),
            Command("restore", tr("Restore"), self._restore, "", self._selects_archived),
        ]

    def undo(self) -> None:
        self._state.bridge.call(lambda engine: engine.history.undo())

    def redo(self) -> None:
        self._state.bridge.call(lambda engine: engine.history.redo())

    def _selects_live(self, fewest: int, most: int | None) -> bool:
        count = len(self._state.selection)
        return fewest <= count <= (most or count) and not self._selects_archived()

    def _selects_archived(self) -> bool:
        return not set(self._state.archived).isdisjoint(self._state.selection)

    def _ask(self, question: str) -> None:
        chosen = self._state.selection
        scope = Scope(note_ids=chosen, name=counted(len(chosen), "selected note"))
        self._state.scope_chosen.emit(scope, question)

    def _focus(self) -> None:
        self._state.set_focus(Focus(self._state.selection))

    def _path(self) -> None:
        self._state.set_focus(Focus(self._state.selection, is_path=True))

    def _source(self) -> None:
        [note_id], state = self._state.selection, self._state

        def show(turn_ids: tuple[int, ...]) -> None:
            if turn_ids:
                state.turn_wanted.emit(turn_ids[0])
            else:
                state.message.emit(tr("This note was written here, so it has no transcript."))

        state.bridge.call(lambda engine: engine.notes.detail(note_id).note.turn_ids, show)

    def _rename(self) -> None:
        [note_id] = self._state.selection
        show = partial(rename_note, self._window, self._state)
        self._state.bridge.call(lambda engine: engine.notes.detail(note_id).note, show)

    def _model_calls(self) -> None:
        [note_id] = self._state.selection
        show = partial(show_model_calls, self._window)
        self._state.bridge.call(lambda engine: engine.notes.model_calls(note_id), show)

    def _merge(self) -> None:
        self._change(lambda engine, note_ids: [engine.edits.merge(note_ids)])

    def _archive(self) -> None:
        self._change(lambda engine, note_ids: engine.edits.archive(note_ids))

    def _restore(self) -> None:
        self._change(lambda engine, note_ids: engine.edits.restore(note_ids))

    def _change(self, work: Callable[[EngineApi, list[int]], list[int] | None]) -> None:
        """`work` returns what to select afterwards."""
        state, note_ids = self._state, list(self._state.selection)
        state.bridge.call(lambda e: work(e, note_ids), lambda left: state.select(left or ()))

    def _export(self) -> None:
        self._exporting.choose_path(ExportFormat.MARKDOWN, list(self._state.selection))

    def _announce(self, event: Event) -> None:
        if not isinstance(event, Changed):
            return
        cause = event.change.cause
        if cause.actor == Actor.USER and cause.kind not in _SPEAK_FOR_THEMSELVES:
            way_back = (
                (tr("Redo"), self.redo)
                if cause.kind is ChangeKind.UNDO
                else (tr("Undo"), self.undo)
            )
            self._toast.show_message(local(cause.summary), *way_back)
        elif cause.actor == Actor.USER and self._toast.offers(self.undo, self.redo):
            self._toast.hide()  # its button would now take back this change instead
