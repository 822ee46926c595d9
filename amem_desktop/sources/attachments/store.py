"""Attachments are rows, and files that are named by their content, so that each is stored once."""

import re
from collections.abc import Callable, Collection, Iterable
from pathlib import Path

import pyarrow as pa

from amem_desktop.errors import VaultError
from amem_desktop.sources.attachments.records import Attachment, FileKind
from amem_desktop.system.folders import attachment_folder
from amem_desktop.vault.storage.session import Session, id_list

_FILE = re.compile(r"[0-9a-f]{32}\.[a-z]{3,4}")
_LIVE = "turn_id IN (SELECT id FROM turn_versions WHERE valid_to IS NULL)"


def path_of(vault: Path, file: str) -> Path:
    if not _FILE.fullmatch(file):  # a row may have come from a stranger's archive
        raise VaultError("The vault names an attachment that it cannot have stored.")
    return attachment_folder(vault) / file


def known(session: Session) -> set[tuple[int, str, str]]:
    """Each one's conversation, its turn's source id, and its name."""
    query = (
        "SELECT conversation_id, source_id, name FROM attachments JOIN live_turns ON id = turn_id"
    )
    return set(session.rows(query))


def add(session: Session, rows: list[dict[str, object]]) -> None:
    """A row names its turn by `conversation_id` and `source_id`."""
    session.run_with(
        pa.Table.from_pylist(rows),
        "INSERT OR IGNORE INTO attachments BY NAME "
        "SELECT DISTINCT ON (id, file) id AS turn_id, file, name, kind, position "
        "FROM incoming JOIN live_turns USING (conversation_id, source_id)",
    )


def of_turns(session: Session, turn_ids: Iterable[int]) -> list[Attachment]:
    return _selected(session, f"turn_id IN {id_list(turn_ids)} ORDER BY turn_id, position")


def unread(session: Session, *, with_pictures: bool) -> list[Attachment]:
    """The latest first."""
    kinds = "true" if with_pictures else "kind != 'picture'"
    return _selected(session, f"NOT is_read AND {kinds} AND {_LIVE} ORDER BY turn_id DESC")


def undescribed(session: Session) -> list[Attachment]:
    condition = f"kind = 'picture' AND NOT is_described AND {_LIVE}"
    return _selected(session, f"{condition} ORDER BY turn_id DESC")


def mark(session: Session, attachment: Attachment, column: str) -> bool:
    """False if it was marked already, or its turn has been taken back."""
    update = f"UPDATE attachments SET {column} = true WHERE turn_id = ? AND file = ?"
    values = attachment.turn_id, attachment.file
    return bool(session.value(f"{update} AND NOT {column} AND {_LIVE}", *values))


def for_export(session: Session, mask: Callable[[str], str] | None) -> list[Attachment]:
    """A file cannot be masked. So with `mask`, one that shows a secret, or is unread, stays."""
    found = _selected(session, "true ORDER BY turn_id, position")
    if mask is None:
        return found
    unknown = set(session.column("SELECT file FROM attachments WHERE NOT is_read"))
    read = session.rows("SELECT read_from, text FROM turns WHERE read_from NOT NULL")
    telling = {turn_id for turn_id, text in read if mask(text) != text}
    return [each for each in found if each.file not in unknown and each.turn_id not in telling]


def files(session: Session) -> set[str]:
    return set(session.column("SELECT file FROM attachments"))


def delete_files_but(vault: Path, kept: Collection[str]) -> None:
    for path in attachment_folder(vault).glob("*"):
        if path.name not in kept:
            path.unlink()


def _selected(session: Session, condition: str) -> list[Attachment]:
    rows = session.rows(f"SELECT turn_id, file, name, kind FROM attachments WHERE {condition}")
    return [Attachment(turn_id, file, name, FileKind(kind)) for turn_id, file, name, kind in rows]
