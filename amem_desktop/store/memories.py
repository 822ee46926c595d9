"""Turns and typed notes by their search keys."""

from collections.abc import Collection

from amem_desktop.domain.notes import note_title
from amem_desktop.domain.ports import document_key
from amem_desktop.domain.relevance import Memory
from amem_desktop.store.session import Session, id_list

_KEY = "coalesce(turn_ids[1], -id)"
# A note speaks for its turn once the user has rewritten it. A merged note has several turns.
_HAS_OWN_TEXT = "(len(turn_ids) = 0 OR (len(turn_ids) = 1 AND list_contains(locked, 'content')))"
LIVE_KEYS = (
    "(SELECT id FROM turn_versions WHERE valid_to IS NULL "
    "UNION ALL SELECT -id FROM live_notes WHERE len(turn_ids) = 0)"
)


def get(session: Session, keys: Collection[int]) -> dict[int, Memory]:
    """Those that are still in the vault."""
    wanted = id_list(keys)
    notes = {
        row[0]: row[1:]
        for row in session.rows(
            "FROM (SELECT unnest(if(len(turn_ids) = 0, [-id], turn_ids)) AS key, id, keywords, "
            f"if({_HAS_OWN_TEXT}, content, NULL), speaker, time FROM live_notes) "
            f"WHERE key IN {wanted}"
        )
    }
    found = {
        key: Memory(key, text, speaker, time, "", None, note_id, note_title(tuple(keywords), text))
        for key, (note_id, keywords, text, speaker, time) in notes.items()
        if key < 0
    }
    for key, text, speaker, time, conversation, source_id in session.rows(
        "SELECT t.id, text, speaker, time, title, source_id FROM live_turns t "
        f"JOIN conversations c ON c.id = conversation_id WHERE t.id IN {wanted}"
    ):
        note_id, keywords, rewritten, *_ = notes.get(key, (None, (), None))
        title = note_title(tuple(keywords), text := rewritten or text)
        found[key] = Memory(key, text, speaker, time, conversation, source_id, note_id, title)
    return found


def versions(session: Session, keys: Collection[int]) -> dict[int, int]:
    """A number that changes with the text. It is 0, and left out, for a turn as it was said."""
    wanted = f"AND {_KEY} IN {id_list(keys)}"
    rows = session.rows(f"SELECT {_KEY}, content FROM live_notes WHERE {_HAS_OWN_TEXT} {wanted}")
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
