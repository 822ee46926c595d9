"""Restoring and erasing, which replace the vault's file and so are done with its engine stopped.

Nothing can then be written from what the engine still had in memory. Other clients wait, and
start a new engine afterwards.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from amem_desktop.erasure.records import Erasure, Reach
from amem_desktop.errors import EngineError, VaultError
from amem_desktop.jobs.task import Task
from amem_desktop.service import endpoint
from amem_desktop.service.client import ask_to_stop
from amem_desktop.vault.backups.listing import require_backup

_ATTEMPTS = 30


def restore(vault: Path, name: str, task: Task) -> None:
    from amem_desktop.engine import closed_vault

    require_backup(vault, name)
    with _held(vault, task):
        closed_vault.restore(vault, name, task)


def erase(vault: Path, erasure: Erasure, task: Task) -> Reach:
    from amem_desktop.engine import closed_vault

    with _held(vault, task):
        (vault / endpoint.LOG_FILE).write_bytes(b"")  # an error may have quoted the text
        return closed_vault.erase(vault, erasure, task)


@contextmanager
def _held(vault: Path, task: Task) -> Iterator[None]:
    task.report("Closing the vault")
    lock = filelock.FileLock(vault / endpoint.LOCK_FILE)
    try:
        for _ in range(_ATTEMPTS):  # another client may start an engine before this gets the lock
            task.raise_if_cancelled()
            ask_to_stop(vault)
            try:
                held = lock.acquire(timeout=2, poll_interval=0.01)
            except filelock.Timeout:
                continue
            with held:
                yield
            return
    except OSError as error:
        raise VaultError(endpoint.why_unusable(vault, error)) from error
    raise EngineError(f"Another process holds the vault {vault} and does not let go.")
