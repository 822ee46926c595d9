"""The first stage of a search: gathering the signals for every turn, and ranking by them."""

import threading
from dataclasses import replace
from datetime import date
from functools import partial

import numpy as np

from amem_desktop.arrays import Ints, Mask, Vectors, values_at
from amem_desktop.errors import InvalidRequestError
from amem_desktop.jobs.beside import beside
from amem_desktop.notes.indexes.keyword_index import KeywordIndex
from amem_desktop.notes.indexes.vector_space import VectorSpace
from amem_desktop.search import corpus_store, gathering, ranking
from amem_desktop.search.corpus import Corpus
from amem_desktop.search.exact import filters
from amem_desktop.search.exact.filters import Permitted
from amem_desktop.search.exact.levels import exactness_of, without_typos
from amem_desktop.search.exact.matching import Exactness, Matcher
from amem_desktop.search.exact.syntax import Request, read_request
from amem_desktop.search.first_stage import FirstStage, best
from amem_desktop.search.note_index import NoteIndex
from amem_desktop.search.query import read_query
from amem_desktop.search.records import SearchOptions, Signal
from amem_desktop.text.date_ranges import DateReader
from amem_desktop.vault import history
from amem_desktop.vault.storage.session import Session
from amem_desktop.vault.vault import Vault

_MOST_HITS_A_WORD = 5000  # a commoner word says little
_NOTE_HITS = 200
_LINKS_FOLLOWED_FROM = 5
_PLAUSIBLE_COSINE = 0.3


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
        options: SearchOptions,
        space: VectorSpace | None,
        permitted: Permitted | None = None,
        within: Ints | None = None,
    ) -> FirstStage:
        """Without `space`, meaning is left out. `within` are the keys of all that may be found."""
        with self._vault.read() as session:
            corpus = self._corpus_at(session, head := history.head(session))
            hidden = corpus.repeated
            readable = ~(hidden if options.with_workspace else hidden | corpus.in_workspace)
            if permitted:
                readable &= corpus.among(permitted.keys)
            reads_notes = Signal.NOTES in options.signals and not permitted
            lookup = self._keywords.lookup(head)
            matcher = Matcher(
                corpus, self.note_index, lookup, session, readable, reads_notes, not permitted
            )
            dates, request = dates_of(corpus, readable), Request(text, loose=text)
            if options.has_syntax:
                request = read_request(
                    text, dates, lambda words: bool((matcher.with_sentence(words) & readable).any())
                )
            try:
                allowed = filters.allowed(matcher, request, permitted)
            except InvalidRequestError as error:
                return _nothing(corpus, request, str(error))
            if options.among_notes is not None:
                allowed &= corpus.among(
                    self.note_index.items_of(np.array(options.among_notes, np.int64))
                )
            if within is not None:
                allowed &= corpus.among(within)
            if not allowed.any():
                return _nothing(corpus, request)
            if not request.text:
                return _listing(corpus, request, allowed)
            found = self._ranked(matcher, request, allowed, options, space, head)
            if permitted or request.is_prose or found.exactness.any():
                return found
            return replace(found, suggestion=without_typos(text, request, matcher))

    def speakers_and_subject(self, text: str) -> tuple[list[str], str]:
        """The speakers that a query names, and what else it has."""
        with self._vault.read() as session:
            corpus = self.corpus(session)
        query = read_query(text, corpus, DateReader(date.today(), date.today()), {Signal.SPEAKER})
        return [corpus.speakers.texts[position] for position in query.speakers], query.subject

    def vectors(self, keys: Ints, space: VectorSpace | None, width: int) -> Vectors:
        """Each item's vector, or zeros where it has none."""
        found = np.zeros((len(keys), width), np.float32)
        if space and len(keys) and space.size:
            with self._vault.read() as session:
                corpus = self.corpus(session)
            positions = corpus.positions(keys)
            rows = values_at(self._vector_rows(corpus, space), positions, missing=-1)
            found[rows >= 0] = space.at_rows(rows[rows >= 0])
        return found

    def load(self) -> None:
        with self._vault.read() as session:
            self.corpus(session)

    def corpus(self, session: Session) -> Corpus:
        return self._corpus_at(session, history.head(session))

    def _corpus_at(self, session: Session, head: int) -> Corpus:
        with self._lock:
            corpus, seq = self._corpus or (None, 0)
            if corpus is None or (head > seq and corpus_store.has_changed(session, seq)):
                corpus = corpus_store.load(session)
            self._corpus = corpus, max(head, seq)
            self.note_index.follow(session, head)
            return corpus

    def _ranked(
        self,
        matcher: Matcher,
        request: Request,
        allowed: Mask,
        options: SearchOptions,
        space: VectorSpace | None,
        head: int,
    ) -> FirstStage:
        corpus, signals = matcher.corpus, options.signals
        query = read_query(request.text, corpus, dates_of(corpus, matcher.readable), signals)
        by_meaning = None
        if space and Signal.MEANING in signals:
            by_meaning = beside(partial(self._cosines, corpus, space, query.subject, head))
        exactness, words, is_listing = exactness_of(matcher, request, query, options)
        looked_up = [
            *query.words,
            *(w for w in words if w.casefold() not in request.text.casefold()),
        ]
        is_filtered = np.count_nonzero(allowed) < len(corpus) // 2
        matches = gathering.by_keywords(
            matcher,
            looked_up * (Signal.KEYWORDS in signals),
            None if is_filtered else _MOST_HITS_A_WORD,
        )
        if by_meaning:
            cosines, of_notes = by_meaning()
            matches = replace(matches, cosines=cosines, note_cosines=of_notes)
        evidence = gathering.evidence(matcher, matches, described=Signal.NOTES in signals)
        exactness[~allowed] = 0
        total = ranking.scores(corpus, query, evidence, allowed, exactness > 0, signals)
        if Signal.LINKS in signals:
            seeds = corpus.keys[best(total, _LINKS_FOLLOWED_FROM)]
            ranking.raise_linked(total, corpus.among(self.note_index.linked_to(seeds)))
        is_plausible = evidence.bm25 > 0
        if evidence.cosines is not None:
            is_plausible |= evidence.cosines >= _PLAUSIBLE_COSINE
        return FirstStage(
            corpus, request, allowed, total, exactness, is_plausible, tuple(words), is_listing
        )

    def _cosines(
        self, corpus: Corpus, space: VectorSpace, subject: str, head: int
    ) -> tuple[Vectors, dict[int, float]]:
        """Of every item, and of the best notes."""
        similarity = space.similarity(space.embedder.embed([(subject,)])[0], _NOTE_HITS, head)
        return similarity.of_rows(self._vector_rows(corpus, space)), similarity.best_notes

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


def dates_of(corpus: Corpus, readable: Mask) -> DateReader:
    first, last = corpus.first_and_last_day(readable)
    return DateReader(date.today(), min(date.today(), last), first)


def _nothing(corpus: Corpus, request: Request, problem: str = "") -> FirstStage:
    return replace(_listing(corpus, request, np.zeros(len(corpus), bool)), problem=problem)


def _listing(corpus: Corpus, request: Request, allowed: Mask) -> FirstStage:
    """All that passes the filters, the latest first."""
    scores = np.where(allowed, np.nan_to_num(corpus.epoch) / 1e9, -np.inf)
    exactness = allowed * np.int64(Exactness.AROUND)
    return FirstStage(corpus, request, allowed, scores, exactness, allowed, is_listing=True)
