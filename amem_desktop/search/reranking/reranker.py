"""The second stage of a search: judging some candidates, and keeping the scores as a column."""

from collections.abc import Collection
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from amem_desktop.arrays import Floats, Ints, Vectors
from amem_desktop.errors import JudgeUnavailableError
from amem_desktop.jobs.scheduler import Scheduler, Urgency
from amem_desktop.jobs.task import Task
from amem_desktop.llm.records import Judge
from amem_desktop.notes.indexes import item_keys
from amem_desktop.notes.indexes.vector_space import VectorSpace
from amem_desktop.notes.records import ItemId
from amem_desktop.search import item_store
from amem_desktop.search.earm import judging, ranking
from amem_desktop.search.earm.experience import CANDIDATES, Pool, Scoring
from amem_desktop.search.earm.guided import guided
from amem_desktop.search.earm.published import published
from amem_desktop.search.exact.filters import Permitted
from amem_desktop.search.first_stage import FirstStage
from amem_desktop.search.records import Rerank, SearchOptions
from amem_desktop.search.reranking import score_store
from amem_desktop.search.reranking.judges import Judges
from amem_desktop.search.reranking.records import Query, SearchItem
from amem_desktop.search.reranking.score_cache import ScoreCache
from amem_desktop.search.retriever import Retriever
from amem_desktop.text.language import is_in_other_script
from amem_desktop.text.passages import best_passage
from amem_desktop.vault.settings import ENGLISH_EMBEDDER, ModelChoice
from amem_desktop.vault.vault import Vault

_ENGLISH_ONLY = (
    "This vault is searched in English. For questions in other languages, choose the "
    "multilingual embedder in Settings, or run “amem models --embedder multilingual”."
)


@dataclass(frozen=True)
class Reranked:
    query: Query
    ranked: list[tuple[ItemId, float]]  # with final scores, best first
    judged: dict[ItemId, float]
    leaning: dict[ItemId, float]  # from the user's corrections
    warning: str
    first_stage: FirstStage


class Reranker:
    def __init__(self, vault: Vault, retriever: Retriever, judges: Judges) -> None:
        self._vault = vault
        self._retriever = retriever
        self._judges = judges
        self._score_cache = ScoreCache(vault)
        self._one_query = Scheduler()  # each learns from all before it

    def rerank(
        self,
        text: str,
        count: int,
        how: Rerank,
        space: VectorSpace | None,
        choice: ModelChoice,
        task: Task,
        permitted: Permitted | None = None,
        within: Ints | None = None,
        least_judged: int = 0,
    ) -> Reranked:
        """What lies beyond the usual number of candidates follows in the first stage's order."""
        with self._one_query.turn(Urgency.INTERACTIVE, task):
            task.report("Searching")
            first_stage = self._retriever.retrieve(text, SearchOptions(), space, permitted, within)
            found, about = (
                first_stage.ranked(max(count, CANDIDATES)),
                first_stage.request.text or text,
            )
            vector = space.embedder.embed([(about,)])[0] if space else np.empty(0, np.float32)
            corrections = self._score_cache.corrections(space) if space else ()
            leaning = ranking.leanings(vector, corrections)
            leaning = dict(compress(leaning.items(), first_stage.allows(item_keys.pack(leaning))))
            pool = self.pool(vector, dict(found[:CANDIDATES]), leaning, space)
            scoring, judge, warning = Scoring(pool, 0, lambda _: ()), "", ""
            try:
                if len(pool.keys):
                    scoring, judge = self._score(
                        about, pool, how, least_judged, space, choice, task
                    )
            except JudgeUnavailableError as error:
                warning = f"Not reranked. {error}"
            final = ranking.final_scores(scoring, ranking.FIRST_STAGE_WEIGHT, leaning)
            order, column = ranking.best_first(final), scoring.column()
            cells = _cells(scoring, order, min(len(found), CANDIDATES), leaning)
            name = space.name if space else ""
            with (
                self._score_cache.adding(judge, name, column),
                self._vault.write() as session,
            ):
                query = score_store.add(session, text, judge, name, vector, cells)
        ranked = dict(zip(item_keys.unpack(pool.keys[order]), final[order].tolist(), strict=True))
        rest = [(item, float(final.min())) for item, _ in found[CANDIDATES:] if item not in ranked]
        judged = dict(zip(item_keys.unpack(column.keys), column.scores.tolist(), strict=True))
        if is_in_other_script(text) and self._vault.settings.embedder == ENGLISH_EMBEDDER:
            warning = warning or _ENGLISH_ONLY
        return Reranked(query, [*ranked.items(), *rest], judged, leaning, warning, first_stage)

    def passages(
        self, items: Collection[ItemId], text: str, limit: int, space: VectorSpace | None
    ) -> list[SearchItem]:
        """The memories that are still in the vault, in order, cut to what the query is about."""
        with self._vault.read() as session:
            found = item_store.get(session, items)
        long = [memory for memory in found.values() if len(memory.text) > limit]
        vector = space.embedder.embed([(text,)])[0] if space and long else None
        for memory in long:
            near = 0 if vector is None or not space else space.nearest_passage(memory.text, vector)
            found[memory.id] = replace(memory, text=best_passage(memory.text, text, limit, near))
        return [found[item] for item in items if item in found]

    def judge(self, choice: ModelChoice, task: Task) -> Judge:
        return self._judges.current(choice, task)

    def judged(
        self, judge: Judge, text: str, items: list[ItemId], space: VectorSpace, task: Task
    ) -> list[float]:
        found = self.passages(items, text, judging.PASSAGE_CHARACTERS, space)
        scores = judge.scores(text, [judging.as_judged(memory) for memory in found], task)
        by_item = dict(zip((memory.id for memory in found), scores, strict=True))
        return [by_item.get(item, 0.0) for item in items]

    def changing(self) -> AbstractContextManager[None]:
        """Hold this while anything else writes to the relevance matrix."""
        return self._score_cache.changing()

    def pool(
        self,
        vector: Vectors,
        found: dict[ItemId, float],
        leaning: dict[ItemId, float],
        space: VectorSpace | None,
    ) -> Pool:
        """What the user called relevant joins at the end, if the first stage missed it."""
        missed = [item for item, lean in leaning.items() if lean > 0 and item not in found]
        with self._vault.read() as session:
            live = item_store.get(session, missed) if missed else {}
            scores = found | dict.fromkeys(live, min(found.values(), default=0.0))
            versions = item_store.versions(session, scores)
        keys = item_keys.pack(scores)
        return Pool(
            vector,
            keys,
            np.fromiter(scores.values(), float, len(scores)),
            self._retriever.vectors(keys, space, len(vector)),
            np.array([versions.get(item, 0) for item in scores], np.int64),
        )

    def _score(
        self,
        text: str,
        pool: Pool,
        how: Rerank,
        least_judged: int,
        space: VectorSpace | None,
        choice: ModelChoice,
        task: Task,
    ) -> tuple[Scoring, str]:
        if space is None:
            raise JudgeUnavailableError(
                "Until the text is embedded, it is found by keywords alone."
            )
        judge = self.judge(choice, task)
        experience = self._score_cache.experience(judge.name, space)
        budget = min(experience.budget, judge.most_pairs or experience.budget)

        def judge_some(positions: Ints) -> list[float]:
            return self.judged(judge, text, item_keys.unpack(pool.keys[positions]), space, task)

        scoring = Scoring(pool, len(pool.keys) if how is Rerank.FULL else budget, judge_some)
        if how is Rerank.FULL:
            scoring.judge(np.arange(scoring.budget))
        elif how is Rerank.PUBLISHED:
            published(scoring, experience)
        else:
            guided(scoring, experience, least=least_judged)
        return scoring, judge.name


def _cells(
    scoring: Scoring, order: Ints, found: int, leaning: dict[ItemId, float]
) -> dict[str, Ints | Floats]:
    pool, ranks = scoring.pool, np.arange(1.0, len(order) + 1)
    return {
        "key": pool.keys,
        "found_at": np.where(ranks <= found, ranks, np.nan),
        "place": np.argsort(order) + 1,
        "first_stage": pool.first_stage,
        "estimate": scoring.estimates,
        "score": scoring.scores,
        "version": pool.versions,
        "leaning": np.array([leaning.get(item, np.nan) for item in item_keys.unpack(pool.keys)]),
    }
