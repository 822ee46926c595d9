"""Search by keywords and by meaning, over turns and notes."""

import logging
import threading

from amem_desktop.arrays import Ints
from amem_desktop.errors import AmemError, EmbedderUnavailableError, InvalidRequestError
from amem_desktop.jobs.task import Task
from amem_desktop.llm.records import Embedder
from amem_desktop.notes import note_store
from amem_desktop.notes.events import EmbedderChanged
from amem_desktop.notes.indexes.embeddings import Embeddings
from amem_desktop.notes.indexes.vector_space import VectorSpace
from amem_desktop.notes.operations import neighbours
from amem_desktop.notes.records import ItemId
from amem_desktop.operations import Effect, operation
from amem_desktop.search.records import Hit, Rerank, SearchOptions, SearchResult, Signal
from amem_desktop.search.reranking.records import RelevanceChanged
from amem_desktop.search.reranking.reranker import Reranker
from amem_desktop.search.retriever import Retriever
from amem_desktop.sources import turn_store
from amem_desktop.text.strings import clean_text
from amem_desktop.vault.settings import ModelChoice, checked_embedder_name
from amem_desktop.vault.vault import Vault

_log = logging.getLogger(__name__)
_LONGEST_QUERY = 4000
_LINKED_A_HIT = 5


class Search:
    def __init__(
        self, vault: Vault, embeddings: Embeddings, retriever: Retriever, reranker: Reranker
    ) -> None:
        self._vault, self._embeddings = vault, embeddings
        self._embedder: Embedder | None = None  # set once the disk has been searched for it
        self.retriever = retriever
        self.reranker = reranker
        self._why_unloaded = ""
        self._warming = threading.Lock()

    @operation(Effect.READS)
    def search(self, query: str, k: int, options: SearchOptions) -> SearchResult:
        """The best `k` distinct turns or typed notes."""
        if not (query := checked_query(query, k)):
            return SearchResult(())
        space, warning, provisional = None, "", False
        if self._vault.settings.embedder is not None and Signal.MEANING in options.signals:
            space, warning = self.loaded_space(wait=options.wait_for_embedder)
            provisional = space is None and not warning
        ranked = self.retriever.retrieve(
            query, k, options.signals, space, with_workspace=options.with_workspace
        )
        hits = self._hits(ranked, with_linked=options.with_linked)
        return SearchResult(hits, warning=warning, provisional=provisional)

    @operation(Effect.READS)
    def rerank(
        self, query: str, k: int, how: Rerank, choice: ModelChoice, task: Task
    ) -> SearchResult:
        """The same with linked notes, after a judge has scored some candidates. Unless `how` is
        off, the query becomes a column of the relevance matrix."""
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

    @operation(Effect.DESTROYS)
    def use_embedder(self, name: str) -> None:
        """Change the embedder for good. Text is found by its keywords until it is embedded."""
        self._embeddings.use_embedder(checked_embedder_name(name), is_chosen=True)
        self._embedder = self._embeddings.space().embedder
        self._vault.events.publish(EmbedderChanged())

    @operation(Effect.READS)
    def warm_up(self) -> None:
        """Load the embedder in the background if it is on disk. It is never downloaded here."""
        if self._embedder is None and self._warming.acquire(blocking=False):
            threading.Thread(target=self._load, name="warm-up", daemon=True).start()

    def _reranked(
        self, query: str, k: int, how: Rerank, among: Ints | None, choice: ModelChoice, task: Task
    ) -> SearchResult:
        space, warning = self.loaded_space(wait=True)
        found = self.reranker.rerank(query, k, how, space, choice, task, among)
        self._vault.events.publish(RelevanceChanged())
        hits = self._hits(found.ranked[:k], with_linked=among is None)
        return SearchResult(hits, found.query.judged, warning or found.warning)

    def _hits(self, ranked: list[tuple[ItemId, float]], *, with_linked: bool) -> tuple[Hit, ...]:
        items = [item for item, _ in ranked]
        note_ids = self.retriever.note_index.main_notes(items)
        with self._vault.read() as session:
            turns = turn_store.get(session, (item.turn_id for item in items if item.turn_id))
            notes = note_store.get(session, filter(None, note_ids))
            linked = neighbours(session, notes) if with_linked else {}
        return tuple(
            Hit(
                item,
                score,
                notes.get(note_id or 0),
                turns.get(item.turn_id or 0),
                tuple(linked.get(note_id or 0, ())[:_LINKED_A_HIT]),
            )
            for (item, score), note_id in zip(ranked, note_ids, strict=True)
        )

    def _load(self) -> None:
        try:
            if self._vault.settings.embedder is None:
                self._embeddings.import_libraries()
            else:
                self._embedder = self._embeddings.space().embedder
                self._embedder.load(download=False)
        except EmbedderUnavailableError as error:
            self._why_unloaded = _keywords_alone(error)
        except AmemError as error:
            _log.warning("%s", error)
        finally:
            self._warming.release()

    def loaded_space(self, *, wait: bool) -> tuple[VectorSpace | None, str]:
        """The vectors if their embedder is ready, and otherwise why not."""
        if self._vault.settings.embedder is None:
            return None, ""
        if not (wait or (self._embedder and self._embedder.loaded)):
            self.warm_up()
            return None, self._why_unloaded
        space = self._embeddings.space()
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
