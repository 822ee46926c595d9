"""The tombstones that an erasure leaves, by which a later import knows what to leave out."""

from collections.abc import Collection, Iterator

from amem_desktop.episodes import episode_store
from amem_desktop.erasure.planning import Plan
from amem_desktop.sources import tombstones
from amem_desktop.sources.records import LoggedTurn
from amem_desktop.sources.tombstones import Marker, Tombstones
from amem_desktop.vault.storage.session import Session


def with_erased(session: Session, plan: Plan, whole_conversations: Collection[int]) -> Tombstones:
    """Those that the vault has, and those of this plan."""
    plan.name_ids(session)
    stored = tombstones.load(session)
    marker, rows = stored.marker, list(stored.rows)
    last_grave = max((grave or 0 for _, grave in rows), default=0)
    for number, key in session.rows(
        "SELECT id, key FROM conversations "
        "WHERE id IN (SELECT conversation_id FROM turns WHERE id IN (FROM gone_turns))"
    ):
        grave = last_grave + number if number in whole_conversations else None
        rows += _of_conversation(session, marker, plan, number, key, grave)
    rows += [
        (marker.of_record("episode", each.identity), None)
        for each in episode_store.ever(session, plan.episodes)
    ]
    return Tombstones(marker, rows)


def _of_conversation(
    session: Session, marker: Marker, plan: Plan, number: int, key: str, grave: int | None
) -> Iterator[tuple[int, int | None]]:
    if grave:
        yield marker.of_key(key), grave
    latest: list[str] = []
    for turn_id, source_id, speaker, text, time in session.batches(
        "SELECT id, source_id, speaker, text, time FROM turns WHERE conversation_id = ?",
        number,
        size=64,
    ):
        latest = [*latest[-2:], text]
        if turn_id in plan.turns:
            yield marker.of_text(text), grave
            turn = LoggedTurn(source_id, speaker, text, time)
            if time or not grave:  # chats that open alike have one key
                yield marker.of_turn(key, turn), None
            if time:
                yield marker.of_id(key, turn), None
            if len(latest) == 3 and not grave:
                yield marker.of_sequence(latest), None
