"""A line that runs one long task at a time, and shows its progress, result or error."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from amem_desktop.errors import AmemError, CancelledError, ModelUnavailableError
from amem_desktop.jobs.task import Progress, Task
from amem_desktop.service.api import EngineApi
from amem_desktop.ui.bridge import Bridge
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.shell.actions import Actions
from amem_desktop.ui.widgets.basics import button, label, restyle, row


class TaskLine(QWidget):
    busy_changed = Signal(bool)

    def __init__(self, bridge: Bridge, actions: Actions, if_stopped: str) -> None:
        super().__init__()
        self.task: Task | None = None
        self._bridge, self._if_stopped = bridge, if_stopped
        self._text = label(role="secondary", wrap=True)
        self._set_up = button(tr("Set up a model"), actions.runner("model"), "link")
        line = row(self._text, self._set_up)
        line.setStretchFactor(self._text, 1)
        self.setLayout(line)
        self.hide()

    def start(self, work: Callable[[EngineApi, Task], str]) -> None:
        """`work` returns the sentence to end with."""
        if self.task:
            self._bridge.call_failed.emit(tr("Let the work in progress finish first, or stop it."))
        else:
            self.task = task = self._bridge.task(self._on_progress)
            self._say(tr("Starting…"))
            self.busy_changed.emit(True)
            self._bridge.call(lambda engine: work(engine, task), self._on_ended, self._on_ended)

    def _on_progress(self, progress: Progress) -> None:
        if self.task:
            share = (
                tr(" {} of {}", f"{progress.done:,}", f"{progress.total:,}")
                if progress.total
                else ""
            )
            self._say(f"{local(progress.stage)}{share}…")

    def show_end(self, result: str | AmemError) -> None:
        is_stopped = isinstance(result, CancelledError)
        has_failed = isinstance(result, AmemError) and not is_stopped
        self._say(self._if_stopped if is_stopped else local(result), has_failed=has_failed)
        self._set_up.setVisible(isinstance(result, ModelUnavailableError))

    def _on_ended(self, result: str | AmemError) -> None:
        self.task = None
        self.show_end(result)
        self.busy_changed.emit(False)

    def _say(self, text: str, *, has_failed: bool = False) -> None:
        self._text.setText(text)
        restyle(self._text, "role", "error" if has_failed else "secondary")
        self._set_up.hide()
        self.setVisible(bool(text))
