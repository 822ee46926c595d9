"""EARM as published: judge stratified anchors, and complete the rest of the column."""

import numpy as np

from amem_desktop.arrays import Ints
from amem_desktop.notes.indexes import item_keys
from amem_desktop.search.earm import completion
from amem_desktop.search.earm.experience import PastScores, Scoring

_MOST_SWEEPS = 12  # a query's time is bounded, and the next one goes on from here


def published(scoring: Scoring, experience: PastScores) -> None:
    scoring.judge(anchors(scoring))
    if scoring.is_judged.all():
        return
    pool, past, judged = scoring.pool, experience.cells(scoring.pool), scoring.is_judged
    keys, rows = np.unique(np.concatenate([past.keys, pool.keys]), return_inverse=True)
    past_rows, pool_rows = np.split(rows, [len(past.keys)])
    current = np.full(len(pool.keys), len(experience.columns))
    start = np.random.default_rng(0).normal(0, 0.1, (len(keys), 1 + completion.RANK))
    start[:, 0] = 0
    if known := [row for row, key in enumerate(keys.tolist()) if key in experience.factors]:
        start[known] = [experience.factors[key] for key in keys[known].tolist()]
    observed = np.concatenate([past_rows, pool_rows[judged]])
    model = completion.fit(
        observed,
        np.concatenate([past.columns, current[judged]]),
        np.concatenate([past.scores, scoring.scores[judged]]),
        start,
        _MOST_SWEEPS,
    )
    fitted = np.unique(observed)
    experience.factors = dict(zip(keys[fitted].tolist(), model.rows[fitted], strict=True))
    scoring.estimate(model.predict(pool_rows, current))


def anchors(scoring: Scoring) -> Ints:
    """Half are the most similar candidates, and half are drawn from the rest."""
    count, top = len(scoring.pool.keys), (scoring.budget + 1) // 2
    seed = item_keys.numbers(scoring.pool.keys)
    rest = np.random.default_rng(seed).permutation(np.arange(top, count))
    return np.concatenate([np.arange(top), rest[: scoring.budget - top]])
