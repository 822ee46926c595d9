"""The engine's API, as seen from another process."""

import itertools
import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, cast

from amem_desktop.errors import EngineError, EngineStoppedError
from amem_desktop.jobs.task import Task
from amem_desktop.service import launch, wire
from amem_desktop.service.api import EngineApi
from amem_desktop.system.environment import shared_variables
from amem_desktop.vault.events import Event
from amem_desktop.vault.settings import ModelChoice

_Inbox = queue.SimpleQueue[tuple[wire.FromEngine, wire.Packet] | None]


def connect(vault: Path, on_lost: Callable[[], None] | None = None) -> EngineApi:
    """Attach to the vault's engine, starting it if need be. Any thread may call the result."""
    return cast(EngineApi, _RemoteEngine(launch.attach(vault), on_lost))


def stop_engine(vault: Path) -> bool:
    """Stop the vault's engine and wait for it. Return whether one was running."""
    if not (was_running := ask_to_stop(vault)):
        launch.wait_until_reachable(vault)  # it may be starting, or replacing a deleted socket
        was_running = ask_to_stop(vault)
    if was_running:
        launch.wait_until_stopped(vault)
    return was_running


def ask_to_stop(vault: Path) -> bool:
    if (connection := launch.attach_if_running(vault, any_version=True)) is None:
        return False
    with connection, suppress(OSError):  # it is stopping already
        connection.send_bytes(wire.Packet().pack(wire.Goodbye(stop_engine=True)))
    return True


class Subject:
    def __init__(self, call: Callable[..., Any]) -> None:
        self._call = call

    def __getattr__(self, method: str) -> Callable[..., Any]:
        return partial(self._call, method)


class _RemoteEngine:
    def __init__(self, connection: Connection, on_lost: Callable[[], None] | None) -> None:
        self._connection = connection
        self._on_lost = on_lost
        self._send_lock = threading.Lock()
        self._ids = itertools.count(1)
        self._inboxes: dict[int, _Inbox] = {}
        self._listener: Callable[[Event], None] | None = None
        self._receiver = threading.Thread(target=self._receive_all, name="receiver", daemon=True)
        self._receiver.start()
        self._send_if_connected(wire.Hello(shared_variables()))

    def __getattr__(self, subject: str) -> Subject:
        return Subject(partial(self._call, subject))

    def subscribe(
        self, choice: ModelChoice, listener: Callable[[Event], None]
    ) -> Callable[[], None]:
        self._listener = listener
        self._send(wire.Packet().pack(wire.Subscribe(choice)))
        return partial(self._send_if_connected, wire.Subscribe(None))

    def close(self) -> None:
        self._on_lost = None
        self._send_if_connected(wire.Goodbye())
        self._receiver.join(timeout=1)  # the engine may still be cancelling a long call

    def _call(self, subject: str, name: str, /, *args: Any, **kwargs: Any) -> Any:
        given = *args, *kwargs.values()
        task = next((each for each in given if isinstance(each, Task)), None) or Task()
        call_id, request = next(self._ids), wire.Packet()
        arguments = [request.raw(each) for each in args if each is not task]
        named = {key: request.raw(each) for key, each in kwargs.items() if each is not task}
        self._inboxes[call_id] = inbox = _Inbox()
        try:
            task.raise_if_cancelled()
            self._send(request.pack(wire.Call(call_id, subject, name, arguments, named)))
            with task.on_cancel(partial(self._send_if_connected, wire.Cancel(call_id))):
                return _await_result(inbox, task)
        finally:
            del self._inboxes[call_id]
            if task.cancelled:  # also when it was cancelled just as the call went out
                self._send_if_connected(wire.Cancel(call_id))

    def _send(self, data: bytes) -> None:
        try:
            with self._send_lock:
                self._connection.send_bytes(data)
        except (OSError, TypeError) as error:  # TypeError if the connection closes meanwhile
            raise EngineStoppedError from error

    def _send_if_connected(self, message: wire.FromClient) -> None:
        with suppress(EngineError):
            self._send(wire.Packet().pack(message))

    def _receive_all(self) -> None:
        try:
            with suppress(EOFError, OSError):
                while True:
                    self._deliver(wire.Packet(self._connection.recv_bytes()))
        finally:
            with self._send_lock:
                self._connection.close()
            for inbox in list(self._inboxes.values()):
                inbox.put(None)
            if on_lost := self._on_lost:
                on_lost()

    def _deliver(self, frame: wire.Packet) -> None:
        message = frame.message(wire.FromEngine)
        if not isinstance(message, wire.Notice):
            if inbox := self._inboxes.get(message.id):
                inbox.put((message, frame))
        elif self._listener:
            self._listener(frame.value(message.event, wire.type_of(message.shape)))


def _await_result(inbox: _Inbox, task: Task) -> Any:
    while delivered := inbox.get():
        message, frame = delivered
        if isinstance(message, wire.Report):
            task.report(**vars(message.progress))
        elif isinstance(message, wire.Failure):
            raise wire.error_from(message.kind, message.message)
        elif isinstance(message, wire.Result):
            return frame.value(message.value, wire.type_of(message.shape))
    raise EngineStoppedError
