import numpy as np
import pytest

from amem_desktop.notes.indexes.matrix import Matrix
from amem_desktop.notes.indexes.nearest import nearest_rows


def unit_vectors(count, seed=0):
    vectors = np.random.default_rng(seed).standard_normal((count, 384), np.float32)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@pytest.mark.parametrize(
    ("queries", "rows", "k"),
    [(1, 5, 3), (3, 2, 5), (4, 0, 3), (0, 9, 3), (1, 9001, 200), (300, 9011, 3), (256, 4033, 15)],
)
def test_the_nearest_rows_are_those_of_a_full_sort(queries, rows, k):
    asked, among = unit_vectors(queries, 1), unit_vectors(rows)
    products = asked @ among.T

    found, scores = nearest_rows(asked, among, k)

    assert scores == pytest.approx(-np.sort(-products, axis=1)[:, :k], abs=1e-6)
    assert scores == pytest.approx(np.take_along_axis(products, found, axis=1), abs=1e-6)
    assert all(len(set(each)) == min(k, rows) for each in found.tolist())


def test_a_matrix_keeps_its_vectors_closely_however_they_arrive():
    vectors, matrix = unit_vectors(9000), Matrix()
    for part in np.split(vectors, [1, 1, 4032, 4040]):
        matrix.append(part)
    rows = np.array([8999, 0, 4032, 4031])
    vectors[rows] = unit_vectors(4, 2)
    matrix.put(rows, vectors[rows])

    assert np.abs(matrix.at(np.arange(9000)[::-1]) - vectors[::-1]).max() < 0.002
    assert np.abs(matrix.cosines(vectors[:3]) - vectors[:3] @ vectors.T).max() < 0.005


def test_the_largest_numbers_do_not_overflow():
    even, matrix = np.full((2, 384), 384**-0.5, np.float32), Matrix()
    matrix.append(np.array([even[0], -even[0], 0 * even[0]]))

    assert matrix.cosines(even[:1])[0] == pytest.approx([1, -1, 0], abs=1e-4)
    assert matrix.cosines(even)[1] == pytest.approx([1, -1, 0], abs=1e-4)
