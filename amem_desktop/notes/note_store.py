"""Notes and their versions."""

from collections.abc import Collection, Iterable, Sequence
from typing import TypeAlias

import pyarrow as pa

from amem_desktop.arrays import Ints
from amem_desktop.jobs.kinds import JobKind
from amem_desktop.notes.note_rows import COLUMNS, as_note, as_table
from amem_desktop.notes.records import PAGES, Note
from amem_desktop.vault import history, job_queue
from amem_desktop.vault.storage.session import Session, id_list, id_table

Version: TypeAlias = tuple[Note, int, int | None]  # with the changes that opened and closed it
CURRENT_NOTES = "(SELECT id FROM note_versions WHERE valid_to IS NULL)"  # archived ones too
# An untouched draft says nothing that its turns do not.
HAS_OWN_TEXT = "(context != '' OR len(tags) + len(locked) > 0 OR len(turn_ids) = 0)"
# SQL for Note.is_summary and Note.order.
IS_SUMMARY = "len(turn_ids) > 1 AND NOT list_contains(locked, 'content')"
ORDER = "coalesce(epoch, 0), coalesce(turn_ids[1], id)"


def next_id(session: Session) -> int:
    retired = "(SELECT value::BIGINT FROM meta WHERE key = 'last_note_id')"
    return int(session.value(f"SELECT greatest(max(id), {retired}, 0) + 1 FROM note_versions"))


def retire_ids(session: Session) -> None:
    """An agent may hold the id of a note that is erased, so no other gets it."""
    session.run("INSERT OR REPLACE INTO meta VALUES ('last_note_id', ?)", next_id(session) - 1)


def put(session: Session, notes: Sequence[Note], seq: int) -> None:
    history.supersede(session, "note_versions", as_table(notes), seq)


def replace_histories(session: Session, new: Sequence[Version]) -> None:
    """These become the only versions of their notes."""
    table = as_table([note for note, _, _ in new])
    for place, name in enumerate(("valid_from", "valid_to"), 1):
        table = table.append_column(name, pa.array([each[place] for each in new], pa.int64()))
    session.run_with(table, "DELETE FROM note_versions WHERE id IN (SELECT id FROM incoming)")
    session.run_with(table, "INSERT INTO note_versions BY NAME FROM incoming")


def get(session: Session, ids: Iterable[int]) -> dict[int, Note]:
    """The current versions, archived or not."""
    if not (wanted := list(ids)):
        return {}
    # DuckDB filters while it scans for one id or a join; for a list it decodes whole blocks first.
    among = id_table(wanted) if len(wanted) > 1 else id_list(wanted)
    rows = session.rows(
        f"SELECT {COLUMNS} FROM note_versions WHERE valid_to IS NULL AND id IN {among} ORDER BY id"
    )
    return {row[0]: as_note(row) for row in rows}


def versions(session: Session, ids: Iterable[int]) -> list[Version]:
    """Every version of the notes, newest first."""
    rows = session.rows(
        f"SELECT {COLUMNS}, valid_from, valid_to FROM note_versions "
        f"WHERE id IN {id_list(ids)} ORDER BY valid_from DESC"
    )
    return [(as_note(row[:-2]), row[-2], row[-1]) for row in rows]


def changed_by(session: Session, seq: int) -> list[tuple[Note, Note]]:
    """Each note that the change rewrote, before and after. Not those that it made or removed."""
    rewritten = session.column(
        "SELECT id FROM note_versions WHERE valid_from = $1 "
        "INTERSECT SELECT id FROM note_versions WHERE valid_to = $1",
        seq,
    )
    select = f"SELECT {COLUMNS} FROM note_versions WHERE id IN {id_list(rewritten)}"
    before, after = (
        map(as_note, session.rows(f"{select} AND {end} = ? ORDER BY id", seq))
        for end in ("valid_to", "valid_from")
    )
    return list(zip(before, after, strict=True))


def live(session: Session, ids: Iterable[int]) -> set[int]:
    return set(session.column(f"SELECT id FROM live_notes WHERE id IN {id_list(ids)}"))


def live_ids(session: Session) -> list[int]:
    return session.column(f"SELECT id FROM live_notes ORDER BY {ORDER}")


def archived(session: Session) -> list[int]:
    return session.column(
        "SELECT id FROM note_versions WHERE valid_to IS NULL AND archived AND section != ? "
        "ORDER BY valid_from DESC, id",
        PAGES,
    )


def of_turns(session: Session, turn_ids: Iterable[int]) -> dict[int, tuple[int, ...]]:
    """The live notes of each turn that has any. The first is its main note, which a search hit
    names: the one with the fewest other turns, and of those the oldest."""
    rows = session.rows(
        "FROM (SELECT unnest(turn_ids) AS turn_id, len(turn_ids), id FROM live_notes) "
        f"WHERE turn_id IN {id_list(turn_ids)}"
    )
    found: dict[int, tuple[int, ...]] = {}
    for turn_id, _, note_id in sorted(rows):
        found[turn_id] = (*found.get(turn_id, ()), note_id)
    return found


def changed_since(session: Session, seq: int) -> Ints:
    query = "SELECT id FROM note_versions WHERE valid_from > $1 OR valid_to > $1"
    return session.table(query, seq)["id"].to_numpy()


def counts(session: Session) -> tuple[int, int]:
    """Of the live notes, and of those that are refined."""
    [(total, refined)] = session.rows(
        "SELECT count(*), count(*) FILTER (state = 'refined') FROM live_notes"
    )
    return total, refined


def pending(session: Session) -> int:
    """The turns to embed, and the drafts to refine."""
    total, refined = counts(session)
    return (
        job_queue.count(session, JobKind.DRAFT, JobKind.VECTOR, JobKind.PASSAGES) + total - refined
    )


def next_to_refine(session: Session, skipping: Collection[int], *, queued_only: bool) -> list[int]:
    """Queued notes by priority, then other drafts, then failures; each in the order said,
    because a later note is what evolves an earlier one."""
    wanted = "job.subject IS NOT NULL AND failure IS NULL"
    if not queued_only:
        wanted = "(job.subject IS NOT NULL OR state = 'draft')"
    return session.column(
        "SELECT id FROM live_notes LEFT JOIN (SELECT * FROM jobs WHERE kind = 'refine') job "
        f"ON job.subject = id WHERE {wanted} AND id NOT IN {id_list([0, *skipping])} "
        f"ORDER BY failure IS NOT NULL, priority DESC NULLS LAST, {ORDER} LIMIT 1"
    )
