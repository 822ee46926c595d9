"""The bounded part of the relevance matrix that a new query learns from, kept in memory."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from amem_desktop.arrays import Vectors
from amem_desktop.notes.indexes.vector_space import VectorSpace
from amem_desktop.search.earm.experience import WINDOW, Column, PastScores
from amem_desktop.search.earm.ranking import Correction
from amem_desktop.search.reranking import score_store
from amem_desktop.vault.vault import Vault

_CORRECTIONS = 1000


class ScoreCache:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._lock = threading.Lock()  # never held while a judge works
        self._experience: dict[tuple[str, str], PastScores] = {}  # by judge and vector space
        self._corrections: dict[str, list[Correction]] = {}  # by vector space

    @contextmanager
    def changing(self) -> Iterator[None]:
        with self._lock:
            self._experience, self._corrections = {}, {}
            yield

    @contextmanager
    def adding(self, judge: str, space: str, column: Column) -> Iterator[None]:
        """Hold this while a new query's scores are written."""
        with self._lock:
            yield
            if experience := self._experience.get((judge, space)):
                experience.add(column)

    def experience(self, judge: str, space: VectorSpace) -> PastScores:
        with self._lock:
            if (judge, space.name) not in self._experience:
                self._experience = {(judge, space.name): self._load_experience(judge, space)}
            return self._experience[judge, space.name]

    def corrections(self, space: VectorSpace) -> list[Correction]:
        with self._lock:
            if space.name not in self._corrections:
                with self._vault.read() as session:
                    rows = score_store.corrections(session, _CORRECTIONS)
                vectors = self._vectors({query_id for query_id, *_ in rows}, space)
                found = [Correction(vectors[i], item, said) for i, item, said in rows]
                self._corrections = {space.name: found}
            return self._corrections[space.name]

    def _load_experience(self, judge: str, space: VectorSpace) -> PastScores:
        with self._vault.read() as session:
            ids = [query.id for query in score_store.latest(session, WINDOW, judge)]
            table = score_store.columns(session, ids)
        vectors = self._vectors(set(ids), space)
        owners, *cells = (column.to_numpy() for column in table.columns)
        ends = zip(*(np.searchsorted(owners, ids, side) for side in ("left", "right")), strict=True)
        return PastScores(
            Column.of(vectors[query_id], *(values[start:stop] for values in cells))
            for query_id, (start, stop) in zip(ids, ends, strict=True)
        )

    def _vectors(self, ids: set[int], space: VectorSpace) -> dict[int, Vectors]:
        """Those that another embedder made are made again."""
        with self._vault.read() as session:
            found = score_store.vectors(session, ids, space.name)
            others = score_store.get(session, ids - found.keys())
        if others:
            made = space.embedder.embed([(query.text,) for query in others.values()])
            found.update(zip(others, made, strict=True))
            with self._vault.write() as session:
                for query_id in others:
                    score_store.set_vector(session, query_id, space.name, found[query_id])
        return found
