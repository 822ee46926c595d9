import numpy as np
import pytest

from amem_desktop.notes.indexes.nearest import nearest_rows


@pytest.mark.parametrize(
    ("queries", "rows", "k"),
    [(1, 5, 3), (3, 2, 5), (4, 0, 3), (0, 9, 3), (1, 9001, 200), (300, 17_011, 3), (256, 8193, 15)],
)
def test_the_nearest_rows_are_those_of_a_full_sort(queries, rows, k):
    random = np.random.default_rng(0)
    # Small integers give exact products and many ties.
    asked, among = (random.integers(-9, 9, (n, 8)).astype(np.float32) for n in (queries, rows))
    products = asked @ among.T
    found, scores = nearest_rows(asked, among, k)
    assert np.array_equal(scores, -np.sort(-products, axis=1)[:, :k])
    assert np.array_equal(scores, np.take_along_axis(products, found, axis=1))
    assert all(len(set(each)) == min(k, rows) for each in found.tolist())
