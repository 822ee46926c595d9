"""The turns, notes and other records that the user has chosen, in the vault and in its backups."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from amem_desktop.erasure.erased_words import holds, phrase_pattern
from amem_desktop.erasure.records import SHORTEST_PHRASE, Erasure, Speaker
from amem_desktop.errors import InvalidRequestError
from amem_desktop.notes import note_store
from amem_desktop.notes.undo.reversal import MERGES
from amem_desktop.text.strings import clean_text
from amem_desktop.vault.changes import AGENT_PREFIX
from amem_desktop.vault.record_kinds import RecordKind
from amem_desktop.vault.storage.session import Session, id_list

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
    records: Mapping[RecordKind, set[int]]
    speakers: tuple[str, ...]
    phrases: tuple[str, ...]


@dataclass(frozen=True)
class Traces:
    """The seeds as hashes. After a restore, a backup may use the same ids for other rows."""

    turn_marks: list[int]
    note_marks: list[int]
    record_marks: Mapping[RecordKind, list[int]]
    speakers: tuple[str, ...]
    phrases: tuple[str, ...]


def speakers(session: Session) -> list[Speaker]:
    rows = session.rows(
        "SELECT speaker, count(*) FILTER (is_turn), count(*) FILTER (NOT is_turn) FROM ("
        "SELECT speaker, id, true AS is_turn FROM turns "
        "UNION SELECT speaker, id, false FROM note_versions"
        ") WHERE speaker != '' GROUP BY 1 ORDER BY 2 DESC, 1"
    )
    return [Speaker(*row) for row in rows]


def kind_called(kinds: Sequence[RecordKind], noun: str) -> RecordKind:
    for kind in kinds:
        if kind.noun == noun:
            return kind
    raise InvalidRequestError(f"There is no {noun} in this vault.")


def seeds(session: Session, kinds: Sequence[RecordKind], erasure: Erasure) -> Seeds:
    _require_known(session, kinds, erasure)
    chosen = _with_merged_parts(session, set(erasure.note_ids))
    latest = {note.id: note for note, *_ in reversed(note_store.versions(session, chosen))}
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
    records = {
        kind: kind.with_copies(session, [i for noun, i in erasure.records if noun == kind.noun])
        for kind in kinds
    }
    phrases = tuple(clean_text(phrase).strip() for phrase in erasure.phrases)
    return _with_named(session, turn_ids, chosen, records, erasure.speakers, phrases)


def traces(session: Session, found: Seeds) -> Traces:
    return Traces(
        _marks(session, _TURN_MARKS, found.turns),
        _marks(session, _NOTE_MARKS, found.notes),
        {kind: _marks(session, _marks_of(kind), ids) for kind, ids in found.records.items()},
        found.speakers,
        found.phrases,
    )


def traced(session: Session, wanted: Traces) -> Seeds:
    return _with_named(
        session,
        _ids(session, _TURN_MARKS, wanted.turn_marks),
        _ids(session, _NOTE_MARKS, wanted.note_marks),
        {kind: _ids(session, _marks_of(kind), its) for kind, its in wanted.record_marks.items()},
        wanted.speakers,
        wanted.phrases,
    )


def _marks_of(kind: RecordKind) -> str:
    return f"(SELECT id, (hash({kind.identity}) >> 1)::BIGINT AS mark FROM {kind.table})"


def _marks(session: Session, of: str, ids: Iterable[int]) -> list[int]:
    session.name_ids("chosen", ids)
    return session.column(f"SELECT mark FROM {of} WHERE id IN (FROM chosen)")


def _ids(session: Session, of: str, marks: list[int]) -> set[int]:
    session.name_ids("chosen", marks)
    return set(session.column(f"SELECT id FROM {of} WHERE mark IN (FROM chosen)"))


def _with_named(
    session: Session,
    turn_ids: set[int],
    note_ids: set[int],
    records: Mapping[RecordKind, set[int]],
    names: tuple[str, ...],
    phrases: tuple[str, ...],
) -> Seeds:
    for name in names:
        turn_ids.update(session.column("SELECT id FROM turns WHERE speaker = ?", name))
        note_ids.update(
            session.column(
                "SELECT id FROM note_versions GROUP BY id HAVING arg_min(speaker, valid_from) = ?",
                name,
            )
        )
        for kind, ids in records.items():
            ids.update(
                session.column(
                    f"SELECT id FROM {kind.versions} JOIN changes ON seq = valid_from GROUP BY id "
                    "HAVING arg_min(actor, seq) = ?",
                    AGENT_PREFIX + name,
                )
            )
    for phrase in phrases:
        # Only an ordinary note can be edited. Anything else goes whole.
        for ids, rows, columns in (
            (turn_ids, "turns WHERE", "speaker, text"),
            (turn_ids, "(SELECT turn_id AS id, name FROM attachments) WHERE", "name"),
            (note_ids, "note_versions WHERE item != '' AND", "item_key, item, content"),
            *((ids, f"{kind.table} WHERE", kind.text) for kind, ids in records.items()),
        ):
            ids.update(
                session.column(f"SELECT id FROM {rows} {holds(columns)}", phrase_pattern(phrase))
            )
    turn_ids |= _with_their_files(session, turn_ids)
    for kind, ids in records.items():
        ids |= kind.made_from(session, turn_ids)
    return Seeds(frozenset(turn_ids), frozenset(note_ids), records, names, phrases)


def _with_their_files(session: Session, turn_ids: set[int]) -> set[int]:
    """A turn, its files and what was read from them go together."""
    read = session.rows("SELECT id, read_from FROM turns WHERE read_from NOT NULL")
    carriers = {carrier for turn_id, carrier in read if {turn_id, carrier} & turn_ids}
    return carriers | {turn_id for turn_id, carrier in read if carrier in carriers}


def _with_merged_parts(session: Session, note_ids: set[int]) -> set[int]:
    for heir, part in session.rows(
        f"SELECT heir, part FROM {MERGES} WHERE part NOT IN (SELECT id FROM live_notes) "
        "ORDER BY seq DESC"
    ):
        if heir in note_ids:
            note_ids.add(part)
    return note_ids


def _require_known(session: Session, kinds: Sequence[RecordKind], erasure: Erasure) -> None:
    if erasure == Erasure():
        raise InvalidRequestError(
            "Choose a conversation, a speaker, a note or other text to erase."
        )
    if any(len(phrase.strip().encode()) < SHORTEST_PHRASE for phrase in erasure.phrases):
        raise InvalidRequestError(f"Give at least {SHORTEST_PHRASE} letters of the text to erase.")
    for noun, table, ids in (
        ("conversation", "conversations", erasure.conversation_ids),
        ("note", "note_versions", erasure.note_ids),
        *((noun, kind_called(kinds, noun).table, (i,)) for noun, i in erasure.records),
    ):
        known = session.column(f"SELECT id FROM {table} WHERE id IN {id_list(ids)}")
        if missing := set(ids) - set(known):
            raise InvalidRequestError(f"There is no {noun} {min(missing)} in this vault.")
    names = {each.name for each in speakers(session)} if erasure.speakers else set()
    if unknown := set(erasure.speakers) - names:
        raise InvalidRequestError(f"Nobody in this vault is called “{min(unknown)}”.")
