"""Exporting from the window."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QWidget

from amem_desktop.errors import AmemError, HoldsSecretsError
from amem_desktop.service.api import EngineApi
from amem_desktop.system.files import unused_path
from amem_desktop.ui.dialogs.dialog import Dialog
from amem_desktop.ui.dialogs.files import ask_for_path, ask_where_to_save
from amem_desktop.ui.dialogs.secrets import ask_about_secrets, exported_sentence
from amem_desktop.ui.shell.status_line import StatusLine
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import ClickableRow, column, frame, label
from amem_desktop.vault.export_records import ExportFormat, Secrets

_CHOICES = {
    ExportFormat.MARKDOWN: (
        "Markdown folder",
        "A page for each note, with wikilinks. Obsidian opens it as a vault.",
    ),
    ExportFormat.GRAPHML: ("GraphML", "Notes, links and positions, for Gephi or networkx."),
    ExportFormat.TURNS: ("Turns", "The conversations alone, as JSON Lines."),
    ExportFormat.ARCHIVE: (
        "Complete archive",
        "Everything, history included. Import it into a new vault to restore it.",
    ),
}


class Exporting(QObject):
    def __init__(self, window: QWidget, state: State, status_line: StatusLine) -> None:
        super().__init__(window)
        self._window, self._state, self._status_line = window, state, status_line

    def choose_format(self) -> None:
        def choose(kind: ExportFormat) -> None:
            dialog.accept()
            self.choose_path(kind, None)

        rows = [
            ClickableRow(
                name,
                column(label(name, "strong"), label(about, "secondary"), gap=2, margins=12),
                partial(choose, kind),
            )
            for kind, (name, about) in _CHOICES.items()
        ]
        dialog = Dialog(self._window, "Export", frame("inset", column(*rows, gap=0, margins=4)))
        dialog.open()

    def choose_path(self, kind: ExportFormat, note_ids: list[int] | None) -> None:
        write = partial(self._write, kind, note_ids)
        if kind is ExportFormat.MARKDOWN:
            title, mode = "Choose where to put the folder of notes", QFileDialog.FileMode.Directory
            ask_for_path(self._window, title, mode, lambda paths: write(paths[0]))
        else:
            ask_where_to_save(self._window, "Export", kind.default_name, write)

    def _write(
        self,
        kind: ExportFormat,
        note_ids: list[int] | None,
        chosen: str,
        wish: Secrets = Secrets.ASK,
    ) -> None:
        state, status = self._state, self._status_line
        task = status.begin_task("Exporting")

        def export(engine: EngineApi) -> str:
            is_folder = kind is ExportFormat.MARKDOWN
            path = unused_path(Path(chosen, kind.default_name)) if is_folder else Path(chosen)
            written = engine.exports.write(kind, str(path), note_ids, wish, task)
            return exported_sentence(written, kind.unit, path, wish)

        def finish(outcome: str | AmemError) -> None:
            status.end_task(task)
            if isinstance(outcome, HoldsSecretsError):
                ask_about_secrets(
                    self._window, outcome, partial(self._write, kind, note_ids, chosen)
                )
            else:
                state.message.emit(str(outcome))

        state.bridge.call(export, finish, finish)
