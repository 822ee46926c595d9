"""Search by keywords and by meaning, over turns and notes."""

import logging
import threading
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from amem_desktop.errors import AmemError, EmbedderUnavailableError, InvalidRequestError
from amem_desktop.jobs.beside import beside
from amem_desktop.jobs.task import Task
from amem_desktop.llm.records import Embedder
from amem_desktop.notes.events import EmbedderChanged
from amem_desktop.notes.indexes import item_keys
from amem_desktop.notes.indexes.embeddings import Embeddings
from amem_desktop.notes.indexes.vector_space import VectorSpace
from amem_desktop.notes.operations import neighbours
from amem_desktop.notes.records import ItemId
from amem_desktop.operations import Effect, operation
from amem_desktop.search import item_store
from amem_desktop.search.exact.filters import Permitted
from amem_desktop.search.exact.matching import Exactness
from amem_desktop.search.first_stage import FirstStage, exact_first
from amem_desktop.search.records import Hit, Rerank, SearchOptions, SearchResult, Signal
from amem_desktop.search.reranking.records import RelevanceChanged
from amem_desktop.search.reranking.reranker import Reranker
from amem_desktop.search.retriever import Retriever
from amem_desktop.text.strings import clean_text
from amem_desktop.vault.settings import ModelChoice, checked_embedder_name
from amem_desktop.vault.vault import Vault

_log = logging.getLogger(__name__)
_LONGEST_QUERY = 4000
_LINKED_A_HIT = 5
_FIRM = 0.5  # a leaning from a correction on nearly the same query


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
        found, warning, provisional = self.first_stage(query, options)
        result = self._result(found, found.ranked(k), k, with_linked=options.with_linked)
        return replace(result, warning=warning, provisional=provisional)

    def first_stage(self, query: str, options: SearchOptions) -> tuple[FirstStage, str, bool]:
        """With it a warning, and whether it went without meaning because that is still loading."""
        space, warning, provisional = None, "", False
        if self._vault.settings.embedder is not None and Signal.MEANING in options.signals:
            if self._embedder is None:  # the first search reads the corpus while the vectors load
                beside(self.retriever.load)
            space, warning = self.loaded_space(wait=options.wait_for_embedder)
            provisional = space is None and not warning
        found = self.retriever.retrieve(query, options, space)
        return found, found.problem or warning, provisional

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
        self, permitted: Permitted, query: str, k: int, choice: ModelChoice, task: Task
    ) -> SearchResult:
        if not (query := checked_query(query, k)):
            raise InvalidRequestError("Say what to look for.")
        if not len(permitted.keys):
            return SearchResult(())
        return self._reranked(query, k, Rerank.EARM, permitted, choice, task)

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
        self,
        query: str,
        k: int,
        how: Rerank,
        permitted: Permitted | None,
        choice: ModelChoice,
        task: Task,
    ) -> SearchResult:
        space, warning = self.loaded_space(wait=True)
        found = self.reranker.rerank(query, k, how, space, choice, task, permitted)
        self._vault.events.publish(RelevanceChanged())
        result = self._result(
            found.first_stage, found.ranked, k, found.leaning, with_linked=not permitted
        )
        warning = found.first_stage.problem or warning or found.warning
        return replace(result, judged=found.query.judged, warning=warning)

    def _result(
        self,
        found: FirstStage,
        ranked: list[tuple[ItemId, float]],
        k: int,
        leaning: Mapping[ItemId, float] = {},
        *,
        with_linked: bool,
    ) -> SearchResult:
        """Exact matches come first, unless the user has corrected that."""
        exactness = found.exactness_of(item_keys.pack(item for item, _ in ranked))
        said = np.array([leaning.get(item, 0.0) for item, _ in ranked])
        levels = np.select([said > _FIRM, said < -_FIRM], [max(Exactness), 0], exactness)
        scores = exact_first(np.array([score for _, score in ranked]), levels)
        top = np.argsort(-scores, kind="stable")[:k].tolist()
        hits = self._hits([(ranked[i][0], float(scores[i])) for i in top], with_linked=with_linked)
        return SearchResult(
            tuple(replace(h, is_exact=bool(exactness[i])) for h, i in zip(hits, top, strict=True)),
            exact=int(np.count_nonzero(found.exactness)),
            suggestion=found.suggestion,
        )

    def _hits(self, ranked: list[tuple[ItemId, float]], *, with_linked: bool) -> tuple[Hit, ...]:
        items = [item for item, _ in ranked]
        note_ids = self.retriever.note_index.main_notes(items)
        turns, notes = item_store.turns_and_notes(self._vault, items, note_ids)
        linked = {}
        if with_linked:
            with self._vault.read() as session:
                linked = neighbours(session, notes)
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
            if self._vault.settings.embedder is not None:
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
