"""The handle through which long work reports progress and learns that it should stop."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from amem_desktop.errors import CancelledError


@dataclass(frozen=True)
class Progress:
    stage: str
    done: int = 0
    total: int = 0  # 0 when unknown
    text: str = ""  # what a model has written so far


class Task:
    def __init__(self, on_progress: Callable[[Progress], None] | None = None) -> None:
        self._on_progress = on_progress
        self._cancelled = threading.Event()
        self._lock = threading.Lock()
        self._interrupts: list[Callable[[], None]] = []

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    def report(self, stage: str, done: int = 0, total: int = 0, text: str = "") -> None:
        if self._on_progress:
            self._on_progress(Progress(stage, done, total, text))

    def cancel(self) -> None:
        with self._lock:
            self._cancelled.set()
            interrupts, self._interrupts = self._interrupts, []
        for interrupt in interrupts:
            interrupt()

    def raise_if_cancelled(self) -> None:
        if self.cancelled:
            raise CancelledError

    def give_way(self) -> None:
        """A good moment for work that nobody waits for to pause."""
        self.raise_if_cancelled()

    def sleep(self, seconds: float) -> None:
        self._cancelled.wait(seconds)
        self.raise_if_cancelled()

    @contextmanager
    def on_cancel(self, interrupt: Callable[[], None]) -> Iterator[None]:
        """Call `interrupt` if the task is cancelled while the block runs."""
        with self._lock:
            self.raise_if_cancelled()
            self._interrupts.append(interrupt)
        try:
            yield
        finally:
            with self._lock:
                if interrupt in self._interrupts:
                    self._interrupts.remove(interrupt)
