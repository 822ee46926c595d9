"""One query's candidates as they are judged, and what earlier queries left behind."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from amem_desktop.arrays import Floats, Ints, Mask, Vectors, positions_in

CANDIDATES = 200
WINDOW = 256  # the queries that a new one learns from, which bounds its cost
_SCHEDULE = (200, 80, 50, 40, 35)
_QUERIES_A_BLOCK = 10


@dataclass(frozen=True)
class Pool:
    """A query's candidates, in the first stage's order."""

    query: Vectors
    keys: Ints  # see `item_keys`
    first_stage: Floats
    vectors: Vectors  # zero where there is none yet
    versions: Ints  # of their texts


@dataclass(frozen=True)
class Column:
    """A past query's judged cells."""

    query: Vectors
    keys: Ints
    scores: Floats
    standing: Floats  # in the first stage
    versions: Ints

    @classmethod
    def of(
        cls, query: Vectors, keys: Ints, first_stage: Floats, scores: Floats, versions: Ints
    ) -> "Column":
        judged = ~np.isnan(scores)
        standing = standardised(first_stage)
        return cls(query, keys[judged], scores[judged], standing[judged], versions[judged])


class Scoring:
    """Spends a budget of judgements on a pool. Both arrays are NaN where there is no value."""

    def __init__(self, pool: Pool, budget: int, judge: Callable[[Ints], Sequence[float]]) -> None:
        self.pool = pool
        self.budget = min(budget, len(pool.keys))
        self.scores: Floats = np.full(len(pool.keys), np.nan)
        self.estimates: Floats = self.scores.copy()  # for a judged cell: from before it was judged
        self._judge = judge

    @property
    def is_judged(self) -> Mask:
        return ~np.isnan(self.scores)

    @property
    def known(self) -> Floats:
        return np.where(self.is_judged, self.scores, self.estimates)

    def judge(self, positions: Ints) -> None:
        if len(positions):
            self.scores[positions] = self._judge(positions)

    def estimate(self, values: Floats) -> None:
        self.estimates = np.where(self.is_judged, self.estimates, np.clip(values, 0, 1))

    def column(self) -> Column:
        pool = self.pool
        return Column.of(pool.query, pool.keys, pool.first_stage, self.scores, pool.versions)


@dataclass(frozen=True)
class Cells:
    """The window's judged cells, less those whose text the pool shows to have changed."""

    columns: Ints
    keys: Ints
    positions: Ints  # in the pool, or -1
    scores: Floats
    standing: Floats


class PastScores:
    """The latest queries of one judge, oldest first."""

    def __init__(self, columns: Iterable[Column] = ()) -> None:
        self.columns = deque(columns, WINDOW)
        self.added = len(self.columns)
        self.factors: dict[int, Floats] = {}  # by key: where the last fit ended

    def add(self, column: Column) -> None:
        self.columns.append(column)
        self.added += 1

    @property
    def budget(self) -> int:
        return _SCHEDULE[min(self.added // _QUERIES_A_BLOCK, len(_SCHEDULE) - 1)]

    def cells(self, pool: Pool) -> Cells:
        def joined(name: str, dtype: type) -> Floats:
            return np.concatenate([np.empty(0, dtype), *(getattr(c, name) for c in self.columns)])

        keys = joined("keys", np.int64).astype(np.int64)
        by_key = np.argsort(pool.keys)
        found = positions_in(pool.keys[by_key], keys)
        positions = np.where(found >= 0, by_key[found], -1)
        fresh = (positions < 0) | (pool.versions[positions] == joined("versions", np.int64))
        columns = np.repeat(np.arange(len(self.columns)), [len(c.keys) for c in self.columns])
        parts = columns, keys, positions, joined("scores", float), joined("standing", float)
        return Cells(*(part[fresh] for part in parts))


Policy: TypeAlias = Callable[[Scoring, PastScores], None]


def standardised(values: Floats) -> Floats:
    return (values - values.mean()) / max(values.std(), 1e-9) if len(values) else values
