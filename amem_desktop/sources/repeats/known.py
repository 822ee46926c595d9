"""A compact form of each stored or just-read conversation, for finding repeats."""

import sys
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

_EPOCH = datetime(1970, 1, 1)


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
        found, position = [], self.positions.get(source_id)
        while position is not None:
            found.append(position)
            position = self.positions.get(f"{source_id}~{len(found) + 1}")
        return found

    def free_id(self, source_id: str) -> str:
        """An id that is taken becomes `id~2`, and so on."""
        taken = len(self.versions(source_id))
        return f"{source_id}~{taken + 1}" if taken else source_id


def mark_of(source_id: str, text_key: int, speaker: str, time: str | None) -> TurnMark:
    try:
        moment = datetime.fromisoformat(time or "")
        seconds = moment.timestamp() if moment.tzinfo else (moment - _EPOCH).total_seconds()
    except (ValueError, OverflowError):
        return TurnMark(source_id, text_key, sys.intern(speaker), None, has_zone=False)
    return TurnMark(source_id, text_key, sys.intern(speaker), seconds, moment.tzinfo is not None)
