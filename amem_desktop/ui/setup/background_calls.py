"""File work off the GUI thread. The bridge would need the vault, which may not have opened."""

import logging
import threading
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal, Slot

from amem_desktop.errors import AmemError
from amem_desktop.ui.language import tr

T = TypeVar("T")
_log = logging.getLogger(__name__)


class BackgroundCalls(QObject):
    """One at a time, so that a double click does not do a thing twice."""

    _finished = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.busy = False
        self._finished.connect(self._finish, Qt.ConnectionType.QueuedConnection)

    def run(
        self,
        work: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[AmemError], object],
    ) -> None:
        def attempt() -> Callable[[], object]:
            try:
                return partial(done, work())
            except AmemError as error:
                return partial(failed, error)
            except Exception as error:
                _log.exception("A background call failed")
                return partial(failed, AmemError(tr("Something went wrong ({}).", error)))

        def run_and_report() -> None:
            outcome = attempt()
            try:
                self._finished.emit(outcome)
            except RuntimeError:  # its window was closed meanwhile
                return

        if not self.busy:
            self.busy = True
            threading.Thread(target=run_and_report, name="background-call").start()

    @Slot(object)
    def _finish(self, outcome: Callable[[], object]) -> None:
        self.busy = False
        outcome()
