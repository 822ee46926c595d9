"""Vectors in memory, a byte to a number. That moves a cosine by about 0.001."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from amem_desktop.arrays import Ints, Vectors
from amem_desktop.jobs.beside import beside
from amem_desktop.system.onnx_runtime import open_graph
from amem_desktop.system.resources import resource_path

_ROWS_A_BLOCK = 4032  # at a power of two, a column's numbers would compete for one cache set
# A query has seven bits, or x86 without VNNI would overflow. It is shifted to be unsigned here and
# not by a zero point, which would rule out the kernel for one row.
_QUERY_STEPS, _QUERY_SHIFT = 63, 64
_BLOCKS_FOR_TWO_CORES = 16


@dataclass(frozen=True)
class Queries:
    shifted: NDArray[np.uint8]
    scales: Vectors

    @classmethod
    def of(cls, vectors: Vectors) -> "Queries":
        steps, scales = _rounded(vectors, _QUERY_STEPS)
        return cls((steps + _QUERY_SHIFT).astype(np.uint8), scales[:, None])


class Block:
    """Its vectors are columns, as the kernel reads them."""

    def __init__(self, width: int, start: int) -> None:
        self.start, self.size = start, 0
        self.steps = np.zeros((width, _ROWS_A_BLOCK), np.int8)
        self.scales = np.zeros(_ROWS_A_BLOCK, np.float32)
        self.shifts = np.zeros(_ROWS_A_BLOCK, np.int32)  # what shifting a query adds to a product

    def products(self, queries: Queries) -> Vectors:
        """Times the queries' scales, they are cosines."""
        steps = np.ascontiguousarray(self.steps[:, : self.size])
        [whole] = _kernel().run(None, {"queries": queries.shifted, "steps": steps})
        whole -= self.shifts[: self.size]
        return np.multiply(whole, self.scales[: self.size], dtype=np.float32)


class Matrix:
    """Rows of vectors. It grows in place."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._size = self._width = 0

    def __len__(self) -> int:
        return self._size

    def append(self, vectors: Vectors) -> None:
        while len(vectors):
            self._width = vectors.shape[1]
            if self._size % _ROWS_A_BLOCK == 0:
                self.blocks.append(Block(self._width, self._size))
            block = self.blocks[-1]
            count = min(len(vectors), _ROWS_A_BLOCK - block.size)
            _write(block, slice(block.size, block.size + count), vectors[:count])
            block.size, self._size, vectors = (
                block.size + count,
                self._size + count,
                vectors[count:],
            )

    def put(self, rows: Ints, vectors: Vectors) -> None:
        for block, chosen, columns in self._by_block(rows):
            _write(block, columns, vectors[chosen])

    def at(self, rows: Ints) -> Vectors:
        found = np.empty((len(rows), self._width), np.float32)
        for block, chosen, columns in self._by_block(rows):
            found[chosen] = (block.steps.take(columns, axis=1) * block.scales[columns]).T
        return found

    def cosines(self, vectors: Vectors) -> Vectors:
        """Of each of these with every row."""
        queries, found = Queries.of(vectors), np.empty((len(vectors), self._size), np.float32)

        def fill(blocks: list[Block]) -> None:
            for block in blocks:
                own = found[:, block.start : block.start + block.size]
                np.multiply(block.products(queries), queries.scales, out=own)

        half = len(self.blocks) // 2 if len(self.blocks) >= _BLOCKS_FOR_TWO_CORES else 0
        first_half = beside(partial(fill, self.blocks[:half])) if half else None
        fill(self.blocks[half:])
        if first_half:
            first_half()
        return found

    def _by_block(self, rows: Ints) -> Iterator[tuple[Block, Ints, Ints]]:
        numbers, columns = np.divmod(rows, _ROWS_A_BLOCK)
        for number in np.unique(numbers).tolist():
            chosen = np.flatnonzero(numbers == number)
            yield self.blocks[number], chosen, columns[chosen]


def _write(block: Block, columns: Ints | slice, vectors: Vectors) -> None:
    steps, scales = _rounded(vectors, 127)
    block.steps[:, columns], block.scales[columns] = steps.astype(np.int8).T, scales
    block.shifts[columns] = _QUERY_SHIFT * steps.sum(axis=1)


def _rounded(vectors: Vectors, most: int) -> tuple[Vectors, Vectors]:
    """Whole numbers up to `most`, and the scales that give them back their lengths."""
    largest = np.maximum(np.abs(vectors).max(axis=1, keepdims=True), 1e-12)
    steps = np.rint(vectors * (most / largest))
    before, after = (np.einsum("ij,ij->i", each, each) for each in (vectors, steps))
    return steps, np.sqrt(before / np.maximum(after, 1), dtype=np.float32)


@cache
def _kernel() -> Any:
    """One node: MatMulInteger(queries, steps), in opset 17."""
    return open_graph(resource_path("integer_product.onnx"))
