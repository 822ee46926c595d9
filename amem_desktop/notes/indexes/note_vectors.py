"""A copy of each note's vector, so that its neighbours are found with one product."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from amem_desktop.arrays import Ints, Vectors
from amem_desktop.notes.indexes.matrix import Matrix
from amem_desktop.notes.indexes.nearest import nearest_rows


@dataclass(frozen=True)
class Match:
    id: int
    cosine: float


class NoteVectors:
    """Its owner holds the lock. A note keeps its last vector until its new text has one."""

    def __init__(self) -> None:
        self._copies = Matrix()  # labelled by note id, or 0 once the note is gone
        self._row_of: dict[int, int] = {}
        self._sources = np.empty(0, np.int64)  # the row of passages that each is a copy of
        self._awaited: dict[int, int] = {}  # note id to the key of a vector not yet made

    def expect(self, note_id: int, text_key: int | None) -> None:
        """The note now has this text, or with None it is gone."""
        if text_key is not None:
            self._awaited[note_id] = text_key
            return
        self._awaited.pop(note_id, None)
        if (row := self._row_of.get(note_id)) is not None:
            self._copies.labels[row], self._copies.vectors[row] = 0, 0

    def copy_from(self, passages: Matrix, first_row: Mapping[int, int]) -> None:
        """Take the expected vectors that have been made."""
        ready = [note_id for note_id, key in self._awaited.items() if key in first_row]
        if not ready:
            return
        sources = np.array([first_row[self._awaited.pop(i)] for i in ready], np.int64)
        made, ids = passages.vectors[sources], np.array(ready, np.int64)
        is_new = np.array([note_id not in self._row_of for note_id in ready])
        self._row_of.update(
            (i, row) for row, i in enumerate(ids[is_new].tolist(), len(self._copies))
        )
        self._copies.append(ids[is_new], made[is_new])
        rows = [self._row_of[note_id] for note_id in ids[~is_new].tolist()]
        self._copies.labels[rows], self._copies.vectors[rows] = ids[~is_new], made[~is_new]
        self._sources = np.append(self._sources, sources[is_new])
        self._sources[rows] = sources[~is_new]

    def nearest(self, queries: Vectors, k: int) -> list[list[Match]]:
        rows, cosines = nearest_rows(queries, self._copies.vectors, k)
        ids = self._copies.labels[rows]
        return [
            [Match(note_id, cosine) for note_id, cosine in zip(*found, strict=True) if note_id]
            for found in zip(ids.tolist(), cosines.tolist(), strict=True)
        ]

    def best(self, cosines: Vectors, count: int) -> dict[int, float]:
        """Given a query's cosine with each passage."""
        own = np.where(self._copies.labels != 0, cosines[self._sources], -np.inf)
        top = np.argpartition(-own, count)[:count] if len(own) > count else slice(None)
        found = zip(self._copies.labels[top].tolist(), own[top].tolist(), strict=True)
        return {note_id: cosine for note_id, cosine in found if note_id}

    def get(self, note_ids: Iterable[int] | None) -> tuple[Ints, Vectors]:
        wanted = sorted(self._row_of if note_ids is None else note_ids)
        rows = np.array([self._row_of[i] for i in wanted if i in self._row_of], np.int64)
        rows = rows[self._copies.labels[rows] != 0]
        return self._copies.labels[rows], self._copies.vectors[rows]

    def ids(self) -> Ints:
        return np.sort(self._copies.labels[self._copies.labels != 0])
