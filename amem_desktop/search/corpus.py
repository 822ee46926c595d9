"""All that a search can return, as columns: every live turn, and every note without a turn."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np

from amem_desktop.arrays import Floats, Ints, Mask
from amem_desktop.search.names import Names
from amem_desktop.text.wall_clock import DAY, on_wall_clock


@dataclass(frozen=True, eq=False)
class Corpus:
    """The notes, newest first, and then the turns as said, conversation by conversation."""

    keys: Ints  # see `item_keys`
    text_keys: Ints
    conversation: Ints  # its id, or 0 for a note
    titles: Names  # by conversation, and with 0
    sources: Names
    stretch: Ints  # ascending; a conversation begins a new one after a long silence
    speaker: Ints  # position in `speakers`
    speakers: Names
    by_assistant: Mask
    epoch: Floats  # NaN without a time
    has_offset: Mask  # or else its time is wall-clock time
    length: Ints  # in characters
    asks: Mask  # it has a question near its end
    tells_of_self: Mask  # it has "I" or "my"
    tells_when: Mask  # it has a word such as "yesterday"
    has_number: Mask
    foreign: Mask  # it opens with words in a script other than Latin
    in_workspace: Mask
    repeated: Mask  # a later typed note says the same

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def opens(self) -> Mask:
        """Whether it is the first turn of its conversation."""
        return np.diff(self.conversation, prepend=0) != 0

    @cached_property
    def wall_clock(self) -> Floats:
        return on_wall_clock(self.epoch, self.has_offset)

    @cached_property
    def _by_time(self) -> Ints:
        """The positions of those that have a time."""
        dated = np.flatnonzero(~np.isnan(self.epoch))
        return dated[np.argsort(self.wall_clock[dated], kind="stable")]

    def first_and_last_day(self, among: Mask) -> tuple[date, date]:
        by_time = self._by_time
        if not (len(by_time) and among[by_time[[0, -1]]].all()):
            by_time = by_time[among[by_time]]
        if not len(by_time):
            return date.min, date.max
        days = self.wall_clock[by_time[[0, -1]]] // DAY + date(1970, 1, 1).toordinal()
        first, last = np.clip(days, 1, date.max.toordinal()).astype(int).tolist()
        return date.fromordinal(first), date.fromordinal(last)

    def in_conversations(self, chosen: Mask) -> Mask:
        return _spread(chosen, self.conversation)

    def said_by(self, chosen: Mask) -> Mask:
        return _spread(chosen, self.speaker)

    def among(self, keys: Ints) -> Mask:
        positions, found = self.positions(keys), np.zeros(len(self), bool)
        found[positions[positions >= 0]] = True
        return found

    def positions(self, keys: Ints) -> Ints:
        """Where each key comes, or -1."""
        return self._position_by_key.take(keys + 1, mode="clip")

    @cached_property
    def _position_by_key(self) -> Ints:
        """Keys are nearly consecutive. Both ends stand for those that are out of range."""
        table = np.full(self.keys.max(initial=0) + 3, -1)
        table[self.keys + 1] = np.arange(len(self))
        return table


def _spread(chosen: Mask, numbers: Ints) -> Mask:
    return chosen.take(numbers) if chosen.any() else np.zeros(len(numbers), bool)
