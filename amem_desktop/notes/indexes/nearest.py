"""Nearest neighbours among unit vectors."""

import numpy as np
from numpy.typing import NDArray

from amem_desktop.arrays import Ints, Vectors, largest_in_rows
from amem_desktop.notes.indexes.matrix import Block, Matrix, Queries
from amem_desktop.system.onnx_runtime import on_every_core

Found = tuple[Ints, NDArray[np.float32]]

_QUERIES_A_BLOCK = 256
_SPARE = 8  # candidates, for those that rounding has put in the wrong order


def nearest_rows(queries: Vectors, vectors: Vectors, k: int) -> Found:
    """For each query, the rows of its `k` best cosines and those cosines, best first."""
    (matrix := Matrix()).append(vectors)
    rows, cosines = nearest_in(matrix, queries, k + _SPARE)
    for start in range(0, len(queries), _QUERIES_A_BLOCK):
        some = slice(start, start + _QUERIES_A_BLOCK)
        cosines[some] = np.einsum("ikj,ij->ik", vectors[rows[some]], queries[some])
    return _best_first(rows, cosines, k)


def nearest_in(matrix: Matrix, queries: Vectors, k: int) -> Found:
    """The same, by the matrix's rounded cosines."""
    k = min(k, len(matrix))
    rows = np.empty((len(queries), k), np.int64)
    cosines = np.empty((len(queries), k), np.float32)
    for start in range(0, len(queries) if k else 0, _QUERIES_A_BLOCK):
        some = slice(start, start + _QUERIES_A_BLOCK)
        rows[some], cosines[some] = _nearest_of_few(matrix, Queries.of(queries[some]), k)
    return rows, cosines


def _nearest_of_few(matrix: Matrix, queries: Queries, k: int) -> Found:
    def within(block: Block) -> Found:
        rows = largest_in_rows(products := block.products(queries), k)
        return rows + block.start, np.take_along_axis(products, rows, axis=1)

    is_one = len(queries.scales) == 1  # handing it over would cost more than it does
    found = map(within, matrix.blocks) if is_one else on_every_core(within, matrix.blocks)
    rows, products = (np.hstack(parts) for parts in zip(*found, strict=True))
    return _best_first(rows, products * queries.scales, k)


def _best_first(rows: Ints, cosines: NDArray[np.float32], k: int) -> Found:
    order = np.argsort(-cosines, axis=1, kind="stable")[:, :k]
    return np.take_along_axis(rows, order, axis=1), np.take_along_axis(cosines, order, axis=1)
