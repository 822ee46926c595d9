"""Ways to spend a budget of judgements, compared on the same candidates and the same scores."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from amem_desktop.arrays import Ints
from amem_desktop.bench.quality.cosine import CosineRetriever
from amem_desktop.bench.quality.datasets import Case, Question
from amem_desktop.bench.quality.recall import K, Recall, RecallCounter
from amem_desktop.bench.quality.workbench import Workbench
from amem_desktop.engine.engine import Engine
from amem_desktop.jobs.task import Task
from amem_desktop.notes.indexes import item_keys
from amem_desktop.search.earm import ranking
from amem_desktop.search.earm.experience import CANDIDATES, PastScores, Policy, Pool, Scoring
from amem_desktop.search.earm.guided import guided
from amem_desktop.search.earm.published import published
from amem_desktop.search.records import SearchOptions
from amem_desktop.search.reranking.records import SearchItem

_SETTLED_FROM = 40  # the budget has reached its floor
_FEW = 15
# A cosine knows nothing that the judge does not, so it has no say in the final order.
_FIRST_STAGE_WEIGHTS = {"cosine": 0.0, "own": ranking.FIRST_STAGE_WEIGHT}


def _policies(first_stage_weight: float) -> dict[str, Policy]:
    def top(count: int | None) -> Policy:
        return lambda scoring, _: scoring.judge(np.arange(len(scoring.pool.keys))[:count])

    return {
        "no reranking": lambda *_: None,
        f"top {_FEW}": top(_FEW),
        "top 35": top(35),
        "EARM as published": published,
        "guided": partial(guided, first_stage_weight=first_stage_weight),
        "guided, without experience": lambda s, _: guided(s, PastScores(), first_stage_weight),
        "full reranking": top(None),
    }


@dataclass(frozen=True)
class _Trial:
    question: Question
    pool: Pool
    judge: Callable[[Ints], Sequence[float]]


def compare_policies(
    workbench: Workbench, cases: list[Case], *, from_cosine: bool, with_full: bool
) -> list[Recall]:
    """Recall from each case's 41st question on. A case with fewer counts whole, and begins with
    the budget of a 41st."""
    tally, weight = RecallCounter(), _FIRST_STAGE_WEIGHTS["cosine" if from_cosine else "own"]
    policies = {k: v for k, v in _policies(weight).items() if with_full or k != "full reranking"}
    for case in cases:
        with workbench.opened(case) as engine:
            embedder = workbench.adapters.embedder(engine.vault.settings().embedder or "")
            cosine = CosineRetriever(engine, embedder)
            trials = list(_trials(workbench, engine, case, cosine if from_cosine else None))
            for done, (name, policy) in enumerate(policies.items()):
                workbench.task.report(f"Reranking {case.name}", done, len(policies))
                _replay(trials, policy, weight, cosine.memories, partial(tally.add, name, case))
    return tally.results()


def _trials(
    workbench: Workbench, engine: Engine, case: Case, cosine: CosineRetriever | None
) -> Iterator[_Trial]:
    search = engine.search
    space, _ = search.loaded_space(wait=True)
    assert space is not None  # the case has just been embedded
    judge = search.reranker.judge(workbench.choice, workbench.task)

    def scores(text: str, pool: Pool, positions: Ints) -> list[float]:
        items = item_keys.unpack(pool.keys[positions])
        return search.reranker.judged(judge, text, items, space, Task())

    for question in case.answerable:
        vector = space.embedder.embed([(question.text,)])[0]
        if cosine:
            top, cosines = cosine.best(vector, CANDIDATES)
            keys = item_keys.pack(cosine.memories[each].id for each in top)
            pool = Pool(vector, keys, cosines, cosine.vectors[top], np.zeros_like(top))
        else:
            found = search.retriever.retrieve(question.text, SearchOptions(), space)
            pool = search.reranker.pool(vector, dict(found.ranked(CANDIDATES)), {}, space)
        yield _Trial(question, pool, partial(scores, question.text, pool))


def _replay(
    trials: list[_Trial],
    policy: Policy,
    first_stage_weight: float,
    memories: list[SearchItem],
    record: Callable[[Question, list[str | None], int], None],
) -> None:
    experience, source_ids = PastScores(), {memory.id: memory.source_id for memory in memories}
    experience.added = _SETTLED_FROM * (len(trials) <= _SETTLED_FROM)
    for trial in trials:
        counts = experience.added >= _SETTLED_FROM
        scoring = Scoring(trial.pool, experience.budget, trial.judge)
        policy(scoring, experience)
        experience.add(scoring.column())
        if counts:
            final = ranking.final_scores(scoring, first_stage_weight, {})
            best = trial.pool.keys[ranking.best_first(final)[:K]]
            ids = [source_ids[item] for item in item_keys.unpack(best)]
            record(trial.question, ids, int(scoring.is_judged.sum()))
