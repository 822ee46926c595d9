"""Finding a vault's engine, and starting it if there is none."""

import subprocess
import threading
import time
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client, Connection
from pathlib import Path
from typing import IO, Any

from amem_desktop.errors import EngineError, VaultError
from amem_desktop.service import endpoint
from amem_desktop.system.processes import NO_CONSOLE, engine_environment, module_command

READY = "ready"
TAKEN = "taken"  # another engine holds the lock: it is starting or stopping
_PATIENCE_SECONDS = 60.0
_LONGEST_LOG_BYTES = 1_000_000
# Windows ends every process of a Job Object with the program that made the job.
_LEAVE_JOB: int = getattr(subprocess, "CREATE_BREAKAWAY_FROM_JOB", 0)
_starting = threading.Lock()


def attach(vault: Path) -> Connection:
    with _starting:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while (connection := attach_if_running(vault)) is None:
            if time.monotonic() > deadline:
                raise _does_not_answer(vault)
            if _start_engine(vault) == TAKEN:
                time.sleep(0.1)
    return connection


def start_if_absent(vault: Path) -> None:
    with _starting:
        if endpoint.find(vault) is None:
            _start_engine(vault)


def attach_if_running(vault: Path, *, any_version: bool = False) -> Connection | None:
    from amem_desktop.service import wire  # imports numpy, so not before the engine is started

    if (found := endpoint.find(vault)) is None:
        return None
    try:
        # On Windows it is a pipe, with the same methods.
        connection: Any = Client(found.address, authkey=found.key.encode())
    except (OSError, EOFError, AuthenticationError):
        return None
    if found.protocol != wire.PROTOCOL and not any_version:
        connection.close()
        raise EngineError("Another release has this vault open; close it, or run “amem stop”.")
    return connection


def wait_until_reachable(vault: Path) -> None:
    """Return once the vault's engine can be attached to, or there is none."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while _is_locked(vault):
        if connection := attach_if_running(vault, any_version=True):
            connection.close()
            return
        if time.monotonic() > deadline:
            raise _does_not_answer(vault)
        time.sleep(0.1)


def wait_until_stopped(vault: Path) -> None:
    import filelock

    try:
        with filelock.FileLock(vault / endpoint.LOCK_FILE, timeout=_PATIENCE_SECONDS):
            return
    except filelock.Timeout as error:
        raise EngineError("The engine is still finishing its work.") from error


def _is_locked(vault: Path) -> bool:
    import filelock

    try:
        if (lock := vault / endpoint.LOCK_FILE).exists():
            with filelock.FileLock(lock, timeout=0):
                pass
    except OSError as error:
        return isinstance(error, filelock.Timeout)
    return False


def _does_not_answer(vault: Path) -> EngineError:
    return EngineError(f"Another process holds the vault {vault} and does not answer.")


def _start_engine(vault: Path) -> str:
    log = vault / endpoint.LOG_FILE
    try:
        vault.mkdir(mode=0o700, parents=True, exist_ok=True)
        is_long = log.exists() and log.stat().st_size > _LONGEST_LOG_BYTES
        with log.open("wb" if is_long else "ab") as log_file:
            process = _spawn(vault, log_file)
    except OSError as error:
        raise VaultError(endpoint.why_unusable(vault, error)) from error
    assert process.stdout is not None
    with process.stdout:
        line = process.stdout.readline().decode().strip()
    threading.Thread(target=process.wait, name="engine reaper", daemon=True).start()
    if not line and process.wait() < 0:  # it was killed as it started
        return TAKEN
    if line not in (READY, TAKEN):
        raise VaultError(line) if line else EngineError(f"The engine did not start; see {log}.")
    return line


def _spawn(vault: Path, log_file: IO[bytes]) -> subprocess.Popen[bytes]:
    """Start the engine detached, so that this client's exit or Ctrl+C does not stop it."""

    def start(flags: int) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            [*module_command("amem_desktop.service.server"), str(vault.resolve())],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=log_file,
            env=engine_environment(),
            start_new_session=True,
            creationflags=flags,
        )

    try:
        return start(NO_CONSOLE | _LEAVE_JOB)
    except PermissionError:  # this client's Job Object lets no process leave
        return start(NO_CONSOLE)
