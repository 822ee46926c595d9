"""A vault's backups. Each is a whole database, named by its time and its reason."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path

from amem_desktop.errors import InvalidRequestError

_STAMP = "%Y%m%dT%H%M%SZ"
_NAME = re.compile(r"(\d{8}T\d{6}Z)-([a-z-]+)\.duckdb")
_FAILURE_FILE = "backup-failure.txt"
_LATEST_KEPT = 3
_MONTHS_KEPT = 2


class Reason(StrEnum):
    AUTOMATIC = "automatic"
    MANUAL = "manual"
    MIGRATION = "before-update"
    RESTORE = "before-restore"
    RESCUE = "rescued"

    @property
    def label(self) -> str:
        return {
            Reason.AUTOMATIC: "Automatic",
            Reason.MANUAL: "Made by you",
            Reason.MIGRATION: "Before an update",
            Reason.RESTORE: "Before a restore",
            Reason.RESCUE: "When the vault's file went missing",
        }[self]


@dataclass(frozen=True)
class Backup:
    name: str
    at: float  # seconds since the epoch
    reason: Reason
    size: int  # bytes


def backup_folder(vault: Path) -> Path:
    return vault / "backups"


def list_backups(vault: Path) -> list[Backup]:
    """Newest first. It needs no engine, so it works when the vault will not open."""
    found = []
    for path in backup_folder(vault).glob("*.duckdb"):
        if match := _NAME.fullmatch(path.name):
            with suppress(ValueError, OSError):  # not ours, or rotated out just now
                at = datetime.strptime(match[1], _STAMP).replace(tzinfo=UTC).timestamp()
                found.append(Backup(path.name, at, Reason(match[2]), path.stat().st_size))
    return sorted(found, key=lambda backup: -backup.at)


def last_failure(vault: Path) -> str:
    """Why the latest automatic backup was not made, if none has been made since."""
    try:
        cause = (vault / _FAILURE_FILE).read_text(encoding="utf-8")
    except OSError:
        return ""
    return f"The automatic backup failed. {cause or 'The disk is full.'}"


def record_failure(vault: Path, cause: str | None) -> None:
    """In a file, since it fails after the last program has left and the next must be told."""
    with suppress(OSError):
        if cause is None:
            (vault / _FAILURE_FILE).unlink(missing_ok=True)
        else:
            (vault / _FAILURE_FILE).write_text(cause, encoding="utf-8")


def require_backup(vault: Path, name: str) -> Backup:
    if found := next((each for each in list_backups(vault) if each.name == name), None):
        return found
    raise InvalidRequestError(f"There is no backup “{name}”; see “amem backup list”.")


def new_stem(vault: Path) -> str:
    """Now, or the next second that no file has taken."""
    moment = datetime.now(UTC)
    while any(backup_folder(vault).glob(f"{moment.strftime(_STAMP)}-*")):
        moment += timedelta(seconds=1)
    return moment.strftime(_STAMP)


def outdated(backups: list[Backup]) -> list[Backup]:
    """All but the user's own, the latest of each reason, and the first of the latest months."""
    kept = {each for each in backups if each.reason is Reason.MANUAL}
    for reason in Reason:
        kept.update([each for each in backups if each.reason is reason][:_LATEST_KEPT])
    first_of_month = {each.name[:6]: each for each in backups if each.reason is Reason.AUTOMATIC}
    kept.update(list(first_of_month.values())[:_MONTHS_KEPT])
    return [each for each in backups if each not in kept]
