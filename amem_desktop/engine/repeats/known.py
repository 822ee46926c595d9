"""What an import keeps in mind of each conversation, stored or just read."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import count, takewhile
from typing import NamedTuple


class TurnMark(NamedTuple):
    """Enough of a turn to recognise it."""

    source_id: str
    text_key: int
    speaker: str
    seconds: float | None  # a time without a zone counts as UTC
    has_zone: bool


@dataclass(eq=False)
class KnownConversation:
    id: int
    key: str
    title: str
    turns: list[TurnMark] = field(default_factory=list)  # in the order stored
    positions: dict[str, int] = field(default_factory=dict)  # by source id

    def add(self, mark: TurnMark) -> None:
        self.positions[mark.source_id] = len(self.turns)
        self.turns.append(mark)

    def versions(self, source_id: str) -> list[int]:
        """The positions of the turn with this id and of its later texts."""
        ids = takewhile(self.positions.__contains__, version_ids(source_id))
        return [self.positions[each] for each in ids]


def version_ids(source_id: str) -> Iterator[str]:
    yield source_id
    yield from (f"{source_id}~{number}" for number in count(2))


def mark_of(source_id: str, text_key: int, speaker: str, time: str | None) -> TurnMark:
    try:
        moment = datetime.fromisoformat(time or "")
        seconds = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    except (ValueError, OverflowError):
        return TurnMark(source_id, text_key, sys.intern(speaker), None, has_zone=False)
    return TurnMark(source_id, text_key, sys.intern(speaker), seconds, moment.tzinfo is not None)
