"""Guided EARM: predict every candidate's score, and spend the budget on the best predictions.

The prediction is a Gaussian process over the pool. Its mean is the first stage's standing plus
each memory's residuals on similar past queries. Two memories covary if their residuals did (the
low-rank part, without a fit) or if their texts are alike, so each round of judging moves the next.
"""

import numpy as np

from amem_desktop.arrays import Floats
from amem_desktop.search.earm.experience import PastScores, Scoring, standardised

# Set by hand, on the scale of the judge's scores. A spread is a prior standard deviation.
_LEVEL, _LEVEL_SPREAD = 0.12, 0.1
_SLOPE, _SLOPE_SPREAD = 0.06, 0.03  # a standard deviation of the first stage
_HISTORY_SPREAD = 0.3
_LIKENESS_SPREAD, _LIKENESS_SHARPNESS = 0.08, 3.0
_NOISE = 0.06
_SHARPNESS, _HABIT_SHARPNESS = 8, 2  # powers of the cosine of two queries
_DOUBT = 0.1  # the weight of "no residual" among past queries
_CURIOSITY = 0.5
_ROUNDS = 4


def guided(scoring: Scoring, experience: PastScores) -> None:
    if scoring.budget == len(scoring.pool.keys):
        scoring.judge(np.arange(scoring.budget))
        return
    prior, covariance = _prior(scoring, experience)
    mean, variance = prior, np.diagonal(covariance)
    for size in map(len, np.array_split(np.arange(scoring.budget), _ROUNDS)):
        promise = np.where(scoring.is_judged, -np.inf, mean + _CURIOSITY * np.sqrt(variance))
        scoring.judge(np.argsort(-promise, kind="stable")[:size])
        judged = np.flatnonzero(scoring.is_judged)
        among = covariance[np.ix_(judged, judged)] + _NOISE**2 * np.eye(len(judged))
        gain = np.linalg.solve(among, covariance[judged]).T
        mean = prior + gain @ (scoring.scores - prior)[judged]
        variance = np.maximum(np.diagonal(covariance) - (gain * covariance[judged].T).sum(1), 0)
        scoring.estimate(mean)


def _prior(scoring: Scoring, experience: PastScores) -> tuple[Floats, Floats]:
    pool, standing = scoring.pool, standardised(scoring.pool.first_stage)
    residuals, is_seen = _residuals(scoring, experience)
    alike = np.array([column.query @ pool.query for column in experience.columns]).clip(0)
    weights = alike**_SHARPNESS
    remembered = (residuals @ weights) / (is_seen @ weights + _DOUBT)
    habit_weights = alike**_HABIT_SHARPNESS
    habits = residuals * np.sqrt(habit_weights / (is_seen @ habit_weights + 1)[:, None])
    covariance = (
        _LEVEL_SPREAD**2
        + _SLOPE_SPREAD**2 * np.outer(standing, standing)
        + _HISTORY_SPREAD**2 * np.outer(remembered, remembered)
        + habits @ habits.T
        + _LIKENESS_SPREAD**2 * np.exp(_LIKENESS_SHARPNESS * (pool.vectors @ pool.vectors.T - 1))
    )
    return _LEVEL + _SLOPE * standing + remembered, covariance


def _residuals(scoring: Scoring, experience: PastScores) -> tuple[Floats, Floats]:
    """Candidates by past queries: each score less its first-stage estimate, and 1 where judged."""
    past, count = experience.cells(scoring.pool), len(experience.columns)
    above = past.scores - _SLOPE * past.standing
    sizes = np.bincount(past.columns, minlength=count)
    above -= (np.bincount(past.columns, above, count) / np.maximum(sizes, 1))[past.columns]
    residuals, is_seen = np.zeros((2, len(scoring.pool.keys), count))
    in_pool = past.positions >= 0
    where = past.positions[in_pool], past.columns[in_pool]
    residuals[where], is_seen[where] = above[in_pool], 1
    return residuals, is_seen
