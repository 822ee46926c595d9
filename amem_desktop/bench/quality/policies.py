"""Ways to spend a budget of judgements, compared on the same candidates and the same scores."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product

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
from amem_desktop.search.earm.published import anchors, published
from amem_desktop.search.records import SearchOptions
from amem_desktop.search.reranking.records import SearchItem

_SETTLED_FROM = 40  # the budget has reached its floor
_POLICIES: dict[str, Policy] = {
    "no reranking": lambda *_: None,
    "judged cells only": lambda scoring, _: scoring.judge(anchors(scoring)),
    "EARM as published": published,
    "guided": guided,
    "top B": lambda scoring, _: scoring.judge(np.arange(scoring.budget)),
    "full reranking": lambda scoring, _: scoring.judge(np.arange(len(scoring.pool.keys))),
}
# A cosine knows nothing that the judge does not, so it has no say in the final order.
_FIRST_STAGE_WEIGHTS = {"cosine": 0.0, "own": ranking.FIRST_STAGE_WEIGHT}


@dataclass(frozen=True)
class _Trial:
    question: Question
    pools: dict[str, Pool]
    scores: dict[int, float]  # of every candidate, by key


def compare_policies(workbench: Workbench, cases: list[Case]) -> list[Recall]:
    """Recall from each case's 41st question on."""
    tally = RecallCounter()
    for case in cases:
        with workbench.opened(case) as engine:
            embedder = workbench.adapters.embedder(engine.vault.settings().embedder or "")
            cosine = CosineRetriever(engine, embedder)
            trials = list(_trials(workbench, engine, case, cosine))
        orders = {"file order": trials, "shuffled": random.Random(0).sample(trials, len(trials))}
        for candidates, order, policy in product(_FIRST_STAGE_WEIGHTS, orders, _POLICIES):
            record = partial(tally.add, f"{policy}, {candidates}, {order}", case)
            _replay(orders[order], candidates, _POLICIES[policy], cosine.memories, record)
    return tally.results()


def _trials(
    workbench: Workbench, engine: Engine, case: Case, cosine: CosineRetriever
) -> Iterator[_Trial]:
    search, task = engine.search, workbench.task
    space, _ = search.loaded_space(wait=True)
    assert space is not None  # the case has just been embedded
    judge = search.reranker.judge(workbench.choice, task)
    turn_keys = item_keys.pack(memory.id for memory in cosine.memories)
    for done, question in enumerate(case.answerable):
        task.report(f"Judging every candidate of {case.name}", done, len(case.answerable))
        vector = space.embedder.embed([(question.text,)])[0]
        top, cosines = cosine.best(vector, CANDIDATES)
        found = search.retriever.retrieve(question.text, SearchOptions(), space).ranked(CANDIDATES)
        pools = {
            "cosine": Pool(
                vector, turn_keys[top], cosines, cosine.vectors[top], np.zeros_like(top)
            ),
            "own": search.reranker.pool(vector, dict(found), {}, space),
        }
        keys = np.unique(np.concatenate([pool.keys for pool in pools.values()]))
        scores = search.reranker.judged(judge, question.text, item_keys.unpack(keys), space, Task())
        yield _Trial(question, pools, dict(zip(keys.tolist(), scores, strict=True)))


def _replay(
    trials: list[_Trial],
    candidates: str,
    policy: Policy,
    memories: list[SearchItem],
    record: Callable[[Question, list[str | None], int], None],
) -> None:
    experience, source_ids = PastScores(), {memory.id: memory.source_id for memory in memories}
    for asked_before, trial in enumerate(trials):
        pool = trial.pools[candidates]
        scoring = Scoring(pool, experience.budget, partial(_look_up, trial.scores, pool))
        policy(scoring, experience)
        experience.add(scoring.column())
        if asked_before >= _SETTLED_FROM:
            final = ranking.final_scores(scoring, _FIRST_STAGE_WEIGHTS[candidates], {})
            best = pool.keys[ranking.best_first(final)[:K]]
            ids = [source_ids[item] for item in item_keys.unpack(best)]
            record(trial.question, ids, int(scoring.is_judged.sum()))


def _look_up(scores: dict[int, float], pool: Pool, positions: Ints) -> Sequence[float]:
    return [scores[key] for key in pool.keys[positions].tolist()]
