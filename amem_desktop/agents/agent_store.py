"""What agents have written."""

from collections.abc import Iterable

from amem_desktop.agents.records import Visit
from amem_desktop.vault import history
from amem_desktop.vault.changes import AGENT_PREFIX
from amem_desktop.vault.storage.session import Session, id_list


def visits(session: Session, count: int) -> list[Visit]:
    rows = session.rows(
        "SELECT group_seq, any_value(actor), count(*), min(made_at), max(made_at), list(seq) "
        "FROM changes WHERE starts_with(actor, ?) GROUP BY group_seq ORDER BY 5 DESC LIMIT ?",
        AGENT_PREFIX,
        count,
    )
    reverted = history.reverted(session)
    return [
        Visit(
            group, actor.removeprefix(AGENT_PREFIX), changes, first, last, reverted.issuperset(seqs)
        )
        for group, actor, changes, first, last, seqs in rows
    ]


def made_in(session: Session, table: str, seqs: list[int]) -> list[int]:
    """The ids whose first version one of these changes wrote."""
    return session.column(
        f"SELECT id FROM {table} GROUP BY id HAVING min(valid_from) IN {id_list(seqs)}"
    )


def evolutions_by(session: Session, note_ids: Iterable[int]) -> list[int]:
    return session.column(
        f"SELECT seq FROM changes WHERE kind = 'evolve' AND cause_note_id IN {id_list(note_ids)}"
    )


def note_saying(session: Session, author: str, content: str) -> int | None:
    found: int | None = session.value(
        "SELECT max(id) FROM live_notes WHERE len(turn_ids) = 0 AND section = '' "
        "AND item_key = '' AND speaker = ? AND content = ?",
        author,
        content,
    )
    return found


def item_notes(session: Session, key: str) -> list[int]:
    """Newest first. There are several only if the user has restored an older one."""
    return session.column("SELECT id FROM live_notes WHERE item_key = ? ORDER BY id DESC", key)


def items(session: Session, key_start: str) -> list[str]:
    """The stored items, with the namespaces in the order in which they were first written."""
    return session.column(
        "SELECT item FROM (SELECT *, min(id) OVER (PARTITION BY json_extract(item_key, '$[0]')) AS "
        "place FROM note_versions WHERE item_key != '' AND starts_with(item_key, ?)) "
        "WHERE valid_to IS NULL AND NOT archived "
        "QUALIFY id = max(id) OVER (PARTITION BY item_key) ORDER BY place, id",
        key_start,
    )
