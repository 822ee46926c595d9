"""The tombstones that an erasure leaves, by which a later import knows what to leave out."""

from collections.abc import Collection, Iterator

from amem_desktop.erasure.planning import Plan
from amem_desktop.erasure.vocabulary import TOUCHED
from amem_desktop.sources import tombstones
from amem_desktop.sources.formats import amem_log
from amem_desktop.sources.formats.notes import markdown
from amem_desktop.sources.records import LoggedTurn
from amem_desktop.sources.tombstones import SHORTEST_UNIQUE_ID, Marker, Tombstones
from amem_desktop.vault.storage.session import Session


def with_erased(session: Session, plan: Plan, whole_conversations: Collection[int]) -> Tombstones:
    """The vault's tombstones, plus new ones for what this plan erases."""
    plan.name_ids(session)
    stored = tombstones.load(session)
    marker, rows = stored.marker, list(stored.rows)
    last_grave = max((grave or 0 for _, grave in rows), default=0)
    for number, key, format_name in session.rows(
        f"SELECT id, key, format FROM conversations WHERE id IN {TOUCHED}"
    ):
        is_whole = number in whole_conversations or format_name == markdown.NAME
        grave = last_grave + number if is_whole else None
        rows += _of_conversation(session, marker, plan, number, key, grave)
    for kind, ids in plan.records.items():
        rows += [(mark, None) for mark in kind.tombstones(session, ids, marker.salt)]
    return Tombstones(marker, rows)


def _of_conversation(
    session: Session, marker: Marker, plan: Plan, number: int, key: str, grave: int | None
) -> Iterator[tuple[int, int | None]]:
    stored = session.rows(
        "SELECT id, source_id, speaker, text, time FROM turns "
        "WHERE conversation_id = ? AND read_from IS NULL",
        number,
    )
    texts = [row[3] for row in stored]
    names = [key.partition(":")[2]] if grave else []
    if grave:
        yield marker.of_key(key), grave
    for at, (turn_id, *fields) in enumerate(stored):
        if turn_id not in plan.turns:
            continue
        turn = LoggedTurn(*fields)
        names.append(turn.id or "")
        yield marker.of_text(turn.text), grave
        if turn.time or not grave:  # undated chats with the same first turn share a key
            yield marker.of_turn(key, turn), None
        if turn.time:
            yield marker.of_id(key, turn), None
        if len(texts) >= 3 and not grave:
            yield marker.of_sequence(texts, at), None
    if not key.startswith(
        f"{amem_log.NAME}:"
    ):  # in that format people choose the ids, so they repeat
        yield from ((marker.of_entry(n), None) for n in names if len(n) >= SHORTEST_UNIQUE_ID)
