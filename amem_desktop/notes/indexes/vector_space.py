"""One embedder's vectors: stored in the vault, mirrored in memory, and matched to notes."""

import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from amem_desktop.arrays import Ints, Vectors
from amem_desktop.jobs.task import Task
from amem_desktop.llm.records import Embedder
from amem_desktop.notes.indexes import vector_store
from amem_desktop.notes.indexes.matrix import Matrix
from amem_desktop.notes.indexes.note_vectors import Match, NoteVectors
from amem_desktop.notes.indexes.vector_store import Passage
from amem_desktop.text.keys import Document, document_key
from amem_desktop.vault import history, settings_store
from amem_desktop.vault.storage.database import Database
from amem_desktop.vault.storage.session import Session

TEXTS_BETWEEN_PAUSES = 32  # a search or a cancellation waits for at most this many
_RECIPE = 1  # raise it when the same text would be embedded differently


def space_name(embedder: str) -> str:
    return f"{embedder}#{_RECIPE}"


def stored_space_name(session: Session) -> str:
    return space_name(settings_store.load(session).embedder or "")


@dataclass(frozen=True)
class Similarity:
    """One query against every text, each by its best passage."""

    cosines: Vectors
    best_notes: dict[int, float]

    def of_rows(self, rows: Ints) -> Vectors:
        """NaN for a text that had no vector."""
        found = np.full(len(rows), np.nan, np.float32)
        if len(self.cosines):
            self.cosines.take(rows, mode="clip", out=found)
            found[(rows < 0) | (rows >= len(self.cosines))] = np.nan
        return found


class VectorSpace:
    def __init__(self, embedder_name: str, embedder: Embedder, database: Database) -> None:
        self.name = space_name(embedder_name)
        self.embedder = embedder
        self._database = database
        self._lock = threading.RLock()
        self._passages = Matrix()
        self._first_row: dict[int, int] = {}
        self._split_keys: set[int] = set()
        self._later_rows = self._first_of_later = self._later_starts = np.empty(0, np.int64)
        self._notes = NoteVectors(self._passages)
        self._facts = NoteVectors(self._passages)  # those inside notes
        self._seq = 0
        with database.read() as session:
            self._remember(vector_store.load(session, self.name))

    def vectors_of(self, documents: Sequence[Document], task: Task | None = None) -> Vectors:
        """Each document's vector, embedding and storing those not seen before."""
        keys = [document_key(document) for document in documents]
        new = {
            key: doc for key, doc in zip(keys, documents, strict=True) if key not in self._first_row
        }
        if new:
            passages = [Passage(key, 0, 0, len(document[0])) for key, document in new.items()]
            self._store(passages, self._embedded(list(new.values()), task))
        with self._lock:
            return self._passages.at(self.rows_of(np.array(keys, np.int64)))

    def later_passages(self, text: str) -> list[Passage]:
        """The passages of a long text, after its first, if they have no vectors yet."""
        key = document_key((text,))
        spans = [] if key in self._split_keys else self.embedder.passages(text)
        return [Passage(key, part, *span) for part, span in enumerate(spans) if part]

    def embed_later_passages(self, text: str, task: Task) -> None:
        if passages := self.later_passages(text):
            documents = [(text[passage.start : passage.stop],) for passage in passages]
            self._store(passages, self._embedded(documents, task))

    def nearest_notes(self, queries: Vectors, k: int) -> list[list[Match]]:
        with self._lock:
            self._follow_history()
            return self._notes.nearest(queries, k)

    def nearest_facts(self, queries: Vectors, k: int) -> list[list[Match]]:
        """Of those inside notes."""
        with self._lock:
            self._follow_history()
            return self._facts.nearest(queries, k)

    @property
    def size(self) -> int:
        return len(self._passages)

    def rows_of(self, text_keys: Ints) -> Ints:
        """Each text's row in a `Similarity`, or -1 if it has no vector yet."""
        return np.array([self._first_row.get(key, -1) for key in text_keys.tolist()], np.int64)

    def at_rows(self, rows: Ints) -> Vectors:
        with self._lock:
            return self._passages.at(rows)

    def cosines(self, queries: Vectors) -> Vectors:
        """Of each query with every row."""
        with self._lock:
            return self._passages.cosines(queries)

    def nearest_passage(self, text: str, query: Vectors) -> int:
        """Where in the text its passage that is closest to the query starts."""
        with self._lock:
            if (first := self._first_row.get(document_key((text,)))) is None:
                return 0
            later = np.flatnonzero(self._first_of_later == first)
            cosines = self._passages.at(np.append(first, self._later_rows[later])) @ query
            return int([0, *self._later_starts[later]][cosines.argmax()])

    def similarity(self, query: Vectors, notes: int, as_of: int | None = None) -> Similarity:
        """`as_of` is the latest change, if the caller has just read it."""
        with self._lock:
            self._follow_history(as_of)
            cosines = self._passages.cosines(query[None])[0]
            np.maximum.at(cosines, self._first_of_later, cosines[self._later_rows])
            best = self._notes.best(cosines, notes) | self._facts.best(cosines, notes)
        return Similarity(cosines, best)

    def note_vectors(self, note_ids: Iterable[int] | None = None) -> tuple[Ints, Vectors]:
        """The ids of those live notes that have a vector, ascending, and their vectors."""
        with self._lock:
            self._follow_history()
            return self._notes.get(note_ids)

    def fact_vectors(self, fact_ids: Iterable[int]) -> tuple[Ints, Vectors]:
        """The same for the facts inside notes."""
        with self._lock:
            self._follow_history()
            return self._facts.get(fact_ids)

    def note_ids(self) -> Ints:
        """The live notes that have a vector, ascending."""
        with self._lock:
            self._follow_history()
            return self._notes.ids()

    def stored_vectors(self, text_keys: dict[int, int]) -> tuple[Ints, Vectors]:
        """The ids, ascending, whose text has a vector already, and those vectors."""
        with self._lock:
            ids = sorted(i for i, key in text_keys.items() if key in self._first_row)
            rows = [self._first_row[text_keys[i]] for i in ids]
            return np.array(ids, np.int64), self._passages.at(np.array(rows, np.int64))

    def _embedded(self, documents: Sequence[Document], task: Task | None) -> Vectors:
        parts = []
        for start in range(0, len(documents), TEXTS_BETWEEN_PAUSES):
            if task:
                task.give_way()
            parts.append(self.embedder.embed(documents[start : start + TEXTS_BETWEEN_PAUSES]))
        return np.concatenate(parts)

    def _store(self, passages: list[Passage], embedded: Vectors) -> None:
        with self._lock:  # another thread may have embedded the same text meanwhile
            is_new = [
                passage.text_key not in (self._split_keys if passage.part else self._first_row)
                for passage in passages
            ]
            passages = [passage for passage, new in zip(passages, is_new, strict=True) if new]
            with self._database.write() as session:
                vector_store.add(session, self.name, passages, embedded[is_new])
            keys = np.array([passage.text_key for passage in passages], np.int64)
            parts = np.array([passage.part for passage in passages], np.int64)
            starts = np.array([passage.start for passage in passages], np.int64)
            self._remember([(keys, parts, starts, embedded[is_new])])

    def _remember(self, batches: Iterable[tuple[Ints, Ints, Ints, Vectors]]) -> None:
        columns, before = [np.empty((3, 0), np.int64)], len(self._passages)
        for *numbers, embedded in batches:
            columns.append(np.array(numbers))
            self._passages.append(embedded)
        keys, parts, starts = np.hstack(columns)
        rows = np.flatnonzero(parts == 0)
        first_rows = rows + before
        self._first_row.update(zip(keys[rows].tolist(), first_rows.tolist(), strict=True))
        later = np.flatnonzero(parts > 0)
        self._split_keys.update(keys[later].tolist())
        self._later_rows = np.append(self._later_rows, later + before)
        self._later_starts = np.append(self._later_starts, starts[later])
        self._first_of_later = np.append(self._first_of_later, self.rows_of(keys[later]))

    def _follow_history(self, as_of: int | None = None) -> None:
        if as_of is None or as_of > self._seq:
            with self._database.read() as session:
                head = history.head(session)
                changed = vector_store.note_keys(session, self._seq) if head > self._seq else []
            self._seq = head
            for note_id, key, is_fact in changed:
                (self._facts if is_fact else self._notes).expect(note_id, key)
        for each in (self._notes, self._facts):
            each.take_those_made(self._first_row)
