"""Reading facts, and which of them still hold."""

from collections.abc import Iterable

from amem_desktop.notes import note_store
from amem_desktop.notes.facts.records import Fact
from amem_desktop.notes.records import ASSISTANTS_OWN, Note
from amem_desktop.vault.storage.session import Session, id_list

IS_FACT = f"(citations IS NOT NULL AND section NOT IN {ASSISTANTS_OWN})"
# The last, since a fact that replaced another may still cite the old turn for its subject.
SOURCE_TURN = "(citations ->> '$[#-1].turn_id')::BIGINT"
# An archived fact still counts: dropping the new budget does not bring the old one back.
REPLACEMENTS = """(
    SELECT old_id, arg_min(id, (coalesce(epoch, 0), id)) AS new_id,
        arg_min(time, (coalesce(epoch, 0), id)) AS new_time
    FROM (SELECT unnest(replaces) AS old_id, id, epoch, time FROM note_versions
          WHERE valid_to IS NULL AND len(replaces) > 0)
    GROUP BY old_id)"""
STILL_HOLDS = f"(retired_at IS NULL AND id NOT IN (SELECT old_id FROM {REPLACEMENTS}))"


def get(session: Session, ids: Iterable[int]) -> list[Fact]:
    """In the order said."""
    notes = [note for note in note_store.get(session, ids).values() if note.citations]
    if not notes:
        return []
    rows = session.rows(f"FROM {REPLACEMENTS} WHERE old_id IN {id_list(n.id for n in notes)}")
    later = {old_id: replacement for old_id, *replacement in rows}
    notes.sort(key=lambda note: note.order)
    return [_as_fact(note, *later.get(note.id, ())) for note in notes]


def citing(session: Session, turn_ids: Iterable[int]) -> list[Fact]:
    """A note's facts are those whose source is one of its turns."""
    query = f"SELECT id FROM live_notes WHERE {IS_FACT} AND {SOURCE_TURN} IN {id_list(turn_ids)}"
    return get(session, session.column(query))


def replacing(session: Session, fact_id: int) -> list[Note]:
    ids = session.column(
        "SELECT id FROM note_versions WHERE valid_to IS NULL AND list_contains(replaces, ?)",
        fact_id,
    )
    return list(note_store.get(session, ids).values())


def _as_fact(note: Note, replaced_by: int | None = None, replaced_at: str | None = None) -> Fact:
    return Fact(
        note.id,
        note.subject or note.speaker,
        note.content,
        note.citations[-1],
        note.time,
        replaced_at or note.retired_at,
        replaced_by,
        is_current=not (replaced_by or note.retired_at),
    )
