"""Background work gives way while the user types, and takes half the time on battery."""

import time

import psutil

from amem_desktop.jobs.task import Task

_QUIET_SECONDS = 1.0
_LONGEST_WAIT = 10.0  # or a long letter would starve the queues


class Pacer:
    def __init__(self) -> None:
        self._typed_at = -_QUIET_SECONDS

    def note_typing(self) -> None:
        self._typed_at = time.monotonic()

    def rest(self, worked: float, task: Task) -> None:
        """After so many seconds of work."""
        if _is_on_battery():
            task.sleep(worked)
        latest = time.monotonic() + _LONGEST_WAIT
        while (left := min(self._typed_at + _QUIET_SECONDS, latest) - time.monotonic()) > 0:
            task.sleep(left)


class PacedTask(Task):
    def __init__(self, pacer: Pacer) -> None:
        super().__init__()
        self._pacer, self._rested_at = pacer, time.monotonic()

    def give_way(self) -> None:
        self.raise_if_cancelled()
        self._pacer.rest(time.monotonic() - self._rested_at, self)
        self._rested_at = time.monotonic()


def _is_on_battery() -> bool:
    return (battery := psutil.sensors_battery()) is not None and battery.power_plugged is False
