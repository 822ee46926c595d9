"""What the user has shared with agents, and what they can see as a result."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from amem_desktop.agents.records import AgentStatus, ConversationShare, SourceShare
from amem_desktop.arrays import Ints
from amem_desktop.notes.facts.fact_store import STILL_HOLDS
from amem_desktop.notes.indexes import item_keys
from amem_desktop.notes.records import ASSISTANTS_OWN
from amem_desktop.notes.undo.reversal import CITED, MERGES
from amem_desktop.sources import source_store, turn_store
from amem_desktop.vault.record_kinds import RecordKind
from amem_desktop.vault.storage.session import Session, id_list

_AHEAD = "shared "  # before the account of a watched folder that is shared as it grows
_SHARED_TURNS = "SELECT id FROM turns JOIN shared USING (conversation_id) WHERE id <= last_turn_id"
_IS_SHARED = f"t.id IN ({_SHARED_TURNS})"
_ARCHIVED = "FROM note_versions WHERE valid_to IS NULL AND archived"
# A merge archives its parts too, but their turns go on in a live note.
_ARCHIVED_TURNS = (
    f"SELECT unnest(turn_ids) AS id {_ARCHIVED} EXCEPT SELECT unnest(turn_ids) FROM live_notes"
)
_VISIBLE_TURNS = f"{_SHARED_TURNS} AND id NOT IN ({_ARCHIVED_TURNS})"
# A title is often made from the first turn, so it is hidden with that.
_TITLES = f"""(
    SELECT id, if(opening IN ({_VISIBLE_TURNS}), title, '') AS title FROM titled_conversations
    JOIN (SELECT conversation_id AS id, min(id) AS opening FROM live_turns GROUP BY 1)
        USING (id))"""
_OWN_SECTIONS = ", ".join(f"'{name}'" for name in ASSISTANTS_OWN)
# Any version counts: a merged or reworded note may keep words of a turn that it no longer names.
_HIDDEN_NOTES = f"""
    SELECT id FROM (SELECT id, unnest(turn_ids || {CITED}) AS turn_id FROM note_versions)
    WHERE turn_id NOT IN ({_VISIBLE_TURNS})
    UNION SELECT id FROM note_versions WHERE section IN ({_OWN_SECTIONS})
    UNION SELECT id {_ARCHIVED} AND id NOT IN (SELECT part FROM {MERGES})"""
_IS_VISIBLE = f"id NOT IN ({_HIDDEN_NOTES}) AND {STILL_HOLDS}"
_VISIBLE_NOTES = f"FROM live_notes WHERE {_IS_VISIBLE}"


def visible_notes(session: Session, note_ids: Iterable[int]) -> set[int]:
    """Facts too."""
    query = f"SELECT id FROM notes_and_facts WHERE {_IS_VISIBLE} AND id IN {id_list(note_ids)}"
    return set(session.column(query))


def all_visible_notes(session: Session) -> Ints:
    """Facts too."""
    return session.table(f"SELECT id FROM notes_and_facts WHERE {_IS_VISIBLE}")["id"].to_numpy()


def visible_turns(session: Session, turn_ids: Iterable[int]) -> set[int]:
    return set(session.column(f"{_VISIBLE_TURNS} AND id IN {id_list(turn_ids)}"))


def origins(session: Session, turn_ids: Iterable[int]) -> dict[int, tuple[int, str]]:
    """The number and the title of each turn's conversation."""
    rows = session.rows(
        f"SELECT t.id, c.id, title FROM turns t JOIN {_TITLES} c ON c.id = conversation_id "
        f"WHERE t.id IN {id_list(turn_ids)}"
    )
    return {turn_id: (number, title) for turn_id, number, title in rows}


def visible_conversations(session: Session) -> list[dict[str, Any]]:
    """The latest first, each as far as it is shared."""
    return list(
        session.table(
            "SELECT c.id AS number, any_value(title) AS title, count(*) AS turns, "
            "list_sort(list(DISTINCT speaker)) AS people, arg_min(time, epoch) AS first_time, "
            f"arg_max(time, epoch) AS last_time FROM live_turns t JOIN {_TITLES} c "
            f"ON c.id = conversation_id WHERE t.id IN ({_VISIBLE_TURNS}) "
            "GROUP BY c.id ORDER BY max(epoch) DESC NULLS LAST, c.id DESC"
        ).to_pylist()
    )


def visible_in_order(session: Session, conversation_id: int) -> dict[str, int]:
    """The ids of its turns, by the ids that their file gave them."""
    return dict(
        session.rows(
            f"SELECT source_id, id FROM live_turns WHERE conversation_id = ? "
            f"AND id IN ({_VISIBLE_TURNS}) ORDER BY {turn_store.AS_SAID}",
            conversation_id,
        )
    )


def visible_keys(session: Session) -> Ints:
    """The keys of the items that an agent's search may find."""
    return session.table(
        f"SELECT {item_keys.sql_of_turn('id')} AS key FROM ({_VISIBLE_TURNS}) UNION ALL "
        f"SELECT {item_keys.sql_of_note('id')} {_VISIBLE_NOTES} AND len(turn_ids) = 0"
    )["key"].to_numpy()


def latest(session: Session, count: int, before: int | None, tag: str | None) -> list[int]:
    return session.column(
        f"SELECT id {_VISIBLE_NOTES} AND ($1 IS NULL OR id < $1) AND ($2 IS NULL OR "
        "list_contains([lower(tag) FOR tag IN tags], lower($2::VARCHAR))) "
        "ORDER BY id DESC LIMIT $3",
        before,
        tag,
        count,
    )


def status(session: Session, kinds: Sequence[RecordKind]) -> AgentStatus:
    [(notes, conversations)] = session.rows(
        f"FROM (SELECT count(*) {_VISIBLE_NOTES}), "
        f"(SELECT count(DISTINCT conversation_id) FROM live_turns t WHERE NOT {_IS_SHARED})"
    )
    counts: dict[str, int] = {}
    for kind in kinds:
        live, hidden = session.value(f"SELECT count(*) FROM {kind.live}"), len(kind.hidden(session))
        counts |= {kind.table: live - hidden, f"hidden_{kind.table}": hidden}
    return AgentStatus(notes, conversations, **counts)


def described_from_hidden(session: Session) -> set[int]:
    """The notes whose description a hidden note may have influenced, even indirectly."""
    evolved: dict[int, list[int]] = defaultdict(list)
    found = set(
        session.column(  # a turn is described with the keywords of the one before it
            f"WITH gone AS (FROM turns WHERE id IN ({_ARCHIVED_TURNS})) "
            "SELECT id FROM note_versions WHERE state = 'refined' AND turn_ids[1] IN (SELECT t.id "
            "FROM gone ASOF JOIN turns t ON gone.conversation_id = t.conversation_id "
            "AND gone.id < t.id)"
        )
    )
    for note_id, cause, is_hidden in session.rows(
        f"WITH hidden AS MATERIALIZED ({_HIDDEN_NOTES}) "
        "SELECT note_id, cause_note_id, cause_note_id IN (FROM hidden) FROM changes "
        "WHERE kind = 'evolve' AND note_id NOT IN (FROM hidden) "
        f"UNION ALL SELECT heir, part, false FROM {MERGES}"
    ):
        evolved[cause].append(note_id)
        found.update([note_id] if is_hidden else ())
    waiting = list(found)
    while waiting:
        new = set(evolved[waiting.pop()]) - found
        found |= new
        waiting += new
    return found


def by_source(session: Session, kinds: Sequence[RecordKind]) -> list[SourceShare]:
    """Without the sources whose imports have all been undone."""
    queries = [
        f"""SELECT source, count(DISTINCT c.id) AS conversations,
            count(DISTINCT c.id) FILTER ({_IS_SHARED}) AS shared, count(*) AS turns,
            count(*) FILTER (NOT {_IS_SHARED}) AS hidden_turns,
            count(*) FILTER (c.id IN (FROM withheld)) AS withheld_turns,
            arg_max(title, t.id) AS latest_title
        FROM live_turns t JOIN titled_conversations c ON c.id = conversation_id GROUP BY source""",
        *(
            f"""SELECT source, count(*) AS {kind.table},
                count(*) FILTER (NOT shared) AS hidden_{kind.table}
            FROM {kind.imports} WHERE {kind.noun}_id IN (SELECT id FROM {kind.live}) GROUP BY 1"""
            for kind in kinds
        ),
    ]
    fields: dict[int, dict[str, Any]] = defaultdict(dict)
    for query in queries:
        for row in session.table(query).to_pylist():
            fields[row.pop("source")] |= row
    labels = source_store.labels(session)
    shares = [SourceShare(labels[source], **its) for source, its in fields.items()]
    return sorted(shares, key=lambda each: each.source)


def by_conversation(session: Session, source: int) -> list[ConversationShare]:
    """The latest first."""
    rows = session.rows(
        f"SELECT c.id, any_value(title), count(*), count(*) FILTER (NOT {_IS_SHARED}) "
        "FROM live_turns t JOIN titled_conversations c ON c.id = conversation_id WHERE source = ? "
        "GROUP BY c.id ORDER BY max(epoch) DESC NULLS LAST, c.id DESC",
        source,
    )
    return [ConversationShare(*row) for row in rows]


def share_source(
    session: Session, kinds: Sequence[RecordKind], source: int, *, shared: bool
) -> None:
    its = f"SELECT id FROM conversations WHERE source = {int(source)}"
    _share(session, f"({its} EXCEPT FROM withheld)" if shared else f"({its})", shared=shared)
    for kind in kinds:
        session.run(f"UPDATE {kind.imports} SET shared = ? WHERE source = ?", shared, source)
    account = session.value("SELECT account FROM sources WHERE id = ?", source) or ""
    if account.startswith(source_store.WATCHED):
        _share_ahead(session, account, shared=shared)


def share_watched(
    session: Session, kinds: Sequence[RecordKind], account: str, *, shared: bool
) -> None:
    """What a watched folder has given, and what it gives from now on."""
    _share_ahead(session, account, shared=shared)
    for source in session.column("SELECT id FROM sources WHERE account = ?", account):
        share_source(session, kinds, source, shared=shared)


def is_shared_ahead(session: Session, account: str) -> bool:
    return bool(session.value("SELECT count(*) FROM meta WHERE key = ?", _AHEAD + account))


def _share_ahead(session: Session, account: str, *, shared: bool) -> None:
    if not shared:
        session.run("DELETE FROM meta WHERE key = ?", _AHEAD + account)
    elif not is_shared_ahead(session, account):
        session.run("INSERT INTO meta VALUES (?, '')", _AHEAD + account)


def share_conversations(session: Session, ids: list[int], *, shared: bool) -> None:
    session.run(f"DELETE FROM withheld WHERE conversation_id IN {id_list(ids)}")
    if not shared:
        session.run(f"INSERT INTO withheld SELECT id FROM conversations WHERE id IN {id_list(ids)}")
    _share(session, id_list(ids), shared=shared)


def hide_all(session: Session, kinds: Sequence[RecordKind]) -> None:
    session.run("DELETE FROM shared")
    session.run("DELETE FROM meta WHERE starts_with(key, ?)", _AHEAD)
    for kind in kinds:
        session.run(f"UPDATE {kind.imports} SET shared = false")


def _share(session: Session, conversations: str, *, shared: bool) -> None:
    if shared:
        session.run(
            "INSERT OR REPLACE INTO shared SELECT conversation_id, max(id) FROM live_turns "
            f"WHERE conversation_id IN {conversations} GROUP BY 1"
        )
    else:
        session.run(f"DELETE FROM shared WHERE conversation_id IN {conversations}")
