"""Importing from the window: choosing files, the preview, progress and the receipt."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QWidget

from amem_desktop.errors import AmemError, CancelledError
from amem_desktop.jobs.task import Task
from amem_desktop.sources.attachments.records import ReadingStatus
from amem_desktop.sources.previews import ImportOptions
from amem_desktop.sources.records import ImportReceipt
from amem_desktop.text.strings import one_line
from amem_desktop.ui.dialogs.dialog import Dialog
from amem_desktop.ui.dialogs.files import ask_for_path
from amem_desktop.ui.language import counted, local, tr
from amem_desktop.ui.shell.status_line import StatusLine
from amem_desktop.ui.state import State
from amem_desktop.ui.transfer.import_dialog import ImportDialog
from amem_desktop.ui.transfer.receipt import show_skipped, summary
from amem_desktop.ui.widgets.basics import label

_FILTERS = tr(
    "Conversation logs (*.zip *.json *.jsonl *.txt *.md *.csv *.tsv *.html *.mbox *.eml "
    "*.vtt *.srt);;All files (*)"
)


class Importing(QObject):
    def __init__(self, window: QWidget, state: State, status_line: StatusLine) -> None:
        super().__init__(window)
        self._window, self._state, self._status_line = window, state, status_line

    def choose_files(self) -> None:
        mode = QFileDialog.FileMode.ExistingFiles
        ask_for_path(self._window, tr("Import conversations"), mode, self.preview, filters=_FILTERS)

    def choose_folder(self) -> None:
        ask_for_path(
            self._window, tr("Import a folder"), QFileDialog.FileMode.Directory, self.preview
        )

    def preview(self, paths: list[str]) -> None:
        name = one_line(Path(paths[0]).name, 44) if len(paths) == 1 else counted(len(paths), "file")
        dialog = ImportDialog(self._window, self._state.bridge, paths, name)
        dialog.confirmed.connect(partial(self.start, paths))
        dialog.previewed.connect(self._state.warm_up)
        dialog.open()

    def start(self, paths: list[str], options: ImportOptions) -> None:
        task = self._status_line.begin_task(tr("Importing"))
        self._state.bridge.call(
            lambda e: e.imports.import_files(paths, options, task),
            partial(self._on_done, task),
            partial(self._on_failed, task),
        )

    def _on_done(self, task: Task, receipt: ImportReceipt) -> None:
        self._status_line.end_task(task)
        if receipt.skipped:
            title = tr("Imported, with some parts skipped")
            show_skipped(self._window, title, summary(receipt), receipt.skipped)
        else:
            self._state.message.emit(summary(receipt))
        if receipt.files:
            self._state.bridge.call(lambda engine: engine.attachments.status(), self._on_unread)

    def _on_unread(self, status: ReadingStatus) -> None:
        if status.why:
            self._state.message.emit(local(status.why))

    def _on_failed(self, task: Task, error: AmemError) -> None:
        self._status_line.end_task(task)
        if isinstance(error, CancelledError):
            self._state.message.emit(tr("The import was cancelled, and nothing was changed."))
        else:
            Dialog(self._window, tr("Nothing was imported"), label(local(error), wrap=True)).open()
