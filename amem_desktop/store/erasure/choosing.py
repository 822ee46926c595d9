"""The turns and notes that the user has chosen, in the vault and in its backups."""

from dataclasses import dataclass

from amem_desktop.domain.erasure import Erasure, Speaker, StoredConversation
from amem_desktop.domain.errors import InvalidRequestError
from amem_desktop.store import notes
from amem_desktop.store.session import Session, id_list

MERGES = """(
    SELECT seq, note_id AS heir, id AS part FROM changes JOIN note_versions ON valid_from = seq
    WHERE kind IN ('merge', 'workspace') AND id != note_id)"""
_TURN_MARKS = """(
    SELECT t.id, (hash(c.key, source_id, text_key, speaker, time) >> 1)::BIGINT AS mark
    FROM turns t JOIN conversations c ON c.id = conversation_id)"""
_NOTE_MARKS = """(
    SELECT id, (hash(id, min(made_at)) >> 1)::BIGINT AS mark
    FROM note_versions JOIN changes ON seq = valid_from GROUP BY id)"""


@dataclass(frozen=True)
class Seeds:
    turns: frozenset[int]
    notes: frozenset[int]
    speakers: tuple[str, ...]


@dataclass(frozen=True)
class Traces:
    """Seeds without their ids, which a history that branched at a restore gives to others."""

    turn_marks: list[int]
    note_marks: list[int]
    speakers: tuple[str, ...]


def conversations(session: Session) -> list[StoredConversation]:
    rows = session.rows(
        "SELECT c.id, any_value(title), any_value(source), count(*), "
        "NOT bool_or(t.id IN (SELECT id FROM live_turns)) "
        "FROM conversations c JOIN turns t ON conversation_id = c.id GROUP BY 1 ORDER BY 1 DESC"
    )
    return [StoredConversation(*row) for row in rows]


def speakers(session: Session) -> list[Speaker]:
    rows = session.rows(
        "SELECT speaker, count(*) FILTER (is_turn), count(*) FILTER (NOT is_turn) FROM ("
        "SELECT speaker, id, true AS is_turn FROM turns "
        "UNION SELECT speaker, id, false FROM note_versions"
        ") WHERE speaker != '' GROUP BY 1 ORDER BY 2 DESC, 1"
    )
    return [Speaker(*row) for row in rows]


def seeds(session: Session, erasure: Erasure) -> Seeds:
    _require_known(session, erasure)
    chosen = _with_merged_parts(session, set(erasure.note_ids))
    latest = {note.id: note for note, *_ in reversed(notes.versions(session, chosen))}
    turn_ids = {turn for note in latest.values() for turn in note.turn_ids}
    turn_ids.update(
        session.column(
            f"SELECT id FROM turns WHERE conversation_id IN {id_list(erasure.conversation_ids)}"
        )
    )
    session.name_ids("chosen", turn_ids)
    turn_ids.update(  # an import that was undone and made again left a copy
        session.column(
            f"WITH marks AS MATERIALIZED {_TURN_MARKS} SELECT id FROM marks "
            "WHERE mark IN (SELECT mark FROM marks WHERE id IN (FROM chosen)) "
            "AND id NOT IN (SELECT id FROM live_turns)"
        )
    )
    return _with_speakers(session, turn_ids, chosen, erasure.speakers)


def traces(session: Session, found: Seeds) -> Traces:
    def marks(of: str, ids: frozenset[int]) -> list[int]:
        session.name_ids("chosen", ids)
        return session.column(f"SELECT mark FROM {of} WHERE id IN (FROM chosen)")

    return Traces(marks(_TURN_MARKS, found.turns), marks(_NOTE_MARKS, found.notes), found.speakers)


def traced(session: Session, wanted: Traces) -> Seeds:
    def ids(of: str, marks: list[int]) -> set[int]:
        session.name_ids("chosen", marks)
        return set(session.column(f"SELECT id FROM {of} WHERE mark IN (FROM chosen)"))

    found = ids(_TURN_MARKS, wanted.turn_marks), ids(_NOTE_MARKS, wanted.note_marks)
    return _with_speakers(session, *found, wanted.speakers)


def _with_speakers(
    session: Session, turn_ids: set[int], note_ids: set[int], names: tuple[str, ...]
) -> Seeds:
    for name in names:
        turn_ids.update(session.column("SELECT id FROM turns WHERE speaker = ?", name))
        note_ids.update(
            session.column(
                "SELECT id FROM note_versions GROUP BY id HAVING arg_min(speaker, valid_from) = ?",
                name,
            )
        )
    return Seeds(frozenset(turn_ids), frozenset(note_ids), names)


def _with_merged_parts(session: Session, note_ids: set[int]) -> set[int]:
    for heir, part in session.rows(
        f"SELECT heir, part FROM {MERGES} WHERE part NOT IN (SELECT id FROM live_notes) "
        "ORDER BY seq DESC"
    ):
        if heir in note_ids:
            note_ids.add(part)
    return note_ids


def _require_known(session: Session, erasure: Erasure) -> None:
    if erasure == Erasure():
        raise InvalidRequestError("Choose a conversation, a speaker or a note to erase.")
    for noun, table, ids in (
        ("conversation", "conversations", erasure.conversation_ids),
        ("note", "note_versions", erasure.note_ids),
    ):
        known = session.column(f"SELECT id FROM {table} WHERE id IN {id_list(ids)}")
        if missing := set(ids) - set(known):
            raise InvalidRequestError(f"There is no {noun} {min(missing)} in this vault.")
    names = {each.name for each in speakers(session)} if erasure.speakers else set()
    if unknown := set(erasure.speakers) - names:
        raise InvalidRequestError(f"Nobody in this vault is called “{min(unknown)}”.")
