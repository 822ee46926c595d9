"""A priority queue for access to the language model.

Ollama serves one request at a time in order of arrival. Queueing here lets a request that the user
is waiting for overtake background work.
"""

import heapq
import itertools
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum

from amem_desktop.jobs.task import Task


class Urgency(IntEnum):
    INTERACTIVE = 0
    BACKGROUND = 1


class Scheduler:
    def __init__(self, capacity: Callable[[], int] = lambda: 1) -> None:
        self._capacity = capacity
        self._changed = threading.Condition()
        self._tickets = itertools.count()
        self._waiting: list[tuple[Urgency, int]] = []
        self._holders = 0

    @contextmanager
    def turn(self, urgency: Urgency, task: Task) -> Iterator[None]:
        """Wait for a free slot. The most urgent caller goes first, then the earliest."""
        with task.on_cancel(self._notify), self._changed:
            ticket = (urgency, next(self._tickets))
            heapq.heappush(self._waiting, ticket)
            self._changed.wait_for(
                lambda: (
                    task.cancelled
                    or (self._holders < self._capacity() and self._waiting[0] == ticket)
                )
            )
            self._waiting.remove(ticket)
            heapq.heapify(self._waiting)
            self._changed.notify_all()
            task.raise_if_cancelled()
            self._holders += 1
        try:
            yield
        finally:
            with self._changed:
                self._holders -= 1
                self._changed.notify_all()

    def _notify(self) -> None:
        with self._changed:
            self._changed.notify_all()
