"""Reading the items that a search finds: turns, and notes that have none."""

from collections.abc import Collection, Iterable

from amem_desktop.jobs.beside import beside
from amem_desktop.notes import note_store
from amem_desktop.notes.facts.fact_store import SOURCE_TURN
from amem_desktop.notes.indexes import item_keys
from amem_desktop.notes.records import ItemId, Note
from amem_desktop.search.reranking.records import SearchItem
from amem_desktop.sources import turn_store
from amem_desktop.sources.records import Turn
from amem_desktop.text.keys import document_key
from amem_desktop.vault.storage.session import Session, id_list
from amem_desktop.vault.vault import Vault

# A note is found as its first turn, or as itself if it has none.
KEY_OF_NOTE = f"coalesce({item_keys.sql_of_turn('turn_ids[1]')}, {item_keys.sql_of_note('id')})"
LIVE_KEYS = (
    f"(SELECT {item_keys.sql_of_turn('id')} FROM turn_versions WHERE valid_to IS NULL "
    f"UNION ALL SELECT {item_keys.sql_of_note('id')} FROM notes_and_facts WHERE len(turn_ids) = 0)"
)


def get(session: Session, items: Collection[ItemId]) -> dict[ItemId, SearchItem]:
    """Those that are still in the vault."""
    turn_ids = [item.turn_id for item in items if item.turn_id]
    typed = [item.note_id for item in items if item.note_id]
    main = {turn: notes[0] for turn, notes in note_store.of_turns(session, turn_ids).items()}
    notes = note_store.get(session, {*typed, *main.values()})
    found = [
        SearchItem(
            ItemId.of_note(n.id), n.content, n.speaker, n.time, "", None, n.id, n.section, n.title
        )
        for n in notes.values()
        if not (n.turn_ids or n.archived)
    ]
    for turn in turn_store.get(session, turn_store.live(session, turn_ids)).values():
        note = notes.get(main.get(turn.id, 0))
        text = _text_of(turn, note)
        title = note.given_title if note else ""
        about = turn.speaker, turn.time, turn.conversation, turn.source_id
        found.append(
            SearchItem(ItemId.of_turn(turn.id), text, *about, main.get(turn.id), title=title)
        )
    return {each.id: each for each in found}


def turns_and_notes(
    vault: Vault, items: Iterable[ItemId], note_ids: Iterable[int | None]
) -> tuple[dict[int, Turn], dict[int, Note]]:
    """Read at once, since each takes several milliseconds. Turns never change, so they need not be
    of the same moment."""

    def read_turns() -> dict[int, Turn]:
        with vault.read() as session:
            return turn_store.get(session, (item.turn_id for item in items if item.turn_id))

    turns = beside(read_turns)
    with vault.read() as session:
        notes = note_store.get(session, filter(None, note_ids))
    return turns(), notes


def versions(session: Session, items: Collection[ItemId]) -> dict[ItemId, int]:
    """A number that changes with the text. It is 0, and left out, for a turn as it was said."""
    # By the narrow columns first: reading every note's text would take far longer.
    rewritten = session.column(
        "SELECT id FROM notes_and_facts "
        "WHERE (len(turn_ids) = 0 OR list_contains(locked, 'content')) "
        f"AND {KEY_OF_NOTE} IN {id_list(item_keys.pack(items))}"
    )
    notes = note_store.get(session, rewritten).values() if rewritten else ()
    first_turns = [note.turn_ids[0] for note in notes if note.turn_ids]
    of_turns = note_store.of_turns(session, first_turns) if first_turns else {}
    return {
        note.found_as: document_key((note.content,))
        for note in notes
        if not note.turn_ids or of_turns[note.turn_ids[0]][0] == note.id
    }


def added_at(session: Session, item: ItemId) -> int:
    """The change that brought it into the vault."""
    query = f"SELECT min(valid_from) FROM {item.kind}_versions WHERE id = ?"
    return int(session.value(query, item.number))


def updates_of(session: Session, items: Collection[ItemId]) -> dict[ItemId, ItemId]:
    """For each that is out of date, the latest item that makes it so: by a replaced fact, or by a
    link between notes that are more than summaries."""
    keys, source = id_list(item_keys.pack(items)), item_keys.sql_of_turn(SOURCE_TURN)
    rows = session.rows(
        f"""WITH keyed AS (
            SELECT id, {KEY_OF_NOTE} AS key, epoch FROM live_notes
            WHERE NOT ({note_store.IS_SUMMARY})
        ), replacing AS (
            SELECT unnest(replaces) AS old_id, id, {source} AS key, epoch FROM notes_and_facts
            WHERE len(replaces) > 0
        ), pairs AS (
            SELECT old.key AS old_key, new.* FROM link_versions
            JOIN keyed old ON old.id = target JOIN keyed new ON new.id = source
            WHERE valid_to IS NULL AND NOT removed AND relation IN ('updates', 'contradicts')
                AND coalesce(new.epoch >= old.epoch, true)
            UNION ALL SELECT {source}, new.id, key, new.epoch
            FROM replacing new JOIN notes_and_facts old ON old.id = old_id
        )
        SELECT old_key, arg_max(key, (epoch, id)) FROM pairs
        WHERE old_key IN {keys} AND key != old_key GROUP BY 1"""
    )
    return {item_keys.unpack_one(old): item_keys.unpack_one(new) for old, new in rows}


def _text_of(turn: Turn, note: Note | None) -> str:
    """A note's text replaces its first turn's once the user has rewritten it, or merged others
    into it. Rewritten key sentences only add to that turn, since they may not quote it at all."""
    if note is None or note.turn_ids[0] != turn.id or "content" not in note.locked:
        return turn.text
    replaces_it = len(note.turn_ids) == 1 or turn.text in note.content
    return note.content if replaces_it else f"{note.content}\n{turn.text}"
