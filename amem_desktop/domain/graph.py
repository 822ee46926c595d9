"""The graph as columns, so that 100,000 notes reach the canvas without 100,000 objects."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]


@dataclass(frozen=True)
class Places:
    """Where notes are drawn, and the clusters that they are in. Neighbours are about 1 apart."""

    xy: Floats
    topic: Ints
    subtopic: Ints

    def __getitem__(self, chosen: Ints | Mask) -> "Places":
        return Places(self.xy[chosen], self.topic[chosen], self.subtopic[chosen])


@dataclass(frozen=True)
class Graph:
    ids: Ints  # ascending; the other note columns and `edges` go by position in it
    places: Places
    refined: Mask
    epoch: Floats  # NaN for a note without a time
    edges: Ints  # a row a link: source and target, strongest first
    edge_origin: Ints  # position in LinkOrigin
    edge_relation: Ints  # position in Relation
    topic_names: dict[int, str]
    subtopic_names: dict[int, str]


def positions_in(sorted_ids: Ints, wanted: Ints) -> Ints:
    """The position of each wanted id, or -1 where it is absent."""
    if not len(sorted_ids):
        return np.full(wanted.shape, -1)
    found = np.minimum(np.searchsorted(sorted_ids, wanted), len(sorted_ids) - 1)
    return np.where(sorted_ids[found] == wanted, found, -1)
