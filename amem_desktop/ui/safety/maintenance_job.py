"""Work that needs the vault closed, and the progress dialog that shows meanwhile."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtWidgets import QProgressBar, QWidget

from amem_desktop.jobs.task import Progress, Task
from amem_desktop.ui.dialogs.dialog import Dialog
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.widgets.basics import label, set_progress


@dataclass(frozen=True)
class MaintenanceJob:
    title: str
    work: Callable[[Task], object]
    if_done: str
    if_cancelled: str


class MaintenanceDialog(Dialog):
    """It stays until the work has ended, also when that is cancelled."""

    _reported = Signal(object)

    def __init__(self, parent: QWidget, title: str) -> None:
        stage, bar = label(tr("Starting…"), "secondary"), QProgressBar(textVisible=False, maximum=0)
        super().__init__(parent, title, stage, bar, actions=None)
        self._stage, self._bar = stage, bar
        self.task = Task(self._reported.emit)
        self._reported.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def reject(self) -> None:
        self.task.cancel()
        self._stage.setText(tr("Stopping…"))

    @Slot(object)
    def _show(self, progress: Progress) -> None:
        self._stage.setText(f"{local(progress.stage)}…")
        set_progress(self._bar, progress.done, progress.total)
