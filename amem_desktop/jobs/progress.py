"""A queue's progress and time left, announced as it changes."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

_SMOOTHING = 0.15


class QueueState(StrEnum):
    IDLE = "idle"
    RUNNING = "running"
    PAUSED = "paused"
    WAITING = "waiting"


@dataclass(frozen=True)
class QueueStatus:
    state: QueueState = QueueState.IDLE
    done: int = 0  # since the queue was last empty
    left: int = 0
    seconds_left: float | None = None
    reason: str = ""  # why it waits, or paused itself
    note_id: int | None = None  # the note in progress


class ProgressMeter:
    def __init__(self, announce: Callable[[QueueStatus], None], seconds_each: float | None) -> None:
        self.status = QueueStatus()
        self._announce = announce
        self._seconds_each = seconds_each
        self._done = 0
        self._lock = threading.RLock()

    def finished(self, count: int, seconds: float) -> None:
        with self._lock:
            self._done += count
            previous = self._seconds_each or seconds / count
            self._seconds_each = previous + _SMOOTHING * (seconds / count - previous)

    def show(
        self, state: QueueState, left: int, reason: str = "", note_id: int | None = None
    ) -> None:
        with self._lock:
            if not left:
                state, self._done = QueueState.IDLE, 0
            seconds_left = self._seconds_each * left if self._seconds_each and left else None
            status = QueueStatus(state, self._done, left, seconds_left, reason, note_id)
            if status != self.status:
                self.status = status
                self._announce(status)

    def show_left(self, left: int) -> None:
        with self._lock:
            status = self.status
            self.show(status.state, left, status.reason, status.note_id)
