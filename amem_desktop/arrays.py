"""The kinds of NumPy array that features pass to each other."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]


def positions_in(sorted_ids: Ints, wanted: Ints) -> Ints:
    """The position of each wanted id, or -1 where it is absent."""
    if not len(sorted_ids):
        return np.full(wanted.shape, -1)
    found = np.minimum(np.searchsorted(sorted_ids, wanted), len(sorted_ids) - 1)
    return np.where(sorted_ids[found] == wanted, found, -1)


Vectors: TypeAlias = NDArray[np.float32]
