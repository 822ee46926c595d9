"""What guests have written, and what they may read."""

from collections import defaultdict
from collections.abc import Iterable

from amem_desktop.domain.graph import Ints
from amem_desktop.domain.guests import SourceShare, Visit
from amem_desktop.domain.history import GUEST
from amem_desktop.domain.workspace import ASSISTANTS_OWN
from amem_desktop.store import history
from amem_desktop.store.reversal import CITED
from amem_desktop.store.session import Session, id_list

_SHARED_TURNS = "SELECT id FROM turns JOIN shared USING (conversation_id) WHERE id <= last_turn_id"
_IS_SHARED = f"t.id IN ({_SHARED_TURNS})"
_OWN_SECTIONS = ", ".join(f"'{name}'" for name in ASSISTANTS_OWN)
# Any version counts: a merged or reworded note may keep words of a turn that it no longer names.
_HIDDEN_NOTES = f"""
    SELECT id FROM (SELECT id, unnest(turn_ids || {CITED}) AS turn_id FROM note_versions)
    WHERE turn_id NOT IN ({_SHARED_TURNS})
    UNION SELECT id FROM note_versions WHERE section IN ({_OWN_SECTIONS})"""
_VISIBLE_NOTES = f"FROM live_notes WHERE id NOT IN ({_HIDDEN_NOTES})"


def visible(session: Session, note_ids: Iterable[int]) -> set[int]:
    return set(session.column(f"SELECT id {_VISIBLE_NOTES} AND id IN {id_list(note_ids)}"))


def shared_turns(session: Session, turn_ids: Iterable[int]) -> set[int]:
    return set(session.column(f"{_SHARED_TURNS} AND id IN {id_list(turn_ids)}"))


def visible_keys(session: Session) -> Ints:
    """As in a search."""
    typed = f"SELECT -id {_VISIBLE_NOTES} AND len(turn_ids) = 0"
    return session.table(f"{_SHARED_TURNS} UNION ALL {typed}")["id"].to_numpy()


def latest(session: Session, count: int, before: int | None, tag: str | None) -> list[int]:
    return session.column(
        f"SELECT id {_VISIBLE_NOTES} AND ($1 IS NULL OR id < $1) AND ($2 IS NULL OR "
        "list_contains([lower(tag) FOR tag IN tags], lower($2::VARCHAR))) "
        "ORDER BY id DESC LIMIT $3",
        before,
        tag,
        count,
    )


def counts(session: Session) -> tuple[int, int]:
    """Of the notes that are visible, and the conversations that are not."""
    return (
        session.value(f"SELECT count(*) {_VISIBLE_NOTES}"),
        session.value(
            f"SELECT count(DISTINCT conversation_id) FROM live_turns t WHERE NOT {_IS_SHARED}"
        ),
    )


def evolved_from_hidden(session: Session) -> set[int]:
    """The notes whose description may hold something from a hidden one, at any remove."""
    evolved: dict[int, list[int]] = defaultdict(list)
    found: set[int] = set()
    for note_id, cause, is_hidden in session.rows(
        f"WITH hidden AS MATERIALIZED ({_HIDDEN_NOTES}) "
        "SELECT note_id, cause_note_id, cause_note_id IN (FROM hidden) FROM changes "
        "WHERE kind = 'evolve' AND note_id NOT IN (FROM hidden) "
        "UNION ALL SELECT note_id, id, false FROM changes JOIN note_versions ON valid_from = seq "
        "WHERE kind = 'merge'"
    ):
        evolved[cause].append(note_id)
        found.update([note_id] if is_hidden else ())
    waiting = list(found)
    while waiting:
        new = set(evolved[waiting.pop()]) - found
        found |= new
        waiting += new
    return found


def sources(session: Session) -> list[SourceShare]:
    rows = session.rows(
        f"SELECT source, count(DISTINCT c.id), count(DISTINCT c.id) FILTER ({_IS_SHARED}), "
        f"count(*), count(*) FILTER (NOT {_IS_SHARED}) FROM live_turns t "
        "JOIN conversations c ON c.id = conversation_id GROUP BY source ORDER BY 1"
    )
    return [SourceShare(*row) for row in rows]


def share(session: Session, source: str, *, shared: bool) -> None:
    its = "SELECT id FROM conversations WHERE source = ?"
    if shared:
        session.run(
            "INSERT OR REPLACE INTO shared SELECT conversation_id, max(id) FROM live_turns "
            f"WHERE conversation_id IN ({its}) GROUP BY 1",
            source,
        )
    else:
        session.run(f"DELETE FROM shared WHERE conversation_id IN ({its})", source)


def hide_all(session: Session) -> None:
    session.run("DELETE FROM shared")


def group_of(session: Session, visit: str) -> int:
    """A new visit's group is the change that is about to be made."""
    if (group := session.value("SELECT group_seq FROM visits WHERE name = ?", visit)) is None:
        session.run("INSERT INTO visits VALUES (?, ?)", visit, group := history.head(session) + 1)
    return int(group)


def visits(session: Session, count: int) -> list[Visit]:
    rows = session.rows(
        "SELECT group_seq, any_value(actor), count(*), min(made_at), max(made_at), list(seq) "
        "FROM changes WHERE starts_with(actor, ?) GROUP BY group_seq ORDER BY 5 DESC LIMIT ?",
        GUEST,
        count,
    )
    reverted = history.reverted(session)
    return [
        Visit(group, actor.removeprefix(GUEST), changes, first, last, reverted.issuperset(seqs))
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


def made_by(session: Session, request: str) -> int | None:
    made: int | None = session.value("SELECT made FROM requests WHERE name = ?", request)
    return made


def remember(session: Session, request: str, made: int) -> None:
    session.run("INSERT INTO requests VALUES (?, ?)", request, made)


def item_notes(session: Session, key: str) -> list[int]:
    """Newest first. There are several only if the user has restored an older one."""
    return session.column("SELECT id FROM live_notes WHERE item_key = ? ORDER BY id DESC", key)


def items(session: Session, key_start: str) -> list[str]:
    """A namespace keeps the place of its first item ever."""
    return session.column(
        "SELECT item FROM (SELECT *, min(id) OVER (PARTITION BY json_extract(item_key, '$[0]')) AS "
        "place FROM note_versions WHERE item_key != '' AND starts_with(item_key, ?)) "
        "WHERE valid_to IS NULL AND NOT archived "
        "QUALIFY id = max(id) OVER (PARTITION BY item_key) ORDER BY place, id",
        key_start,
    )
