"""Changes, and the versions that they open and close."""

import time
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

import pyarrow as pa

from amem_desktop.vault.changes import Actor, Cause, Change, ChangeKind
from amem_desktop.vault.storage.session import Session, id_list
from amem_desktop.vault.timeline import Timeline

_COLUMNS = "seq, made_at, kind, actor, summary, note_id, cause_note_id, call_id, group_seq, reverts"


def version_tables(session: Session) -> list[str]:
    return [table for table in session.tables() if table.endswith("_versions")]


def head(session: Session) -> int:
    return int(session.value("SELECT coalesce(max(seq), 0) FROM changes"))


def record(session: Session, cause: Cause) -> Change:
    seq = head(session) + 1
    change = Change(seq, time.time(), replace(cause, group=cause.group or seq))
    session.run(
        f"INSERT INTO changes ({_COLUMNS}) VALUES ({', '.join('?' * 10)})",
        seq,
        change.at,
        *vars(change.cause).values(),
    )
    return change


def supersede(session: Session, table: str, versions: pa.Table, seq: int) -> None:
    """Make `versions` current from change `seq`, closing those that they replace."""
    if not versions.num_rows:
        return
    close(session, table, versions["id"].to_pylist(), seq)
    insert = f"INSERT INTO {table} BY NAME SELECT *, ? AS valid_from FROM incoming"
    session.run_with(versions, insert, seq)


def close(session: Session, table: str, ids: Iterable[int], seq: int) -> None:
    session.run(
        f"UPDATE {table} SET valid_to = ? WHERE valid_to IS NULL AND id IN {id_list(ids)}", seq
    )


def get(session: Session, seqs: Iterable[int]) -> dict[int, Change]:
    rows = session.rows(f"SELECT {_COLUMNS} FROM changes WHERE seq IN {id_list(seqs)}")
    return {row[0]: _change(row) for row in rows}


def recent(session: Session, limit: int, before: int | None) -> list[Change]:
    """Newest first, without drafting (which is part of an import) and erased changes."""
    rows = session.rows(
        f"SELECT {_COLUMNS} FROM changes WHERE kind != ? AND summary != '' AND seq < ? "
        "ORDER BY seq DESC LIMIT ?",
        ChangeKind.DRAFT.value,
        before or head(session) + 1,
        limit,
    )
    return [_change(row) for row in rows]


def by_user(session: Session) -> list[tuple[int, ChangeKind, str]]:
    """The number, kind and summary of each of the user's changes, oldest first."""
    rows = session.rows(
        "SELECT seq, kind, summary FROM changes WHERE actor = ? ORDER BY seq", Actor.USER.value
    )
    return [(seq, ChangeKind(kind), summary) for seq, kind, summary in rows]


def reverted(session: Session) -> set[int]:
    """The changes that were taken back by one that still stands."""
    taken_back: set[int] = set()
    for seq, reverts, group in session.rows(
        "SELECT seq, reverts, group_seq FROM changes WHERE reverts IS NOT NULL OR kind = ? "
        "ORDER BY seq DESC",
        ChangeKind.REVERT_GROUP.value,
    ):
        if seq not in taken_back:
            taken_back.update(
                [reverts] if reverts else (s for s in in_group(session, group) if s < seq)
            )
    return taken_back


def in_group(session: Session, group: int) -> list[int]:
    """The group's changes by the actor who began it, oldest first."""
    return session.column(
        "SELECT seq FROM changes WHERE group_seq = $1 "
        "AND actor = (SELECT actor FROM changes WHERE seq = $1) ORDER BY seq",
        group,
    )


def timeline(session: Session) -> Timeline:
    table = session.table(
        "SELECT seq, made_at FROM changes WHERE kind NOT IN ? ORDER BY seq",
        [ChangeKind.IMPORT.value, ChangeKind.EPISODES.value, ChangeKind.RENAME.value],
    )
    return Timeline(table["seq"].to_numpy(), table["made_at"].to_numpy())


def current_at(seq: int | None) -> str:
    """The SQL condition on a version for being current now, or after the change `seq`."""
    if seq is None:
        return "valid_to IS NULL"
    return f"valid_from <= {int(seq)} AND (valid_to IS NULL OR valid_to > {int(seq)})"


def _change(row: tuple[Any, ...]) -> Change:
    seq, made_at, kind, *cause = row
    return Change(seq, made_at, Cause(ChangeKind(kind), *cause))


def delete_versions_of(session: Session, kinds: Collection[ChangeKind]) -> None:
    """Delete what such changes wrote, and reopen what they closed. Only for a scratch copy."""
    seqs = session.column("SELECT seq FROM changes WHERE kind IN ?", [kind.value for kind in kinds])
    for table in ("note_versions", "link_versions"):
        session.run(f"DELETE FROM {table} WHERE valid_from IN {id_list(seqs)}")
        session.run(f"UPDATE {table} SET valid_to = NULL WHERE valid_to IN {id_list(seqs)}")


def group_of(session: Session, visit: str) -> int:
    """A new visit's group is the change that is about to be made."""
    if (group := session.value("SELECT group_seq FROM visits WHERE name = ?", visit)) is None:
        session.run("INSERT INTO visits VALUES (?, ?)", visit, group := head(session) + 1)
    return int(group)
