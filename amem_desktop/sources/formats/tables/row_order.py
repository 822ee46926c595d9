"""Tells whether a table lists the messages of a chat newest first."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from amem_desktop.sources.formats.common.derived_ids import NamedTurn
from amem_desktop.sources.formats.common.roles import ASSISTANT, USER
from amem_desktop.sources.records import LoggedTurn, Skipped
from amem_desktop.text.times import epoch_seconds


class RowOrder:
    def __init__(self) -> None:
        self._steps: Counter[bool] = Counter()  # steps between rows: True if back in time

    def watching(self, items: Iterable[NamedTurn | Skipped]) -> Iterator[NamedTurn | Skipped]:
        last: dict[str, LoggedTurn] = {}
        for item in items:
            if not isinstance(item, Skipped):
                name, turn = item
                self._steps.update(_steps_back([last.get(name, turn), turn]))
                last[name] = turn
            yield item

    def is_newest_first(self, turns: Sequence[LoggedTurn]) -> bool:
        """If all of a chat's rows have the same time, follow the table's other chats, or else check
        whether replies come before their prompts."""
        if self._steps.total() == 1 and not any("T" in (turn.time or "") for turn in turns):
            return False  # two dates may just have day and month swapped
        if steps := set(_steps_back(turns)) or set(self._steps):
            return steps == {True}
        roles = [turn.role for turn in turns]
        return roles == [ASSISTANT, USER] * (len(roles) // 2) and all(turn.time for turn in turns)


def _steps_back(turns: Sequence[LoggedTurn]) -> Iterator[bool]:
    times = (epoch_seconds(turn.time) for turn in turns)
    known = [time for time in times if time is not None]
    return (after < before for before, after in pairwise(known) if after != before)
