"""Who is attending the engine, and telling them what happens."""

import logging
import threading
from collections.abc import Callable

from amem_desktop.domain.events import Event
from amem_desktop.domain.settings import ModelChoice

_log = logging.getLogger(__name__)


class EventHub:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._listeners: list[Callable[[Event], None]] = []
        self._attending: list[tuple[ModelChoice, Callable[[Event], None]]] = []

    @property
    def attending_choice(self) -> ModelChoice | None:
        """The model choice of the client that came last, or None when nobody attends."""
        with self._lock:
            return self._attending[-1][0] if self._attending else None

    def listen(self, listener: Callable[[Event], None]) -> None:
        """Listeners run on the publishing thread, so they must only hand the event on."""
        with self._lock:
            self._listeners.append(listener)

    def attend(self, choice: ModelChoice, listener: Callable[[Event], None]) -> None:
        with self._lock:
            self._attending.append((choice, listener))
            self._listeners.append(listener)

    def leave(self, choice: ModelChoice, listener: Callable[[Event], None]) -> None:
        with self._lock:
            self._attending.remove((choice, listener))  # two clients may make the same choice
            self._listeners.remove(listener)

    def publish(self, event: Event) -> None:
        with self._lock:
            listeners = list(self._listeners)
        for listener in listeners:
            try:
                listener(event)
            except Exception:
                _log.exception("A listener failed on %s", type(event).__name__)
