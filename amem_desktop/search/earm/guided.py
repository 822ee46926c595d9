"""Guided EARM: predict every candidate's score, and judge only where the ranking is in doubt.

The prediction is a Gaussian process over the pool. Its mean is the first stage's standing plus
each memory's residuals on similar past queries. Two memories covary if their residuals did (the
low-rank part, without a fit) or if their texts are alike, so each round of judging moves the next.
"""

import math

import numpy as np

from amem_desktop.arrays import Floats, Ints
from amem_desktop.search.earm.experience import PastScores, Scoring, standardised
from amem_desktop.search.earm.ranking import FIRST_STAGE_WEIGHT

# Set by hand, on the scale of the judge's scores. A spread is a prior standard deviation.
_LEVEL, _LEVEL_SPREAD = 0.12, 0.1
_SLOPE, _SLOPE_SPREAD = 0.06, 0.03  # a standard deviation of the first stage
_HISTORY_SPREAD = 0.3
_LIKENESS_SPREAD, _LIKENESS_SHARPNESS = 0.08, 3.0
_OWN_SPREAD = 0.12  # of what nothing predicts
_SHARPNESS, _HABIT_SHARPNESS = 8, 2  # powers of the cosine of two queries
_DOUBT = 0.1  # the weight of "no residual" among past queries
_RESULTS = 10  # the ranking is settled when it is known which these are
_LEADERS = 3  # these are always judged, since an answer rests on their order
_SETTLED = 1.0  # how many candidates may be expected to lie on the wrong side of that line
_A_ROUND = 3
_SMALL_POOL = 14


def guided(
    scoring: Scoring,
    experience: PastScores,
    first_stage_weight: float = FIRST_STAGE_WEIGHT,
    least: int = 0,
) -> None:
    """Once `least` are judged, it stops before the budget is spent if the ranking has settled."""
    size = len(scoring.pool.keys)
    if size <= min(_SMALL_POOL, scoring.budget):
        scoring.judge(np.arange(size))
        return
    prior, covariance = _prior(scoring, experience)
    standing = first_stage_weight * scoring.pool.first_stage
    first = min(max(_LEADERS + 1, least), scoring.budget)
    wanted = np.argsort(-prior - standing, kind="stable")[:first]
    while len(wanted):
        scoring.judge(wanted)
        judged = np.flatnonzero(scoring.is_judged)
        gain = np.linalg.solve(covariance[np.ix_(judged, judged)], covariance[judged]).T
        scoring.estimate(prior + gain @ (scoring.scores - prior)[judged])
        variance = np.diagonal(covariance) - (gain * covariance[judged].T).sum(1)
        in_doubt = _in_doubt(scoring, scoring.known + standing, np.sqrt(variance.clip(1e-9)))
        wanted = in_doubt[: min(max(_A_ROUND, len(judged) // 4), scoring.budget - len(judged))]


def _in_doubt(scoring: Scoring, final: Floats, spread: Floats) -> Ints:
    """The unjudged leaders, and then those likeliest to cross the line under the results."""
    order = np.argsort(-final, kind="stable")
    leaders = order[:_LEADERS][~scoring.is_judged[order[:_LEADERS]]]
    line = final[order[min(_RESULTS, len(order) - 1) - 1 :][:2]].mean()
    crosses = [math.erfc(each / math.sqrt(2)) / 2 for each in np.abs(final - line) / spread]
    doubt = np.where(scoring.is_judged, 0, crosses)
    if doubt.sum() < _SETTLED:
        return leaders
    doubt[leaders] = 1
    return np.argsort(-doubt, kind="stable")[: np.count_nonzero(doubt)]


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
        + _OWN_SPREAD**2 * np.eye(len(standing))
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
