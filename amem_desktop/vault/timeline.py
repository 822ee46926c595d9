"""The history as arrays, for replaying it. It is apart so that commands start without NumPy."""

from dataclasses import dataclass

from amem_desktop.arrays import Floats, Ints


@dataclass(frozen=True)
class Timeline:
    """Every change that shows in the graph, oldest first."""

    seqs: Ints
    times: Floats
