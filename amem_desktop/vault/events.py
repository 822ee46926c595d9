"""What the engine tells its clients as it happens."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass

from amem_desktop.vault.changes import Actor, Change
from amem_desktop.vault.settings import ModelChoice


class Event:
    """Each feature declares its own."""


@dataclass(frozen=True)
class Changed(Event):
    change: Change


@dataclass(frozen=True)
class ModelsChanged(Event):
    """The settings or the server's models have changed, so another model may do the work."""


@dataclass(frozen=True)
class BackupFailed(Event):
    """An automatic one."""


def is_by_user(event: Event) -> bool:
    return isinstance(event, Changed) and event.change.cause.actor == Actor.USER


_log = logging.getLogger(__name__)


class EventHub:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._listeners: list[Callable[[Event], None]] = []
        self._subscribed: list[tuple[ModelChoice, Callable[[Event], None]]] = []

    @property
    def subscriber_choice(self) -> ModelChoice | None:
        """The model choice of the client that came last, or None when there is no subscriber."""
        with self._lock:
            return self._subscribed[-1][0] if self._subscribed else None

    def listen(self, listener: Callable[[Event], None]) -> None:
        """Listeners run on the publishing thread, so they must only hand the event on."""
        with self._lock:
            self._listeners.append(listener)

    def subscribe(self, choice: ModelChoice, listener: Callable[[Event], None]) -> None:
        with self._lock:
            self._subscribed.append((choice, listener))
            self._listeners.append(listener)

    def leave(self, choice: ModelChoice, listener: Callable[[Event], None]) -> None:
        with self._lock:
            self._subscribed.remove((choice, listener))  # two clients may make the same choice
            self._listeners.remove(listener)

    def publish(self, event: Event) -> None:
        with self._lock:
            listeners = list(self._listeners)
        for listener in listeners:
            try:
                listener(event)
            except Exception:
                _log.exception("A listener failed on %s", type(event).__name__)
