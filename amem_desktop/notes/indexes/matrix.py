"""Vectors in memory."""

import numpy as np

from amem_desktop.arrays import Ints, Vectors


class Matrix:
    """Rows of vectors, each with an integer label. It grows in place."""

    def __init__(self) -> None:
        self._vectors: Vectors = np.empty((0, 0), np.float32)
        self._labels: Ints = np.empty(0, np.int64)
        self._size = 0

    def __len__(self) -> int:
        return self._size

    @property
    def vectors(self) -> Vectors:
        return self._vectors[: self._size]

    @property
    def labels(self) -> Ints:
        return self._labels[: self._size]

    def append(self, labels: Ints, vectors: Vectors) -> None:
        if not len(labels):
            return
        needed = self._size + len(labels)
        if needed > len(self._labels):
            capacity = needed + needed // 4 + 256
            grown = np.empty((capacity, vectors.shape[1]), np.float32)
            if self._size:
                grown[: self._size] = self.vectors
            self._vectors, self._labels = grown, np.resize(self._labels, capacity)
        self._vectors[self._size : needed] = vectors
        self._labels[self._size : needed] = labels
        self._size = needed
