"""Exporting from the window."""

from functools import partial
from pathlib import Path

import shiboken6
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QWidget

from amem_desktop.errors import AmemError, HoldsSecretsError
from amem_desktop.service.api import EngineApi
from amem_desktop.system.files import unused_path
from amem_desktop.system.folders import MIRROR_FILE
from amem_desktop.ui.dialogs.dialog import Dialog
from amem_desktop.ui.dialogs.files import ask_for_path, ask_where_to_save
from amem_desktop.ui.dialogs.secrets import ask_about_secrets, exported_sentence
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.setup.controls import Switch
from amem_desktop.ui.shell.status_line import StatusLine
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import ClickableRow, button, column, frame, label, refill
from amem_desktop.ui.widgets.cards import two_line_card
from amem_desktop.vault.export_records import ExportFormat, MarkdownFolder, Secrets

_MOST_FOLDERS = 4
_CHOICES = {
    ExportFormat.MARKDOWN: (
        tr("Markdown folder"),
        tr("Notes, conversations, people and topics for Obsidian. Your edits there come back."),
    ),
    ExportFormat.GRAPHML: ("GraphML", tr("Notes, links and positions, for Gephi or networkx.")),
    ExportFormat.TURNS: (tr("Turns"), tr("The conversations alone, as JSON Lines.")),
    ExportFormat.ARCHIVE: (
        tr("Complete archive"),
        tr("Everything, history included. Import it into a new vault to restore it."),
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
        folders = column(gap=6)
        choices = frame("inset", column(*rows, gap=0, margins=4))
        dialog = Dialog(self._window, tr("Export"), choices, folders, width=600)

        def show(listed: list[MarkdownFolder]) -> None:
            if listed and shiboken6.isValid(dialog):
                cards = [self._folder_card(each, dialog) for each in listed[-_MOST_FOLDERS:]]
                refill(folders, label(tr("YOUR MARKDOWN FOLDERS"), "section"), *cards)
                dialog.fit_height()

        self._state.bridge.call(lambda e: e.markdown_folders.listed(), show)
        dialog.open()

    def _folder_card(self, folder: MarkdownFolder, dialog: Dialog) -> QWidget:
        def update() -> None:
            dialog.accept()
            wish = Secrets.MASK if folder.masks else Secrets.KEEP
            self._write(ExportFormat.MARKDOWN, None, folder.path, wish)

        def keep_current(is_on: bool) -> None:
            self._state.bridge.call(lambda e: e.markdown_folders.keep_current(folder.path, is_on))

        name = Path(folder.path).name
        switch = Switch(tr("Keep {} current", name))
        switch.setChecked(folder.is_kept_current)
        switch.toggled.connect(keep_current)
        controls = button(tr("Update now"), update, "link"), label(tr("Keep current")), switch
        return two_line_card(name, folder.path, *controls, problem=local(folder.problem))

    def choose_path(self, kind: ExportFormat, note_ids: list[int] | None) -> None:
        write = partial(self._write, kind, note_ids)
        if kind is ExportFormat.MARKDOWN:
            title, mode = (
                tr("Choose where to put the folder of notes"),
                QFileDialog.FileMode.Directory,
            )
            ask_for_path(self._window, title, mode, lambda paths: write(paths[0]))
        else:
            ask_where_to_save(self._window, tr("Export"), kind.default_name, write)

    def _write(
        self,
        kind: ExportFormat,
        note_ids: list[int] | None,
        chosen: str,
        wish: Secrets = Secrets.ASK,
    ) -> None:
        state, status = self._state, self._status_line
        task = status.begin_task(tr("Exporting"))

        def export(engine: EngineApi) -> str:
            is_folder = kind is ExportFormat.MARKDOWN
            path = _folder_for(Path(chosen), note_ids) if is_folder else Path(chosen)
            written = engine.exports.write(kind, str(path), note_ids, wish, task)
            if is_folder and not written.secrets:
                return local(written.update_of(path))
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


def _folder_for(chosen: Path, note_ids: list[int] | None) -> Path:
    """The whole vault goes to the same folder each time, and chosen notes to a new one."""
    inside = chosen / ExportFormat.MARKDOWN.default_name
    if note_ids is not None:
        return unused_path(inside)
    return chosen if (chosen / MIRROR_FILE).exists() else inside
