"""Reading the relevance matrix, and correcting it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from amem_desktop.arrays import Ints
from amem_desktop.errors import InvalidRequestError
from amem_desktop.jobs.task import Task
from amem_desktop.notes.indexes import item_keys
from amem_desktop.notes.indexes.embeddings import Embeddings
from amem_desktop.notes.records import ItemId
from amem_desktop.operations import Effect, operation
from amem_desktop.search import item_store
from amem_desktop.search.earm import ranking
from amem_desktop.search.earm.experience import WINDOW
from amem_desktop.search.earm.explaining import stage_reached
from amem_desktop.search.reranking import ordering, score_store
from amem_desktop.search.reranking.records import (
    Explanation,
    Mark,
    Placing,
    Query,
    Ranking,
    RelevanceChanged,
    RelevanceMatrix,
    RelevanceSummary,
    SearchItem,
    Stage,
)
from amem_desktop.search.reranking.reranker import Reranker
from amem_desktop.text.passages import best_passage
from amem_desktop.vault.settings import ModelChoice
from amem_desktop.vault.storage.session import Session
from amem_desktop.vault.vault import Vault

_GIST_CHARACTERS = 300
_LEADING = 20
_UNRANKED_PLACE = 3.0  # so that a memory which the user named has a row near the top


class Relevance:
    def __init__(
        self,
        vault: Vault,
        embeddings: Embeddings,
        reranker: Reranker,
        thread_of: Callable[[Session, int], list[int]],
    ) -> None:
        self._thread_of = thread_of
        self._vault, self._embeddings = vault, embeddings
        self._reranker = reranker

    @operation(Effect.READS)
    def matrix(self, queries: int, rows: int | None) -> RelevanceMatrix:
        """The latest queries, and the memories that ranked best for them, or all."""
        with self._vault.read() as session:
            latest = score_store.latest(session, max(queries, 0))
            ids = [query.id for query in latest]
            cells = score_store.marked_cells(session, ids)
            keys, row_of = np.unique(cells["key"].to_numpy(), return_inverse=True)
            marks = _marks(
                session, *(cells[name].to_numpy() for name in ("key", "version", "marks"))
            )
        places = np.nan_to_num(cells["place"].to_numpy().astype(float), nan=_UNRANKED_PLACE)
        worth = 1 / places + (marks & (Mark.CITED | Mark.RELEVANT | Mark.NOT_RELEVANT) > 0)
        columns, leads = np.searchsorted(ids, cells["query_id"].to_numpy()), worth >= 1 / _LEADING
        order = ordering.columns_in_order(row_of[leads], columns[leads], worth[leads], len(ids))
        columns = np.argsort(order)[columns]
        chosen = ordering.rows_in_order(row_of, columns, worth)
        chosen = chosen[np.isin(chosen, ordering.chosen_rows(row_of, worth, rows))]
        new_row = np.full(len(keys), -1)
        new_row[chosen] = np.arange(len(chosen))
        kept = new_row[row_of] >= 0
        scores = cells["score"].to_numpy().astype(float)
        return RelevanceMatrix(
            tuple(latest[each] for each in order),
            keys[chosen],
            new_row[row_of][kept],
            columns[kept],
            scores[kept],
            marks[kept],
        )

    @operation(Effect.READS)
    def summary(self) -> RelevanceSummary:
        with self._vault.read() as session:
            return score_store.summary(session, WINDOW)

    @operation(Effect.READS)
    def memories(self, items: list[ItemId]) -> list[SearchItem]:
        with self._vault.read() as session:
            return list(_gists(session, items, "").values())

    @operation(Effect.READS)
    def ranking(self, query_id: int) -> Ranking:
        with self._vault.read() as session:
            query = require_query(session, query_id)
            return Ranking(query, _by_score(_placings(session, query, _cells(session, query_id))))

    @operation(Effect.READS)
    def explain(self, query_id: int, item: ItemId) -> Explanation:
        """The stage that dropped a memory."""
        with self._vault.read() as session:
            query, cells = require_query(session, query_id), _cells(session, query_id)
            own = _placings(session, query, [cell for cell in cells if cell["item"] == item])
            placing = (
                own[0]
                if own
                else Placing(_require_memory(session, item, query.text), None, None, None, None, 0)
            )
            is_later = item_store.added_at(session, item) > score_store.asked_after(
                session, query_id
            )
        if is_later and placing.place is None:
            reason = "It came into the vault after this question was asked."
            return Explanation(query, placing, Stage.ADDED_LATER, reason)
        sent = sum(bool(cell["marks"] & Mark.SENT) for cell in cells)
        return Explanation(query, placing, *stage_reached(query, placing, sent))

    @operation(Effect.ADDS)
    def judge(self, query_id: int, item: ItemId, choice: ModelChoice, task: Task) -> None:
        """Judge one cell now."""
        with self._vault.read() as session:
            query = require_query(session, query_id)
            _require_memory(session, item, "")
            version = item_store.versions(session, [item]).get(item, 0)
        judge = self._reranker.judge(choice, task)
        if judge.name != query.judge:
            raise InvalidRequestError(
                "This question was not scored by the present judge, and two judges' scores "
                "cannot be mixed; ask it again."
            )
        [score] = self._reranker.judged(judge, query.text, [item], self._embeddings.space(), task)
        with self._reranker.changing(), self._vault.write() as session:
            require_query(session, query_id)
            score_store.set_score(session, query_id, item, score, version)
        self._vault.events.publish(RelevanceChanged())

    @operation(Effect.DESTROYS)
    def correct(self, query_id: int, item: ItemId, relevant: bool | None) -> None:
        """Raise or lower a memory for later queries like this one. None takes that back."""
        with self._reranker.changing(), self._vault.write() as session:
            require_query(session, query_id)
            _require_memory(session, item, "")
            score_store.correct(session, query_id, item, relevant)
        self._vault.events.publish(RelevanceChanged())

    @operation(Effect.DESTROYS)
    def forget(self, query_id: int | None) -> None:
        """Delete a query with the rest of its conversation, or with None every query."""
        with self._reranker.changing(), self._vault.write() as session:
            ids = None if query_id is None else self._thread_of(session, query_id) or [query_id]
            score_store.forget(session, ids)
        self._vault.database.checkpoint()
        self._vault.events.publish(RelevanceChanged())


def require_query(session: Session, query_id: int) -> Query:
    if query := score_store.get(session, [query_id]).get(query_id):
        return query
    raise InvalidRequestError(f"There is no question {query_id} in this vault.")


def _require_memory(session: Session, item: ItemId, about: str) -> SearchItem:
    if memory := _gists(session, [item], about).get(item):
        return memory
    raise InvalidRequestError("That memory is no longer in this vault.")


def _gists(session: Session, items: list[ItemId], about: str) -> dict[ItemId, SearchItem]:
    return {
        item: replace(each, text=best_passage(each.text, about, _GIST_CHARACTERS))
        for item, each in item_store.get(session, items).items()
    }


def _cells(session: Session, query_id: int) -> list[dict[str, Any]]:
    cells = score_store.marked_cells(session, [query_id])
    marks = _marks(session, *(cells[name].to_numpy() for name in ("key", "version", "marks")))
    return [
        cell | {"marks": mark, "item": item_keys.unpack_one(cell["key"])}
        for cell, mark in zip(cells.to_pylist(), marks.tolist(), strict=True)
    ]


def _placings(session: Session, query: Query, cells: list[dict[str, Any]]) -> tuple[Placing, ...]:
    found = _gists(session, [cell["item"] for cell in cells], query.text)
    fields = "found_at", "place", "first_stage", "score", "marks", "leaning"
    return tuple(Placing(found[cell["item"]], *(cell[name] for name in fields)) for cell in cells)


def _by_score(placings: tuple[Placing, ...]) -> tuple[Placing, ...]:
    """By the scores as they are now, since one may have been judged after the question."""
    ranked = [each for each in placings if each.first_stage is not None]
    if not ranked:
        return placings
    columns = np.array([(e.score, e.first_stage, e.leaning) for e in ranked], float).T
    final = ranking.combined(columns[0], columns[1], columns[2], ranking.FIRST_STAGE_WEIGHT).round(
        9
    )
    overall = (final - final.min()) / max(np.ptp(final), 1e-9)
    ordered = (
        replace(ranked[i], place=place, overall=float(overall[i]))
        for place, i in enumerate(ranking.best_first(final), 1)
    )
    return *ordered, *(each for each in placings if each.first_stage is None)


def _marks(session: Session, keys: Ints, versions: Ints, marks: Ints) -> Ints:
    distinct, positions = np.unique(keys, return_inverse=True)
    items = item_keys.unpack(distinct)
    known = item_store.versions(session, items)
    now = np.array([known.get(item, 0) for item in items], np.int64)[positions]
    return marks | np.where((now != versions) & (marks & Mark.JUDGED > 0), Mark.STALE.value, 0)
