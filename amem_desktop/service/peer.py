"""The engine's side of one client's connection."""

import logging
import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection

import msgspec

from amem_desktop.engine.catalog import operations
from amem_desktop.errors import AmemError, EngineError, EngineStoppedError, InvalidRequestError
from amem_desktop.jobs.task import Task
from amem_desktop.service import wire
from amem_desktop.service.api import EngineApi
from amem_desktop.service.endpoint import LOG_FILE
from amem_desktop.system import environment
from amem_desktop.vault.events import Event

_log = logging.getLogger(__name__)


class Peer:
    def __init__(self, connection: Connection, engine: EngineApi) -> None:
        self._connection = connection
        self._engine = engine
        # Sent by a thread of its own, so a client that stops reading cannot stall the engine.
        self._outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._calls: dict[int, tuple[Task, threading.Thread]] = {}
        self._is_dismissed = False
        self._leave: Callable[[], None] | None = None

    def serve(self) -> bool:
        """Answer until the client goes. Return whether it asked the engine to stop."""
        sender = threading.Thread(target=self._send_all, name="sender", daemon=True)
        sender.start()
        try:
            while True:
                frame = wire.Packet(self._connection.recv_bytes())
                message = frame.message(wire.FromClient)
                if isinstance(message, wire.Goodbye):
                    return message.stop_engine
                self._handle(message, frame)
        except (EOFError, OSError, msgspec.DecodeError):
            return False
        finally:
            self._stop_subscribed()
            self.cancel_calls()
            self._outbox.put(None)
            sender.join()
            self._connection.close()

    def dismiss(self) -> None:
        """Cancel the client's calls, so that they fail as "engine stopped" and not as cancelled."""
        self._is_dismissed = True
        self.cancel_calls()

    def cancel_calls(self) -> None:
        running = list(self._calls.values())
        for task, _ in running:
            task.cancel()
        for _, thread in running:
            if thread.is_alive():  # one that is about to start finds its task cancelled
                thread.join()

    def _handle(
        self, message: wire.Hello | wire.Call | wire.Cancel | wire.Subscribe, frame: wire.Packet
    ) -> None:
        if isinstance(message, wire.Hello):
            environment.adopt(message.environment)
        elif isinstance(message, wire.Call):
            task = Task(lambda progress: self._send(wire.Report(message.id, progress)))
            thread = threading.Thread(target=self._answer, args=(message, frame, task), daemon=True)
            self._calls[message.id] = task, thread
            thread.start()
        elif isinstance(message, wire.Cancel):
            if running := self._calls.get(message.id):
                running[0].cancel()
        else:
            self._stop_subscribed()
            if message.choice:
                self._leave = self._engine.subscribe(message.choice, self._notify)

    def _answer(self, call: wire.Call, request: wire.Packet, task: Task) -> None:
        try:
            if (operation := operations().get((call.subject, call.method))) is None:
                raise InvalidRequestError(f"There is no operation {call.subject}.{call.method}.")
            method, types = operation.bound_to(self._engine), operation.parameter_types
            names = [name for name, kind in types.items() if kind is not Task]
            given = dict(zip(names, call.arguments, strict=False)) | call.named
            arguments = {name: request.value(raw, types[name]) for name, raw in given.items()}
            value = method(**arguments, **dict.fromkeys(types.keys() - names, task))
            reply, result_shape = wire.Packet(), wire.shape_of(operation.result_type)
            self._outbox.put(reply.pack(wire.Result(call.id, reply.raw(value), result_shape)))
        except msgspec.ValidationError as error:
            self._send(
                wire.Failure(
                    call.id, InvalidRequestError.__name__, f"An argument is wrong ({error})."
                )
            )
        except AmemError as error:
            told = EngineStoppedError() if self._is_dismissed else error
            self._send(wire.Failure(call.id, _kind(told), _sendable(str(told))))
        except Exception as error:
            _log.exception("%s.%s failed", call.subject, call.method)
            message = f"The engine failed ({type(error).__name__}); see {LOG_FILE} in the vault."
            self._send(wire.Failure(call.id, EngineError.__name__, message))
        finally:
            del self._calls[call.id]

    def _notify(self, event: Event) -> None:
        self._send(wire.Notice(wire.shape_of(type(event)), wire.Packet().raw(event)))

    def _send(self, message: wire.FromEngine) -> None:
        self._outbox.put(wire.Packet().pack(message))

    def _send_all(self) -> None:
        with suppress(OSError):
            while (data := self._outbox.get()) is not None:
                self._connection.send_bytes(data)

    def _stop_subscribed(self) -> None:
        if self._leave:
            self._leave()
        self._leave = None


def _kind(error: AmemError) -> str:
    """The most specific error class that the client can raise again."""
    return next(k.__name__ for k in type(error).__mro__ if k.__module__ == AmemError.__module__)


def _sendable(text: str) -> str:
    return text.encode(errors="replace").decode()
