"""Saying why a vault's files failed, and what to do about it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from amem_desktop.errors import UnreadableVaultError, VaultError
from amem_desktop.system.folders import DATABASE_FILE
from amem_desktop.text.strings import one_line
from amem_desktop.vault.backups.listing import list_backups

_FULL = re.compile("no space left|quota exceeded|file too large|not enough space", re.IGNORECASE)
_READ_ONLY = re.compile("read-only file|permission denied|access is denied", re.IGNORECASE)
_DAMAGED = re.compile(
    "corrupt|checksum|not a valid duckdb|could not read enough|serialization|replaying wal",
    re.IGNORECASE,
)
_OF_FILES = (
    duckdb.IOException,
    duckdb.TransactionException,
    duckdb.FatalException,
    duckdb.SerializationException,
)
DISK_FULL = "The disk is full; free some space and try again. All that was saved before is safe."


def explained(error: Exception, verb: str = "read or written") -> VaultError:
    if _FULL.search(cause := str(error)):
        return VaultError(DISK_FULL)
    if _READ_ONLY.search(cause):
        return VaultError("The vault is read-only; allow writing to it, or copy it elsewhere.")
    if _DAMAGED.search(cause):
        return UnreadableVaultError(
            "The vault's file is damaged; restore a backup (see “amem backup list”)."
        )
    return VaultError(f"The vault could not be {verb} ({one_line(cause, 200)}).")


@contextmanager
def explaining(*also: type[Exception]) -> Iterator[None]:
    kinds: tuple[type[Exception], ...] = (*_OF_FILES, *also)
    try:
        yield
    except kinds as error:
        raise explained(error) from error
    except duckdb.Error as error:
        if type(error) is duckdb.Error:  # as a failed checksum is raised
            raise explained(error) from error
        raise


def missing_file(vault: Path) -> UnreadableVaultError:
    remedy = (
        "restore a backup (see “amem backup list”)"
        if list_backups(vault)
        else "delete its folder to start an empty one, since it has no backup"
    )
    return UnreadableVaultError(
        f"The vault's file {vault / DATABASE_FILE} is missing; put it back, or {remedy}."
    )
