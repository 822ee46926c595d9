"""Reading facts, and which of them still hold."""

from collections.abc import Iterable

from amem_desktop.notes import note_store
from amem_desktop.notes.facts.records import Fact
from amem_desktop.notes.records import ASSISTANTS_OWN, NOTE_FACTS, Citation, Note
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
NOT_OF_AN_ARCHIVED_NOTE = (
    f"(section != '{NOTE_FACTS}' OR {SOURCE_TURN} IN (SELECT unnest(turn_ids) FROM live_notes))"
)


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
    query = (
        f"SELECT id FROM notes_and_facts WHERE {IS_FACT} AND {SOURCE_TURN} IN {id_list(turn_ids)}"
    )
    return get(session, session.column(query))


def holding(session: Session, ids: Iterable[int]) -> list[Note]:
    """Those of the notes that are facts and still hold."""
    query = (
        f"SELECT id FROM notes_and_facts WHERE id IN {id_list(ids)} AND {IS_FACT} "
        f"AND {STILL_HOLDS} AND {NOT_OF_AN_ARCHIVED_NOTE}"
    )
    return list(note_store.get(session, session.column(query)).values())


def sources_among(session: Session, turn_ids: Iterable[int]) -> set[Citation]:
    """What facts cite of these turns, archived facts included."""
    ids = session.column(
        f"SELECT id FROM note_versions WHERE valid_to IS NULL AND {IS_FACT} "
        f"AND {SOURCE_TURN} IN {id_list(turn_ids)}"
    )
    return {fact.citations[-1] for fact in note_store.get(session, ids).values()}


def cited_turns(session: Session, ids: Iterable[int]) -> dict[int, list[int]]:
    notes = note_store.get(session, ids).values()
    return {note.id: [each.turn_id for each in note.citations] for note in notes}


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
