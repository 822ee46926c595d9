"""How long a search takes in a large vault, and EARM's arithmetic after many queries."""

from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from amem_desktop.arrays import Ints, Vectors
from amem_desktop.bench.speed import baselines
from amem_desktop.bench.speed.synthetic import invented_sentence, store_notes
from amem_desktop.bench.speed.timing import median_milliseconds
from amem_desktop.engine.engine import Engine
from amem_desktop.errors import EmbedderUnavailableError
from amem_desktop.jobs.task import Task
from amem_desktop.notes.indexes.nearest import nearest_rows
from amem_desktop.search.earm import ranking
from amem_desktop.search.earm.experience import CANDIDATES, PastScores, Policy, Pool, Scoring
from amem_desktop.search.earm.guided import guided
from amem_desktop.search.earm.published import published
from amem_desktop.search.records import SearchOptions

_TIMED = 40


def measure_search(vault: Path, notes: int, queries: int, task: Task) -> dict[str, float]:
    """Median milliseconds, by what was timed."""
    store_notes(vault, notes, task, with_turns=True)
    random = np.random.default_rng(0)
    picked = random.integers(0, notes, _TIMED + 1).tolist()
    texts = [" ".join(invented_sentence(i, i % 100).split()[:6]) for i in picked]
    with closing(Engine(vault)) as engine:
        task.report("Indexing")
        search = partial(engine.search.search, k=10, options=SearchOptions())
        search(texts.pop())
        space, warning = engine.search.loaded_space(wait=True)
        if space is None:
            raise EmbedderUnavailableError(warning)
        keys, vectors = space.note_vectors()
        task.report("Searching")
        measured = {
            "search": median_milliseconds(search, texts),
            "search, with linked notes": median_milliseconds(
                partial(search, options=SearchOptions(with_linked=True)), texts
            ),
            "stock cosine search": median_milliseconds(
                partial(baselines.search, baselines.embedder(), vectors), texts
            ),
        }
    task.report("Asking")
    asked = vectors[random.integers(0, notes, queries + _TIMED)]
    rows, cosines = nearest_rows(asked, vectors, CANDIDATES)
    pools = [
        Pool(query, keys[found], scores.astype(float), np.empty((0, 0), np.float32), found * 0)
        for query, found, scores in zip(asked, rows, cosines, strict=True)
    ]
    for name, policy in (("guided EARM", guided), ("EARM as published", published)):
        step = partial(_step, policy, PastScores(), random, keys, vectors)
        measured[f"{name}, first queries"] = median_milliseconds(step, pools[:_TIMED])
        for done, pool in enumerate(pools[_TIMED:queries], _TIMED):
            task.report(name, done, queries)
            step(pool)
        measured[f"{name}, after {queries:,} queries"] = median_milliseconds(step, pools[queries:])
    return measured


def _step(
    policy: Policy,
    experience: PastScores,
    random: np.random.Generator,
    keys: Ints,
    vectors: Vectors,
    pool: Pool,
) -> None:
    """One query, with a judge that takes no time."""
    pool = replace(pool, vectors=vectors[np.searchsorted(keys, pool.keys)])
    scores = (pool.first_stage * random.random(len(pool.keys))).clip(0, 1)
    scoring = Scoring(pool, experience.budget, lambda positions: scores[positions].tolist())
    policy(scoring, experience)
    experience.add(scoring.column())
    ranking.best_first(ranking.final_scores(scoring, ranking.FIRST_STAGE_WEIGHT, {}))
