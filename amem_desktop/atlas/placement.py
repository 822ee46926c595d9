"""Placing new notes beside their neighbours, without moving any other."""

from collections.abc import Sequence

import numpy as np
from scipy.spatial import KDTree

from amem_desktop.domain.graph import Places

_CLEARANCE = 0.72
_STEPS = np.arange(1, 257)
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))
# Fine near its centre and ever coarser, so that it reaches the edge of any crowd.
_SPIRAL = (0.55 + 0.16 * np.sqrt(_STEPS) + np.expm1(_STEPS / 110) ** 3)[:, None] * np.column_stack(
    [np.cos(_STEPS * _GOLDEN_ANGLE), np.sin(_STEPS * _GOLDEN_ANGLE)]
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
