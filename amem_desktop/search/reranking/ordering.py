"""Ordering the relevance matrix, so that related questions and their memories form blocks."""

import numpy as np

from amem_desktop.arrays import Floats, Ints

_MOST_ORDERED_EXACTLY = 200  # the best order of a tree's leaves takes cubic time


def chosen_rows(rows: Ints, worth: Floats, most: int | None) -> Ints:
    """Those that ranked best. These arrays have a value for each cell."""
    best = np.zeros(int(rows.max(initial=-1)) + 1)
    np.maximum.at(best, rows, worth)
    return np.argsort(-best - 0.01 * np.bincount(rows, worth, len(best)), kind="stable")[:most]


def columns_in_order(rows: Ints, columns: Ints, worth: Floats, count: int) -> Ints:
    """Neighbours ranked the same memories high. The latest question is in the right half."""
    from scipy import sparse  # slow to import, and the engine starts without it
    from scipy.cluster.hierarchy import leaves_list, linkage

    if count < 3 or not len(rows):
        return np.arange(count)
    profiles = sparse.csr_array((np.sqrt(worth), (columns, rows)), (count, rows.max() + 1))
    shared = (profiles @ profiles.T).toarray()
    lengths = np.sqrt(np.diagonal(shared)).clip(1e-9)
    distances = (1 - shared / np.outer(lengths, lengths)).clip(0)[np.triu_indices(count, 1)]
    tree = linkage(distances, "average", optimal_ordering=count <= _MOST_ORDERED_EXACTLY)
    order: Ints = leaves_list(tree).astype(np.int64)
    return order if 2 * order.argmax() >= count - 1 else order[::-1]


def rows_in_order(rows: Ints, columns: Ints, worth: Floats) -> Ints:
    """Grouped under the column in which each did best, from left to right."""
    best = np.full(int(rows.max(initial=-1)) + 1, -1)
    rising = np.lexsort((-columns, worth))
    best[rows[rising]] = rising  # the last write wins
    present = np.flatnonzero(best >= 0)
    return present[np.lexsort((-worth[best[present]], columns[best[present]]))]
