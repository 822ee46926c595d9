"""A whole conversation without its text, as columns. A reader fetches the text as it scrolls."""

from dataclasses import dataclass

import numpy as np

from amem_desktop.arrays import Floats, Ints, Mask, positions_in


@dataclass(frozen=True)
class Transcript:
    conversation_id: int
    title: str
    is_markdown: bool  # also what its people wrote, as in a folder of notes
    turn_ids: Ints  # in the order said; the next five go by position in it
    lengths: Ints  # in characters
    speaker: Ints  # position in `speakers`
    by_assistant: Mask
    has_files: Mask
    wall_clock: Floats  # NaN without a time
    speakers: tuple[str, ...]
    note_ids: Ints  # its outline...
    note_starts: Ints  # ...and the position at which each begins, ascending

    def positions(self, turn_ids: Ints) -> Ints:
        """-1 for one that it does not have."""
        return positions_among(self.turn_ids, turn_ids)


def positions_among(ids: Ints, wanted: Ints) -> Ints:
    order = np.argsort(ids, kind="stable")
    return np.append(order, -1)[positions_in(ids[order], wanted)]
