"""Placing new notes beside their neighbours, without moving any other."""

from collections.abc import Sequence

import numpy as np
from scipy.spatial import KDTree

from amem_desktop.arrays import Vectors
from amem_desktop.maps.algorithms.clusters import centroids
from amem_desktop.maps.algorithms.packing import GOLDEN_ANGLE
from amem_desktop.maps.algorithms.projection import principal_components
from amem_desktop.maps.algorithms.spreading import spread
from amem_desktop.maps.records import Places

_CLEARANCE = 0.72
_ISLAND_GAP = 4.0
_STEPS = np.arange(1, 257)
# Dense near the centre and sparser outward, so that it reaches past any crowded area.
_SPIRAL = (0.55 + 0.16 * np.sqrt(_STEPS) + np.expm1(_STEPS / 110) ** 3)[:, None] * np.column_stack(
    [np.cos(_STEPS * GOLDEN_ANGLE), np.sin(_STEPS * GOLDEN_ANGLE)]
)


def place_beside(placed: Places, neighbours: Sequence[Sequence[int]]) -> Places:
    """Places for new notes, each in the first free spot by its best neighbour and in that one's
    clusters. Neighbours are given best first, as positions in `placed` followed by the new."""
    old, total = len(placed.xy), len(placed.xy) + len(neighbours)
    xy = np.resize(placed.xy, (total, 2))
    topic, subtopic = np.resize(placed.topic, total), np.resize(placed.subtopic, total)
    tree = KDTree(placed.xy)
    outermost = int(np.argmax(np.hypot(*(placed.xy - placed.xy.mean(axis=0)).T)))
    for position, candidates in enumerate(neighbours, old):
        anchor = next((other for other in candidates if 0 <= other < position), outermost)
        spots = xy[anchor] + _SPIRAL
        room = tree.query(spots)[0]
        if position > old:
            room = np.minimum(room, KDTree(xy[old:position]).query(spots)[0])
        xy[position] = spots[np.argmax(np.minimum(room, _CLEARANCE))]
        topic[position], subtopic[position] = topic[anchor], subtopic[anchor]
    return Places(xy[old:], topic[old:], subtopic[old:])


def place_apart(placed: Places, placed_vectors: Vectors, vectors: Vectors) -> Places:
    """Places for more notes than there are gaps for: an island to the right of the rest, with
    each note in the clusters nearest in meaning."""
    xy = spread(principal_components(vectors))
    xy += [placed.xy[:, 0].max() - xy[:, 0].min() + _ISLAND_GAP, placed.xy[:, 1].mean()]
    _, a_member, subtopic = np.unique(placed.subtopic, return_index=True, return_inverse=True)
    like = a_member[np.argmax(vectors @ centroids(subtopic, placed_vectors).T, axis=1)]
    return Places(xy, placed.topic[like], placed.subtopic[like])
