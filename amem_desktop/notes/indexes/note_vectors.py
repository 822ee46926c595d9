"""Which vector each note has, and a copy of those, so that one product finds its neighbours."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from amem_desktop.arrays import Ints, Vectors, largest
from amem_desktop.notes.indexes.matrix import Matrix
from amem_desktop.notes.indexes.nearest import nearest_in

_COPIED_AT_A_TIME = 4096


@dataclass(frozen=True)
class Match:
    id: int
    cosine: float


class NoteVectors:
    """Its owner holds the lock. A note keeps its last vector until its new text has one."""

    def __init__(self, passages: Matrix) -> None:
        self._passages = passages
        self._ids = np.empty(0, np.int64)  # of each row's note, or 0 once it is gone
        self._row_of: dict[int, int] = {}
        self._sources = np.empty(0, np.int64)  # each one's row of the passages
        self._awaited: dict[int, int] = {}  # note id to the key of a vector not yet made
        self._copies = Matrix()  # made only when neighbours are wanted, which a search does not
        self._changed: set[int] = set()  # rows, since then

    def expect(self, note_id: int, text_key: int | None) -> None:
        """The note now has this text, or with None it is gone."""
        if text_key is not None:
            self._awaited[note_id] = text_key
            return
        self._awaited.pop(note_id, None)
        if (row := self._row_of.get(note_id)) is not None:
            self._ids[row] = 0
            self._changed.add(row)

    def take_those_made(self, first_row: Mapping[int, int]) -> None:
        ready = [note_id for note_id, key in self._awaited.items() if key in first_row]
        if not ready:
            return
        sources = np.array([first_row[self._awaited.pop(i)] for i in ready], np.int64)
        ids = np.array(ready, np.int64)
        is_new = np.array([note_id not in self._row_of for note_id in ready])
        self._row_of.update((i, row) for row, i in enumerate(ids[is_new].tolist(), len(self._ids)))
        rows = [self._row_of[note_id] for note_id in ids[~is_new].tolist()]
        self._ids = np.append(self._ids, ids[is_new])
        self._sources = np.append(self._sources, sources[is_new])
        self._ids[rows], self._sources[rows] = ids[~is_new], sources[~is_new]
        self._changed.update(rows)

    def nearest(self, queries: Vectors, k: int) -> list[list[Match]]:
        self._copy()
        rows, cosines = nearest_in(self._copies, queries, k)
        ids = self._ids[rows]
        return [
            [Match(note_id, cosine) for note_id, cosine in zip(*found, strict=True) if note_id]
            for found in zip(ids.tolist(), cosines.tolist(), strict=True)
        ]

    def best(self, cosines: Vectors, count: int) -> dict[int, float]:
        """Given a query's cosine with each passage."""
        own = cosines.take(self._sources)
        own[self._ids == 0] = -np.inf
        top = largest(own, count)
        found = zip(self._ids[top].tolist(), own[top].tolist(), strict=True)
        return {note_id: cosine for note_id, cosine in found if note_id}

    def get(self, note_ids: Iterable[int] | None) -> tuple[Ints, Vectors]:
        wanted = sorted(self._row_of if note_ids is None else note_ids)
        rows = np.array([self._row_of[i] for i in wanted if i in self._row_of], np.int64)
        rows = rows[self._ids[rows] != 0]
        return self._ids[rows], self._vectors(rows)

    def ids(self) -> Ints:
        return np.sort(self._ids[self._ids != 0])

    def _copy(self) -> None:
        if changed := [row for row in self._changed if row < len(self._copies)]:
            self._copies.put(rows := np.array(changed), self._vectors(rows))
        self._changed.clear()
        for start in range(len(self._copies), len(self._ids), _COPIED_AT_A_TIME):
            stop = min(start + _COPIED_AT_A_TIME, len(self._ids))
            self._copies.append(self._vectors(np.arange(start, stop)))

    def _vectors(self, rows: Ints) -> Vectors:
        """Zeros for a note that is gone."""
        vectors = self._passages.at(self._sources[rows])
        vectors[self._ids[rows] == 0] = 0
        return vectors
