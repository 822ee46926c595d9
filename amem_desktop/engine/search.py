"""Search by keywords and by meaning, over turns and notes."""

import logging
import threading
from collections.abc import Iterable

from amem_desktop.domain.errors import AmemError, EmbedderUnavailableError, InvalidRequestError
from amem_desktop.domain.ports import Embedder
from amem_desktop.domain.text import clean_text
from amem_desktop.domain.views import Hit, SearchResult
from amem_desktop.engine.core import Core
from amem_desktop.engine.notes import neighbours
from amem_desktop.memory.retrieval import blend
from amem_desktop.store import notes, turns
from amem_desktop.store.session import Session

_log = logging.getLogger(__name__)
_CANDIDATES = 200
_LINKED_A_HIT = 5


class Search:
    """A candidate's key is its turn's id, or for a note without a turn its own id negated."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self._embedder: Embedder | None = None  # set once the disk has been searched for it
        self._why_unloaded = ""
        self._warming = threading.Lock()

    def search(self, query: str, k: int, wait_for_embedder: bool) -> SearchResult:
        if k < 1:
            raise InvalidRequestError("The number of hits must be at least 1.")
        query = clean_text(query).strip()
        if not query:
            return SearchResult(())
        limit = max(_CANDIDATES, 3 * k)
        by_keyword = self._core.keywords.search(query, limit)
        by_meaning: tuple[dict[int, float], dict[int, float]] = ({}, {})
        warning = ""
        if self._core.settings.embedder is not None:
            try:
                if wait_for_embedder or (self._embedder and self._embedder.loaded):
                    by_meaning = self._by_meaning(query, limit)
                else:
                    self.warm_up()
                    warning = self._why_unloaded
            except EmbedderUnavailableError as error:
                warning = _keywords_alone(error)
        with self._core.database.read() as session:
            ranked = blend(_by_candidate(session, *by_keyword), _by_candidate(session, *by_meaning))
            return SearchResult(_hits(session, ranked[:k]), warning=warning)

    def warm_up(self) -> None:
        """Never downloads, and looks once: drafting loads the same embedder if it comes later."""
        if self._embedder is None and self._warming.acquire(blocking=False):
            threading.Thread(target=self._load, name="warm-up", daemon=True).start()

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

    def _by_meaning(self, query: str, limit: int) -> tuple[dict[int, float], dict[int, float]]:
        space = self._core.space()
        vector = space.embedder.embed([(query,)])
        self._embedder = space.embedder
        cosines = space.nearest_texts(vector[0], limit)
        with self._core.database.read() as session:
            found = turns.with_text_keys(session, cosines)
        [matches] = space.nearest_notes(vector, limit)
        return {i: cosines[key] for i, key in found}, {m.id: m.cosine for m in matches}


def _keywords_alone(error: EmbedderUnavailableError) -> str:
    return f"Searched by keywords alone. {error}"


def _by_candidate(
    session: Session, turn_scores: dict[int, float], note_scores: dict[int, float]
) -> dict[int, float]:
    """A turn counts for the better of its own text and the note written about it."""
    scores = dict(turn_scores)
    for note_id, turn_ids in notes.source_turns(session, note_scores).items():
        key = turn_ids[0] if turn_ids else -note_id
        scores[key] = max(note_scores[note_id], scores.get(key, note_scores[note_id]))
    return scores


def _hits(session: Session, ranked: Iterable[tuple[int, float]]) -> tuple[Hit, ...]:
    scores = dict(ranked)
    found_turns = turns.get(session, (key for key in scores if key > 0))
    note_ids = notes.of_turns(session, found_turns) | {key: -key for key in scores if key < 0}
    found_notes = notes.get(session, note_ids.values())
    linked = neighbours(session, found_notes)
    return tuple(
        Hit(
            score,
            found_notes.get(note_ids.get(key, 0)),
            found_turns.get(key),
            tuple(linked.get(note_ids.get(key, 0), [])[:_LINKED_A_HIT]),
        )
        for key, score in scores.items()
    )
