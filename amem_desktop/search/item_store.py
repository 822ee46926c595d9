"""Turns and typed notes by their search keys."""

from collections.abc import Collection

from amem_desktop.notes import note_store
from amem_desktop.search.reranking.records import SearchItem
from amem_desktop.sources import turn_store
from amem_desktop.text.keys import document_key
from amem_desktop.vault.storage.session import Session, id_list

_KEY = "coalesce(turn_ids[1], -id)"
# A note speaks for its first turn once the user has rewritten it, or merged others into it.
_HAS_OWN_TEXT = "(len(turn_ids) = 0 OR list_contains(locked, 'content'))"
LIVE_KEYS = (
    "(SELECT id FROM turn_versions WHERE valid_to IS NULL "
    "UNION ALL SELECT -id FROM live_notes WHERE len(turn_ids) = 0)"
)


def get(session: Session, keys: Collection[int]) -> dict[int, SearchItem]:
    """Those that are still in the vault."""
    wanted = id_list(keys)
    # By the narrow columns first: reading every note's text would take far longer.
    note_ids = dict(
        session.rows(
            "FROM (SELECT unnest(if(len(turn_ids) = 0, [-id], turn_ids)) AS key, id "
            f"FROM live_notes) WHERE key IN {wanted}"
        )
    )
    found_notes = note_store.get(session, note_ids.values())
    found = {
        -n.id: SearchItem(-n.id, n.content, n.speaker, n.time, "", None, n.id, n.section)
        for n in found_notes.values()
        if not n.turn_ids
    }
    for key, turn in turn_store.get(session, turn_store.live(session, keys)).items():
        note = found_notes.get(note_ids.get(key, 0))
        is_rewritten = note and note.turn_ids[0] == key and "content" in note.locked
        text = note.content if note and is_rewritten else turn.text
        about = turn.speaker, turn.time, turn.conversation, turn.source_id
        found[key] = SearchItem(key, text, *about, note.id if note else None)
    return found


def versions(session: Session, keys: Collection[int]) -> dict[int, int]:
    """A number that changes with the text. It is 0, and left out, for a turn as it was said."""
    own = session.column(
        f"SELECT id FROM live_notes WHERE {_HAS_OWN_TEXT} AND {_KEY} IN {id_list(keys)}"
    )
    rows = session.rows(f"SELECT {_KEY}, content FROM live_notes WHERE id IN {id_list(own)}")
    return {key: document_key((content,)) for key, content in rows}


def added_at(session: Session, key: int) -> int:
    """The change that brought it into the vault."""
    table = "turn_versions" if key > 0 else "note_versions"
    return int(session.value(f"SELECT min(valid_from) FROM {table} WHERE id = ?", abs(key)))


def updates_of(session: Session, keys: Collection[int]) -> dict[int, int]:
    """For each that a link says is updated or contradicted, the key of the latest that does so."""
    return dict(
        session.rows(
            f"WITH keyed AS (SELECT id, {_KEY} AS key, epoch FROM live_notes) "
            "SELECT old.key, arg_max(new.key, (new.epoch, new.id)) FROM link_versions "
            "JOIN keyed old ON old.id = target JOIN keyed new ON new.id = source "
            "WHERE valid_to IS NULL AND NOT removed AND relation IN ('updates', 'contradicts') "
            f"AND old.key IN {id_list(keys)} AND coalesce(new.epoch >= old.epoch, true) GROUP BY 1"
        )
    )
