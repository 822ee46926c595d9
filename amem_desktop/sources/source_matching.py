"""Decide which source an import belongs to.

Every account's export has the same file name, so a source is identified by its account or its
content. In doubt the import becomes a new source, because sharing one of two wrongly merged sources
with agents would share both.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from amem_desktop.sources import source_store
from amem_desktop.sources.source_store import Source
from amem_desktop.text.strings import clean_text
from amem_desktop.vault.storage.session import Session

_FEWEST_UNDER_ANOTHER_NAME = 3


@dataclass
class Delivery:
    """The conversations, or the episodes, that one path holds for one account."""

    path: Path
    account: str = ""
    of_episodes: bool = False
    repeated: set[int] = field(default_factory=set)  # stored before this import
    new: set[int] = field(default_factory=set)


def source_for(session: Session, delivery: Delivery) -> int:
    """Create or update the source for these records, and return its id."""
    name, folder = clean_text(delivery.path.name), clean_text(delivery.path.parent.name)
    stored = [each for each in source_store.every(session) if _may_be(each, delivery.account)]
    sizes = source_store.live_sizes(session, of_episodes=delivery.of_episodes)
    same = _holding_the_same(session, stored, sizes, delivery, name)
    same = same or _vacant_at(stored, sizes, (name, folder))
    if not same:
        same = [Source(source_store.next_id(session), (), folder, "")]
    source_store.merge(session, [each.id for each in same[1:]], same[0].id)
    names = tuple(dict.fromkeys([name, *(old for each in same for old in each.names)]))
    account = delivery.account or max(each.account for each in same)
    source_store.put(session, Source(same[0].id, names, folder, account))
    return same[0].id


def _may_be(source: Source, account: str) -> bool:
    is_watched = any(each.startswith(source_store.WATCHED) for each in (source.account, account))
    return not (is_watched or (source.account and account)) or source.account == account


def _holding_the_same(
    session: Session, stored: list[Source], sizes: Mapping[int, int], delivery: Delivery, name: str
) -> list[Source]:
    members = source_store.of_episodes if delivery.of_episodes else source_store.of_conversations
    source_of = members(session)
    repeats = Counter(source_of.get(each) for each in delivery.repeated)

    def is_same(source: Source) -> bool:
        if delivery.account and source.account == delivery.account:
            return True
        count, is_namesake = repeats[source.id], name in source.names
        if count < (1 if is_namesake else _FEWEST_UNDER_ANOTHER_NAME):
            return False
        is_mostly_repeated = 2 * count >= len(delivery.repeated | delivery.new)
        return 2 * count >= sizes.get(source.id, 0) or (is_namesake and is_mostly_repeated)

    same = list(filter(is_same, stored))
    if len(same) > 1:  # one file may join its own earlier parts, but not several sources
        same = [s for s in same if name in s.names or "" != s.account == delivery.account]
    return same if len({each.account for each in same} - {""}) <= 1 else []


def _vacant_at(
    stored: list[Source], sizes: Mapping[int, int], place: tuple[str, str]
) -> list[Source]:
    """The same file's source, if it has nothing of this kind: its import was undone, or it is an
    agent's log that is imported both as a conversation and as episodes."""
    return [s for s in stored if s.id not in sizes and (s.names[0], s.folder) == place][-1:]
