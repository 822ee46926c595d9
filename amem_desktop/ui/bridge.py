"""Call the engine on worker threads, and deliver the results on the GUI thread."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

import shiboken6
from PySide6.QtCore import QObject, Qt, QTimer, Signal, Slot

from amem_desktop.errors import AmemError, CancelledError, EngineStoppedError
from amem_desktop.jobs.task import Progress, Task
from amem_desktop.service.api import EngineApi
from amem_desktop.ui.language import local, tr
from amem_desktop.vault.settings import ModelChoice

T = TypeVar("T")
Connect: TypeAlias = Callable[[Callable[[], None]], EngineApi]
"""Opens a connection, given what to call if it is lost."""

_log = logging.getLogger(__name__)
_RECONNECT_MILLISECONDS = 1000


@dataclass(frozen=True)
class _Request:
    work: Callable[[EngineApi], Any]
    done: Callable[[Any], object] | None
    failed: Callable[[AmemError], object] | None
    key: str | None


class Bridge(QObject):
    event_received = Signal(object)
    connected = Signal()
    connection_failed = Signal(str)
    call_failed = Signal(str)
    _handed_over = Signal(object)

    def __init__(self, connect: Connect, choice: ModelChoice) -> None:
        super().__init__()
        self.choice = choice
        self._connect = connect
        self._engine: EngineApi | None = None
        self._engine_lock = threading.Lock()
        self._pool = ThreadPoolExecutor(12, thread_name_prefix="bridge")
        self._next_by_key: dict[str, _Request | None] = {}
        self._in_flight = 0
        self._closed = False
        self._handed_over.connect(self._run_here, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return self._closed or not self._in_flight

    def open(self) -> None:
        self.call(lambda _: None, failed=lambda error: self.connection_failed.emit(local(error)))

    def call(
        self,
        work: Callable[[EngineApi], T],
        done: Callable[[T], object] | None = None,
        failed: Callable[[AmemError], object] | None = None,
        key: str | None = None,
    ) -> None:
        """Run `work` off this thread; it must not touch a widget. Of the calls with one `key`,
        one runs at a time and only the latest waits, so a burst costs two calls."""
        request = _Request(work, done, failed, key)
        if key in self._next_by_key:
            self._next_by_key[key] = request
        elif not self._closed:
            self._start(request)

    def task(self, on_progress: Callable[[Progress], object]) -> Task:
        """A task whose progress is reported on this thread."""
        return Task(
            lambda done: self._hand_over(lambda: _is_alive(on_progress) and on_progress(done))
        )

    def close(self) -> None:
        self._closed = True
        self._pool.shutdown(wait=False, cancel_futures=True)
        if self._engine:
            self._engine.close()

    def _start(self, request: _Request) -> None:
        if request.key:
            self._next_by_key[request.key] = None
        self._in_flight += 1
        self._pool.submit(self._work, request)

    def _work(self, request: _Request) -> None:
        value, failure = None, None
        try:
            value = request.work(self._connected_engine())
        except AmemError as error:
            failure = error
        except Exception as error:
            if not self._closed:
                _log.exception("A call from the window failed")
            failure = AmemError(tr("Something went wrong ({}: {}).", type(error).__name__, error))
        self._hand_over(lambda: self._finish(request, value, failure))

    def _finish(self, request: _Request, value: object, failure: AmemError | None) -> None:
        self._in_flight -= 1
        if request.key and (waiting := self._next_by_key.pop(request.key)):
            self._start(waiting)
        if failure is None:
            if request.done and _is_alive(request.done):
                request.done(value)
        elif request.failed:
            if _is_alive(request.failed):
                request.failed(failure)
        elif not isinstance(failure, CancelledError | EngineStoppedError):
            self.call_failed.emit(str(failure))

    def _connected_engine(self) -> EngineApi:
        with self._engine_lock:
            if self._engine is None:
                engine = self._connect(self._on_lost)
                if self._closed:
                    engine.close()
                    raise CancelledError
                engine.subscribe(self.choice, self._on_event)
                self._engine = engine
                self._hand_over(self.connected.emit)
            return self._engine

    def _on_event(self, event: object) -> None:
        self._hand_over(lambda: self.event_received.emit(event))

    def _on_lost(self) -> None:
        self._engine = None
        self._hand_over(lambda: QTimer.singleShot(_RECONNECT_MILLISECONDS, self, self.open))

    def _hand_over(self, action: Callable[[], object]) -> None:
        if not self._closed:
            self._handed_over.emit(action)

    @Slot(object)
    def _run_here(self, action: Callable[[], object]) -> None:
        if not self._closed:
            action()


def _is_alive(callback: Callable[..., object]) -> bool:
    """False for a method of a widget that was closed while its call ran."""
    owner = getattr(getattr(callback, "func", callback), "__self__", None)
    return not isinstance(owner, QObject) or shiboken6.isValid(owner)
