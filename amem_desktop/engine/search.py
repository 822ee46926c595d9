"""Search by keywords and by meaning, over turns and notes."""

import logging
import threading

from amem_desktop.domain.errors import AmemError, EmbedderUnavailableError, InvalidRequestError
from amem_desktop.domain.events import EmbedderChanged, RelevanceChanged
from amem_desktop.domain.graph import Ints
from amem_desktop.domain.ports import Embedder
from amem_desktop.domain.search import Rerank, SearchOptions, Signal
from amem_desktop.domain.settings import ModelChoice, checked_embedder_name
from amem_desktop.domain.task import Task
from amem_desktop.domain.text import clean_text
from amem_desktop.domain.views import Hit, SearchResult
from amem_desktop.engine.core import Core
from amem_desktop.engine.notes import neighbours
from amem_desktop.engine.reranker import Reranker
from amem_desktop.engine.retriever import Retriever
from amem_desktop.engine.vector_space import VectorSpace
from amem_desktop.store import notes, turns

_log = logging.getLogger(__name__)
_LONGEST_QUERY = 4000
_LINKED_A_HIT = 5


class Search:
    """A candidate's key is its turn's id, or for a note without a turn its own id negated."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self._embedder: Embedder | None = None  # set once the disk has been searched for it
        self.retriever = Retriever(core)
        self.reranker = Reranker(core, self.retriever)
        self._why_unloaded = ""
        self._warming = threading.Lock()

    def search(self, query: str, k: int, options: SearchOptions) -> SearchResult:
        if not (query := checked_query(query, k)):
            return SearchResult(())
        space, warning, provisional = None, "", False
        if self._core.settings.embedder is not None and Signal.MEANING in options.signals:
            space, warning = self.loaded_space(wait=options.wait_for_embedder)
            provisional = space is None and not warning
        ranked = self.retriever.retrieve(
            query, k, options.signals, space, with_workspace=options.with_workspace
        )
        hits = self._hits(ranked, with_linked=options.with_linked)
        return SearchResult(hits, warning=warning, provisional=provisional)

    def rerank(
        self, query: str, k: int, how: Rerank, choice: ModelChoice, task: Task
    ) -> SearchResult:
        if how is Rerank.OFF or not (query := checked_query(query, k)):
            return self.search(query, k, SearchOptions(with_linked=True))
        return self._reranked(query, k, how, None, choice, task)

    def rerank_among(
        self, keys: Ints, query: str, k: int, choice: ModelChoice, task: Task
    ) -> SearchResult:
        if not (query := checked_query(query, k)):
            raise InvalidRequestError("Say what to look for.")
        if not len(keys):
            return SearchResult(())
        return self._reranked(query, k, Rerank.EARM, keys, choice, task)

    def use_embedder(self, name: str) -> None:
        self._core.use_embedder(checked_embedder_name(name), is_chosen=True)
        self._embedder = self._core.space().embedder
        self._core.hub.publish(EmbedderChanged())

    def warm_up(self) -> None:
        """Never downloads, and looks once: drafting loads the same embedder if it comes later."""
        if self._embedder is None and self._warming.acquire(blocking=False):
            threading.Thread(target=self._load, name="warm-up", daemon=True).start()

    def _reranked(
        self, query: str, k: int, how: Rerank, among: Ints | None, choice: ModelChoice, task: Task
    ) -> SearchResult:
        space, warning = self.loaded_space(wait=True)
        found = self.reranker.rerank(query, k, how, space, choice, task, among)
        self._core.hub.publish(RelevanceChanged())
        hits = self._hits(found.ranked[:k], with_linked=among is None)
        return SearchResult(hits, found.query.judged, warning or found.warning)

    def _hits(self, ranked: list[tuple[int, float]], *, with_linked: bool) -> tuple[Hit, ...]:
        note_ids = self.retriever.ties.notes_of(key for key, _ in ranked).tolist()
        with self._core.database.read() as session:
            found_turns = turns.get(session, (key for key, _ in ranked if key > 0))
            found_notes = notes.get(session, note_ids)
            linked = neighbours(session, found_notes) if with_linked else {}
        return tuple(
            Hit(
                score,
                found_notes.get(i),
                found_turns.get(key),
                tuple(linked.get(i, ())[:_LINKED_A_HIT]),
            )
            for (key, score), i in zip(ranked, note_ids, strict=True)
        )

    def _load(self) -> None:
        try:
            self._core.adapters.prepare_embedder()
            if self._core.settings.embedder is not None:
                self._embedder = self._core.space().embedder
                self._embedder.load(download=False)
        except EmbedderUnavailableError as error:
            self._why_unloaded = _keywords_alone(error)
        except AmemError as error:
            _log.warning("%s", error)
        finally:
            self._warming.release()

    def loaded_space(self, *, wait: bool) -> tuple[VectorSpace | None, str]:
        """The vectors if their embedder is ready, and otherwise why not."""
        if self._core.settings.embedder is None:
            return None, ""
        if not (wait or (self._embedder and self._embedder.loaded)):
            self.warm_up()
            return None, self._why_unloaded
        space = self._core.space()
        try:
            space.embedder.load()
        except EmbedderUnavailableError as error:
            return None, _keywords_alone(error)
        self._embedder = space.embedder
        return space, ""


def checked_query(query: str, k: int = 1) -> str:
    if k < 1:
        raise InvalidRequestError("The number of hits must be at least 1.")
    return clean_text(query).strip()[:_LONGEST_QUERY]


def _keywords_alone(error: EmbedderUnavailableError) -> str:
    return f"Searched by keywords alone. {error}"
