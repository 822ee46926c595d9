"""All that a search can return, as columns: every live turn, and every note without a turn."""

from dataclasses import dataclass

from amem_desktop.arrays import Floats, Ints, Mask, positions_in


@dataclass(frozen=True, eq=False)
class Corpus:
    """The notes, newest first, and then the turns as said, conversation by conversation."""

    keys: Ints  # see `item_keys`
    text_keys: Ints
    stretch: Ints  # ascending; a conversation begins a new one after a long silence
    speaker: Ints  # position in `speakers`
    speakers: tuple[str, ...]
    by_assistant: Mask
    epoch: Floats  # NaN without a time
    has_offset: Mask  # or else its time is wall-clock time
    length: Ints  # in characters
    asks: Mask  # it has a question near its end
    foreign: Mask  # it opens with words in a script other than Latin
    in_workspace: Mask
    repeated: Mask  # a later typed note says the same
    by_key: Ints  # the positions that would sort `keys`
    sorted_keys: Ints

    def __len__(self) -> int:
        return len(self.keys)

    def positions(self, keys: Ints) -> Ints:
        """Where each key comes, or -1."""
        found = positions_in(self.sorted_keys, keys)
        found[found >= 0] = self.by_key[found[found >= 0]]
        return found
