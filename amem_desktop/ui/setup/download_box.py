"""Downloading a model by name."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QProgressBar, QWidget

from amem_desktop.errors import AmemError, CancelledError
from amem_desktop.jobs.task import Progress, Task
from amem_desktop.text.strings import readable_size
from amem_desktop.ui.bridge import Bridge
from amem_desktop.ui.dialogs.dialog import typed_text
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.tasks import watched_task
from amem_desktop.ui.widgets.basics import (
    button,
    column,
    label,
    restyle,
    row,
    set_button_text,
    set_progress,
)
from amem_desktop.vault.settings import SUGGESTED_MODEL

_HINT = tr("Suggested: {}, a few GB. Any name from ollama.com/library works.", SUGGESTED_MODEL)


class DownloadBox(QWidget):
    busy_changed = Signal()
    downloaded = Signal(str)

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self._task: Task | None = None
        self.name = QLineEdit(SUGGESTED_MODEL, placeholderText=tr("A model's name"))
        self.name.setAccessibleName(tr("Model to download"))
        self._button = button(tr("Download"), self._start_or_stop)
        self._button.setFixedWidth(96)
        self.bar = QProgressBar(textVisible=False)
        self.bar.hide()
        self._line = label(_HINT, "secondary", wrap=True)
        self._line.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._line.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 2)
        heading = label(tr("GET A MODEL"), "section")
        self.setLayout(column(heading, row(self.name, self._button), self.bar, self._line))

    @property
    def busy(self) -> bool:
        return self._task is not None

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter after a name downloads it, instead of closing the dialog."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not self.busy:
            self._start()

    def _start_or_stop(self) -> None:
        if self.busy:
            self.stop()
        else:
            self._start()

    def _start(self) -> None:
        name, choice = typed_text(self.name), self._bridge.choice
        task = watched_task(self._bridge, self._show_progress)
        self._set_task(task)
        self._show_progress(Progress(tr("Looking for the model")))
        self._bridge.call(lambda e: e.models.pull(name, choice, task), self._done, self._failed)

    def _show_progress(self, progress: Progress) -> None:
        set_progress(self.bar, progress.done, progress.total)
        amount = tr("{} of {}", readable_size(progress.done), readable_size(progress.total))
        self._say(
            f"{local(progress.stage)}: {amount}" if progress.total else f"{local(progress.stage)}…"
        )

    def _done(self, name: str) -> None:
        self._set_task(None)
        self.name.clear()
        self._say(tr("{} is downloaded.", name))
        self.downloaded.emit(name)

    def _failed(self, error: AmemError) -> None:
        self._set_task(None)
        if isinstance(error, CancelledError):
            self._say(tr("Stopped. Download again to go on from where it stopped."))
        else:
            self._say(local(error), "error")

    def _set_task(self, task: Task | None) -> None:
        self._task = task
        self.name.setReadOnly(self.busy)
        self.bar.setVisible(self.busy)
        set_button_text(self._button, tr("Stop") if self.busy else tr("Download"))
        self.busy_changed.emit()

    def _say(self, text: str, role: str = "secondary") -> None:
        self._line.setText(text)
        if self._line.property("role") != role:
            restyle(self._line, "role", role)
