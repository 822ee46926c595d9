"""All that a search can return, as columns: every live turn, and every note without a turn."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np

from amem_desktop.arrays import Floats, Ints, Mask, positions_in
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
    by_key: Ints  # the positions that would sort `keys`
    sorted_keys: Ints

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def opens(self) -> Mask:
        """Whether it is the first turn of its conversation."""
        return np.diff(self.conversation, prepend=0) != 0

    @cached_property
    def wall_clock(self) -> Floats:
        return on_wall_clock(self.epoch, self.has_offset)

    def first_and_last_day(self, among: Mask) -> tuple[date, date]:
        dated = self.wall_clock[among & ~np.isnan(self.epoch)]
        if not len(dated):
            return date.min, date.max
        days = np.array([dated.min(), dated.max()]) // DAY + date(1970, 1, 1).toordinal()
        first, last = np.clip(days, 1, date.max.toordinal()).astype(int).tolist()
        return date.fromordinal(first), date.fromordinal(last)

    def among(self, keys: Ints) -> Mask:
        positions, found = self.positions(keys), np.zeros(len(self), bool)
        found[positions[positions >= 0]] = True
        return found

    def positions(self, keys: Ints) -> Ints:
        """Where each key comes, or -1."""
        found = positions_in(self.sorted_keys, keys)
        found[found >= 0] = self.by_key[found[found >= 0]]
        return found
