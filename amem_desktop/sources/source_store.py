"""Sources: the accounts, files and folders that conversations and episodes came from."""

import hashlib
import os
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from amem_desktop.vault.storage.session import Session, id_list

WATCHED = "watched:"
# Each source's display name: its file's name, extended as far as needed to be unique.
LABELS = """(
    SELECT id, CASE
        WHEN namesakes = 1 THEN name
        WHEN folder != '' AND count(*) OVER (PARTITION BY folder, name) = 1
            THEN folder || '/' || name
        ELSE format('{} ({})', name, id) END AS label
    FROM (SELECT id, folder, names[1] AS name FROM sources) JOIN (
        SELECT name, count(*) AS namesakes FROM (SELECT unnest(names) AS name FROM sources)
        GROUP BY name) USING (name))"""
_MEMBERS = "(SELECT source FROM conversations UNION ALL SELECT source FROM imported_episodes)"


@dataclass(frozen=True)
class Source:
    id: int
    names: tuple[str, ...]  # of the files that it was imported from, the latest first
    folder: str  # the name of the latest one's folder
    account: str


def watched_account(folder: Path) -> str:
    """All that a watched folder gives is one source, which no other import joins."""
    return f"{WATCHED}{hashlib.sha256(os.fsencode(folder)).hexdigest()[:16]}"


def every(session: Session) -> list[Source]:
    rows = session.rows("SELECT id, names, folder, account FROM sources ORDER BY id")
    return [Source(number, tuple(names), *rest) for number, names, *rest in rows]


def labels(session: Session) -> dict[int, str]:
    return dict(session.rows(f"FROM {LABELS}"))


def next_id(session: Session) -> int:
    return int(session.value("SELECT coalesce(max(id), 0) + 1 FROM sources"))


def put(session: Session, source: Source) -> None:
    session.run("DELETE FROM sources WHERE id = ?", source.id)
    values = source.id, list(source.names), source.folder, source.account
    session.run("INSERT INTO sources VALUES (?, ?, ?, ?)", *values)


def merge(session: Session, others: Collection[int], into: int) -> None:
    for table in ("conversations", "imported_episodes"):
        session.run(f"UPDATE {table} SET source = ? WHERE source IN {id_list(others)}", into)
    session.run(f"DELETE FROM sources WHERE id IN {id_list(others)}")


def drop_empty(session: Session) -> None:
    session.run(f"DELETE FROM sources WHERE id NOT IN {_MEMBERS}")


def of_conversations(session: Session) -> dict[int, int]:
    """Each conversation's source, including conversations whose import was undone."""
    return dict(session.rows("SELECT id, source FROM conversations"))


def of_episodes(session: Session) -> dict[int, int]:
    return dict(session.rows("SELECT episode_id, source FROM imported_episodes"))


def live_sizes(session: Session, *, of_episodes: bool) -> dict[int, int]:
    members = (
        "imported_episodes WHERE episode_id IN (SELECT id FROM live_episodes)"
        if of_episodes
        else "conversations WHERE id IN (SELECT conversation_id FROM live_turns)"
    )
    return dict(session.rows(f"SELECT source, count(*) FROM {members} GROUP BY 1"))


def add_episodes(session: Session, source: int, numbers: Iterable[int]) -> None:
    session.name_ids("new_episodes", numbers)
    session.run("INSERT INTO imported_episodes SELECT id, ?, false FROM new_episodes", source)
