"""Importing from the window: the file dialog, progress and the receipt."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QWidget

from amem_desktop.domain.errors import AmemError, CancelledError
from amem_desktop.domain.logs import ImportReceipt
from amem_desktop.domain.task import Progress, Task
from amem_desktop.domain.text import counted
from amem_desktop.ui.dialogs.dialog import Dialog
from amem_desktop.ui.shell.status_line import StatusLine
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import STRETCH, column, label, scrolled

_SKIPS_SHOWN = 100


class Importing(QObject):
    def __init__(self, window: QWidget, state: State, status_line: StatusLine) -> None:
        super().__init__(window)
        self._window, self._state, self._status_line = window, state, status_line

    def choose_files(self) -> None:
        self._state.warm_up()
        filters = "Conversation logs (*.zip *.json *.jsonl *.txt *.md);;All files (*)"
        dialog = QFileDialog(self._window, "Import conversations", "", filters)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        dialog.filesSelected.connect(self.start)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def start(self, paths: list[str]) -> None:
        task: Task = self._state.bridge.task(
            lambda progress: self._status_line.show_task(progress, task)
        )
        self._status_line.show_task(Progress("Importing"), task)
        self._state.bridge.call(
            lambda e: e.logs.import_files(paths, task), self._on_done, self._on_failed
        )

    def _on_done(self, receipt: ImportReceipt) -> None:
        self._status_line.end_task()
        summary = (
            f"Read {counted(receipt.conversations, 'conversation')}: added "
            f"{counted(receipt.added, 'turn')}"
            + (f", {receipt.duplicates:,} already present." if receipt.duplicates else ".")
        )
        if not receipt.skipped:
            self._state.message.emit(summary)
            return
        skips = [
            label(f"{skipped.where}: {skipped.why}", "secondary", wrap=True)
            for skipped in receipt.skipped[:_SKIPS_SHOWN]
        ]
        heading = label(f"Skipped {len(receipt.skipped):,}", "strong")
        body = label(summary, wrap=True), heading, scrolled(column(*skips, STRETCH))
        Dialog(self._window, "Imported, with some parts skipped", *body).open()

    def _on_failed(self, error: AmemError) -> None:
        self._status_line.end_task()
        if isinstance(error, CancelledError):
            self._state.message.emit("The import was cancelled, and nothing was changed.")
        else:
            Dialog(self._window, "Nothing was imported", label(str(error), wrap=True)).open()
