"""Whether a view's fit is due, running, stopped or failed."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from amem_desktop.errors import AmemError, CancelledError
from amem_desktop.jobs.task import Progress, Task
from amem_desktop.maps.records import LayoutProgress, LayoutStatus, View
from amem_desktop.text.strings import one_line
from amem_desktop.vault.events import EventHub

_STARTING = "Waiting to start"


class FitState:
    def __init__(self, view: View, hub: EventHub, *, quick: bool) -> None:
        self._hub = hub
        self._lock = threading.RLock()
        self._running: Task | None = None
        self._stage = ""
        self._problem = ""
        self._quick = quick
        self.due = False
        self.held = False  # cancelled or failed: only the user starts the next fit
        self.status = LayoutStatus(view, quick)

    def request(self) -> None:
        """Ask for a fit on the user's behalf, unless one is already running."""
        with self._lock:
            self.held = False
            self.suggest()

    def suggest(self) -> None:
        with self._lock:
            if not self.held and (self._running is None or self._running.cancelled):
                self.due, self._problem = True, ""
                self._announce()

    def withdraw(self) -> None:
        with self._lock:
            self.due = False
            self._announce()

    def cancel(self) -> None:
        with self._lock:
            self.held = self.held or self.due or self._running is not None
            if self._running:
                self._running.cancel()
            self.withdraw()

    def set_quick(self, quick: bool) -> None:
        with self._lock:
            self._quick = quick
            self._announce()

    @contextmanager
    def running(self, outer: Task) -> Iterator[Task]:
        """Run the fit that is due. Its task is cancelled with `outer` and reports the stage."""
        task = Task(self._show)
        with self._lock:
            if not self.due:
                raise CancelledError
            self._running, self._stage, self.due = task, _STARTING, False
        try:
            with outer.on_cancel(task.cancel):
                yield task
        except CancelledError:
            raise
        except Exception as error:
            cause = one_line(str(error) or type(error).__name__, 200)
            with self._lock:
                self.held = not self.due
                self._problem = (
                    str(error) if isinstance(error, AmemError) else f"The layout failed ({cause})."
                )
            raise
        finally:
            with self._lock:
                self._running, self._stage = None, ""
                self._announce()

    def _show(self, progress: Progress) -> None:
        with self._lock:
            self._stage = progress.stage
            self._announce()

    def _announce(self) -> None:
        stage = self._stage or (_STARTING if self.due else "")
        status = LayoutStatus(self.status.view, self._quick, stage, self._problem)
        if status != self.status:
            self.status = status
            self._hub.publish(LayoutProgress(status))
