"""The first stage of a search: gathering the signals for every turn, and ranking by them."""

import threading
from collections.abc import Collection
from datetime import date

import numpy as np

from amem_desktop.arrays import Floats, Ints, Vectors, positions_in
from amem_desktop.notes.indexes import item_keys
from amem_desktop.notes.indexes.keyword_index import KeywordIndex
from amem_desktop.notes.indexes.vector_space import VectorSpace
from amem_desktop.notes.records import ItemId
from amem_desktop.search import corpus_store, ranking
from amem_desktop.search.corpus import Corpus
from amem_desktop.search.note_index import NoteIndex
from amem_desktop.search.query import read_query
from amem_desktop.search.records import Signal
from amem_desktop.vault import history
from amem_desktop.vault.storage.session import Session
from amem_desktop.vault.vault import Vault

_KEYWORD_HITS = 1000
_NOTE_HITS = 200
_LINKS_FOLLOWED_FROM = 5


class Retriever:
    def __init__(self, vault: Vault, keywords: KeywordIndex) -> None:
        self._vault, self._keywords = vault, keywords
        self.note_index = NoteIndex()
        self._lock = threading.Lock()
        self._corpus: tuple[Corpus, int] | None = None  # and the change that it is as of
        self._rows: tuple[Corpus, VectorSpace, int, Ints] | None = None

    def retrieve(
        self,
        text: str,
        count: int,
        signals: Collection[Signal],
        space: VectorSpace | None,
        *,
        with_workspace: bool = False,
        among: Ints | None = None,
    ) -> list[tuple[ItemId, float]]:
        """The best items with their scores. Without `space`, meaning is left out, and with
        `among`, all that do not have one of those keys."""
        with self._vault.read() as session:
            if not len(corpus := self._current_corpus(session)):
                return []
            query = read_query(text, corpus, date.today(), signals)
            bm25, by_notes = np.zeros(len(corpus)), []
            if Signal.KEYWORDS in signals:
                of_turns, of_notes = self._keywords.search(
                    query.keywords, max(_KEYWORD_HITS, count)
                )
                turn_ids, scores = _as_arrays(of_turns)
                _raise(bm25, corpus, item_keys.of_turns(turn_ids), scores)
                by_notes.append((bm25, of_notes))
            cosines = None
            if space and Signal.MEANING in signals:
                similarity = space.similarity(
                    space.embedder.embed([(query.subject,)])[0], _NOTE_HITS
                )
                rows = self._vector_rows(corpus, space)
                cosines = similarity.of_rows(rows)
                by_notes.append((cosines, similarity.best_notes))
            _add_notes(self.note_index, corpus, by_notes, described=Signal.NOTES in signals)
            left_out = corpus.repeated | (corpus.in_workspace & (not with_workspace))
            if among is not None:
                left_out |= ~np.isin(corpus.keys, among)
            bm25[left_out] = 0
            if cosines is not None:
                cosines[left_out] = np.nan
            total = ranking.scores(corpus, query, bm25, cosines, signals)
            total[left_out] = -np.inf
            if Signal.LINKS in signals:
                seeds = corpus.keys[ranking.best(total, _LINKS_FOLLOWED_FROM)]
                linked = corpus.positions(self.note_index.linked_to(seeds))
                linked = linked[linked >= 0]
                ranking.raise_linked(total, linked[~left_out[linked]])
        top = ranking.best(total, count)
        return list(zip(item_keys.unpack(corpus.keys[top]), total[top].tolist(), strict=True))

    def named_speakers(self, text: str) -> list[str]:
        with self._vault.read() as session:
            corpus = self._current_corpus(session)
        named = read_query(text, corpus, date.today(), {Signal.SPEAKER}).speakers
        return [corpus.speakers[position] for position in named]

    def vectors(self, keys: Ints, space: VectorSpace | None, width: int) -> Vectors:
        """Each item's vector, or zeros where it has none."""
        found = np.zeros((len(keys), width), np.float32)
        if space and len(keys) and space.size:
            with self._vault.read() as session:
                corpus = self._current_corpus(session)
            positions = corpus.positions(keys)
            rows = np.append(self._vector_rows(corpus, space), -1)[positions]
            found[rows >= 0] = space.at_rows(rows[rows >= 0])
        return found

    def _current_corpus(self, session: Session) -> Corpus:
        with self._lock:
            head, (corpus, seq) = history.head(session), self._corpus or (None, 0)
            if corpus is None or (head > seq and corpus_store.has_changed(session, seq)):
                corpus = corpus_store.load(session)
            self._corpus = corpus, max(head, seq)
            self.note_index.follow(session, head)
            return corpus

    def _vector_rows(self, corpus: Corpus, space: VectorSpace) -> Ints:
        """The row of each item's vector. Only those that had none are looked up again."""
        with self._lock:
            known, size = self._rows, space.size
            if not (known and known[0] is corpus and known[1] is space):
                known = corpus, space, -1, np.full(len(corpus), -1)
            rows = known[3]
            if known[2] != size:
                rows = rows.copy()
                rows[rows < 0] = space.rows_of(corpus.text_keys[rows < 0])
            self._rows = corpus, space, size, rows
            return rows


def _add_notes(
    note_index: NoteIndex,
    corpus: Corpus,
    found: list[tuple[Floats, dict[int, float]]],
    *,
    described: bool,
) -> None:
    """A turn counts for the best of its text, its notes and its facts. A typed note is all text."""
    for values, by_note in found:
        note_ids, scores = _as_arrays(by_note)
        keys = _found_as(note_index, corpus, note_ids, values)
        counts = item_keys.are_notes(keys) | (described & note_index.add_to_their_turns(note_ids))
        _raise(values, corpus, keys[counts], scores[counts])
        if described:
            _raise(values, corpus, note_index.keys_cited_by(note_ids), scores)


def _found_as(note_index: NoteIndex, corpus: Corpus, note_ids: Ints, values: Floats) -> Ints:
    """Each note's key. For a summary, that of its turn with the highest value."""
    found = note_index.keys_of(note_ids)
    keys, owners = note_index.turns_of(note_ids)
    if len(keys):
        positions = corpus.positions(keys)
        own = np.where(positions >= 0, np.nan_to_num(values[positions], nan=-np.inf), -np.inf)
        order = np.lexsort((keys, -own, owners))
        notes, firsts = np.unique(owners[order], return_index=True)
        at = positions_in(notes, note_ids)
        found[at >= 0] = keys[order][firsts][at[at >= 0]]
    return found


def _as_arrays(scores: dict[int, float]) -> tuple[Ints, Floats]:
    count = len(scores)
    return np.fromiter(scores, np.int64, count), np.fromiter(scores.values(), float, count)


def _raise(values: Floats, corpus: Corpus, keys: Ints, scores: Floats) -> None:
    positions = corpus.positions(keys)
    np.fmax.at(values, positions[positions >= 0], scores[positions >= 0].astype(values.dtype))
