"""Runs a function in a process of its own, which can be killed and cannot take the engine with it.

The parent pickles the function to the child's standard input. The child answers on its standard
output with pickled pairs of a kind and a value: `progress`, `heartbeat`, then `result` or `error`.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from amem_desktop.errors import AmemError, EngineError
from amem_desktop.jobs.task import Task
from amem_desktop.system.processes import NO_CONSOLE, module_command
from amem_desktop.text.strings import one_line

_Result = TypeVar("_Result")

COMMAND = module_command("amem_desktop.jobs.child_process")
_HEARTBEAT_SECONDS = 0.5


def run_in_child(
    purpose: str,
    work: Callable[[Task], _Result],
    task: Task,
    *,
    environment: Mapping[str, str] | None = None,
    seconds: float | None = None,
    stderr: int | None = None,
) -> _Result:
    """`work` is a module's function, or a `partial` of one. `purpose` follows "The process that".

    Raises the `AmemError` that `work` raises, `TimeoutError` after `seconds`, or `EngineError`.
    """
    task.raise_if_cancelled()
    pipe = subprocess.PIPE
    with subprocess.Popen(
        COMMAND, stdin=pipe, stdout=pipe, stderr=stderr, env=environment, creationflags=NO_CONSOLE
    ) as process:
        try:
            with task.on_cancel(process.kill), _time_limit(process, seconds):
                for kind, value in _exchange(process, (purpose, work)):
                    if kind == "result":
                        return value
                    if kind == "error":
                        raise value
                    if kind == "progress":
                        task.report(value.stage, value.done, value.total)
            task.raise_if_cancelled()
            raise EngineError(
                f"The process that {purpose} stopped (exit code {process.wait()}); "
                "the computer may be short of memory."
            )
        finally:
            process.kill()


@contextmanager
def _time_limit(process: subprocess.Popen[bytes], seconds: float | None) -> Iterator[None]:
    if seconds is None:
        yield
        return
    deadline = time.monotonic() + seconds
    timer = threading.Timer(seconds, process.kill)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
    if time.monotonic() >= deadline:
        raise TimeoutError


def _exchange(process: subprocess.Popen[bytes], request: object) -> Iterator[tuple[str, Any]]:
    assert process.stdin is not None
    assert process.stdout is not None
    with suppress(OSError), process.stdin:  # if it has died, reading its answer says so
        pickle.dump(request, process.stdin, pickle.HIGHEST_PROTOCOL)
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            yield pickle.load(process.stdout)


def _serve() -> None:
    lock = threading.Lock()
    channel = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # for whatever a library prints

    def send(kind: str, value: object = None) -> None:
        try:
            with lock:
                channel.write(pickle.dumps((kind, value)))
                channel.flush()
        except OSError:
            os._exit(1)  # the parent is gone

    def beat() -> None:
        """A write fails once the parent has died, however it died and on any system."""
        while True:
            send("heartbeat")
            time.sleep(_HEARTBEAT_SECONDS)

    threading.Thread(target=beat, daemon=True).start()
    purpose, work = pickle.load(sys.stdin.buffer)
    try:
        send("result", work(Task(lambda progress: send("progress", progress))))
    except AmemError as error:
        send("error", error)
    except Exception as error:
        traceback.print_exc()
        why = one_line(f"{type(error).__name__}: {error}", 200)
        send("error", EngineError(f"The process that {purpose} failed ({why})."))


if __name__ == "__main__":
    _serve()
