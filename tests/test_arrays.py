"""The quick ways to search an array give what sorting does."""

import numpy as np
import pytest

from amem_desktop.arrays import largest
from amem_desktop.notes.indexes.matrix import Matrix


@pytest.mark.parametrize("size", [0, 3, 10, 700, 5001, 70_003])
@pytest.mark.parametrize("count", [1, 10, 100])
def test_the_largest_are_found_wherever_they_lie(size, count):
    values = np.random.default_rng(size).random(size)

    for arranged in (values, np.sort(values), np.where(values < 0.99, -np.inf, values)):
        found = largest(arranged, count)

        assert len(set(found.tolist())) == len(found)
        assert sorted(arranged[found]) == sorted(arranged)[-count:]


def test_a_matrix_large_enough_for_two_cores_gives_every_cosine():
    vectors = np.random.default_rng(0).standard_normal((70_000, 16), np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    (matrix := Matrix()).append(vectors)

    assert np.abs(matrix.cosines(vectors[:2]) - vectors[:2] @ vectors.T).max() < 0.02
