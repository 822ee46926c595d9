"""The kinds of NumPy array that features pass to each other, and ways to search them."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]
Vectors: TypeAlias = NDArray[np.float32]

_VALUES_A_GROUP = 32


def positions_in(sorted_ids: Ints, wanted: Ints) -> Ints:
    """The position of each wanted id, or -1 where it is absent."""
    if not len(sorted_ids):
        return np.full(wanted.shape, -1)
    found = np.minimum(np.searchsorted(sorted_ids, wanted), len(sorted_ids) - 1)
    return np.where(sorted_ids[found] == wanted, found, -1)


def values_at(values: NDArray[Any], positions: Ints, missing: int = 0) -> NDArray[Any]:
    """`missing` where the position is -1."""
    found = np.full(len(positions), missing, values.dtype)
    found[positions >= 0] = values[positions[positions >= 0]]
    return found


def largest(values: NDArray[Any], count: int) -> Ints:
    """The positions of the largest, unordered."""
    return largest_in_rows(values[None], count)[0]


def largest_in_rows(values: NDArray[Any], count: int) -> Ints:
    """The same for each row. They lie in the groups with the largest maxima, and taking maxima is
    many times quicker than partitioning."""
    rows, width = values.shape
    if not 0 < count < width:
        return np.tile(np.arange(min(count, width)), (rows, 1))
    groups = width // _VALUES_A_GROUP
    if groups <= 2 * count:
        return np.argpartition(values, -count, axis=1)[:, -count:]
    grouped = groups * _VALUES_A_GROUP
    maxima = values[:, :grouped].reshape(rows, _VALUES_A_GROUP, groups).max(axis=1)
    members = largest_in_rows(maxima, count)[:, :, None] + np.arange(0, grouped, groups)
    rest = np.broadcast_to(np.arange(grouped, width), (rows, width - grouped))
    kept = np.hstack([members.reshape(rows, -1), rest])
    best = np.argpartition(np.take_along_axis(values, kept, axis=1), -count, axis=1)[:, -count:]
    return np.take_along_axis(kept, best, axis=1)
