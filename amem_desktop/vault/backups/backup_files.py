"""Writing backups, and putting a copy in the place of a database. A file is whole or absent."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from amem_desktop.errors import VaultError
from amem_desktop.system.folders import DATABASE_FILE, scratch_folder
from amem_desktop.vault.backups import listing
from amem_desktop.vault.backups.listing import Backup, Reason, backup_folder, list_backups
from amem_desktop.vault.storage.database import Database
from amem_desktop.vault.storage.failures import DISK_FULL, explaining
from amem_desktop.vault.storage.session import Session

LOG_FILE = f"{DATABASE_FILE}.wal"
_UNREADABLE = "unreadable"


def back_up(database: Database, reason: Reason) -> Backup:
    vault = database.vault
    with explaining(OSError):
        backup_folder(vault).mkdir(mode=0o700, exist_ok=True)
        name = f"{listing.new_stem(vault)}-{reason}.duckdb"
        save_as(database, backup_folder(vault) / name, vault)
    listing.record_failure(vault, None)
    return listing.require_backup(vault, name)


def rotate(vault: Path) -> None:
    with explaining(OSError):
        for old in listing.outdated(list_backups(vault)):
            (backup_folder(vault) / old.name).unlink(missing_ok=True)


def last_activity(session: Session) -> float | None:
    at: float | None = session.value(
        "SELECT greatest((SELECT max(made_at) FROM changes), (SELECT max(made_at) FROM queries))"
    )
    return at


def save_as(database: Database, path: Path, vault: Path) -> None:
    """The copy has no trace of deleted rows."""
    with _scratch(vault, database.vault / DATABASE_FILE) as folder:
        database.copy_to(folder / "copy.duckdb")
        (folder / "copy.duckdb").replace(path)
        _sync(path.parent)


@contextmanager
def working_copy(path: Path, vault: Path) -> Iterator[Database]:
    """A temporary copy of a closed database, migrated to the present format."""
    with _scratch(vault, path) as folder:
        shutil.copyfile(path, folder / DATABASE_FILE)
        with closing(Database(folder)) as database:
            yield database


def set_aside(vault: Path) -> None:
    """Keep a copy of files that do not open, and drop the log, which fits no other database."""
    with explaining(OSError):
        folder = backup_folder(vault) / f"{listing.new_stem(vault)}-{_UNREADABLE}"
        folder.mkdir(mode=0o700, parents=True)
        for name in (DATABASE_FILE, LOG_FILE):
            if (vault / name).exists():
                shutil.copyfile(vault / name, folder / name)
        (vault / LOG_FILE).unlink(missing_ok=True)


def set_aside_folders(vault: Path) -> list[Path]:
    return sorted(backup_folder(vault).glob(f"*-{_UNREADABLE}"))


def clear_scratch(vault: Path) -> None:
    shutil.rmtree(scratch_folder(vault), ignore_errors=True)


@contextmanager
def _scratch(vault: Path, to_hold: Path) -> Iterator[Path]:
    with explaining(OSError):
        # Or a copy would take the last of the space, and the vault's own writes would fail.
        if to_hold.exists() and shutil.disk_usage(vault).free < 1.5 * to_hold.stat().st_size:
            raise VaultError(DISK_FULL)
        scratch_folder(vault).mkdir(mode=0o700, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=scratch_folder(vault)) as folder:
            yield Path(folder)


def _sync(folder: Path) -> None:
    """So that a rename outlasts a power cut."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
