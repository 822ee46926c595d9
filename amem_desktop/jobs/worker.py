"""A background thread that takes one step of work at a time and sleeps when there is none."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress

from amem_desktop.errors import AmemError, CancelledError
from amem_desktop.jobs.pacing import PacedTask, Pacer
from amem_desktop.jobs.task import Task

_log = logging.getLogger(__name__)
_FIRST_RETRY_SECONDS = 2.0
_LONGEST_RETRY_SECONDS = 15.0


class Worker:
    """`step` returns whether there may be more to do. If it raises, `on_blocked` gets the
    reason and the step is tried again later."""

    def __init__(
        self,
        name: str,
        step: Callable[[Task], bool],
        on_blocked: Callable[[str], None],
        pacer: Pacer | None = None,
    ) -> None:
        self._step, self._pacer = step, pacer
        self._on_blocked = on_blocked
        self._woken = threading.Event()
        self._lock = threading.Lock()
        self._task = Task()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._thread.start()

    def wake(self) -> None:
        self._woken.set()

    def interrupt(self) -> None:
        """Abandon the step in progress, and look again at what there is to do."""
        with self._lock:
            self._task.cancel()
        self.wake()

    def stop(self) -> None:
        self._stopping = True
        self.interrupt()
        self._thread.join()

    def _run(self) -> None:
        retry_in: float | None = None
        while True:
            self._woken.wait(retry_in)
            self._woken.clear()
            with self._lock:
                if self._stopping:
                    return
                self._task = task = PacedTask(self._pacer) if self._pacer else Task()
            try:
                if self._step(task):
                    self.wake()
                retry_in = None
            except CancelledError:
                retry_in = None
            except Exception as error:
                if not isinstance(error, AmemError):
                    _log.exception("Background work failed")
                with suppress(AmemError):  # it may read the vault, and fail as the step did
                    self._on_blocked(str(error) or type(error).__name__)
                retry_in = min(2 * (retry_in or _FIRST_RETRY_SECONDS / 2), _LONGEST_RETRY_SECONDS)
