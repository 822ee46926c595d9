"""The final order: judged and estimated scores together, the first stage, and the user's word."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from amem_desktop.arrays import Floats, Ints, Vectors
from amem_desktop.notes.indexes import item_keys
from amem_desktop.notes.records import ItemId
from amem_desktop.search.earm.experience import Scoring

# The judge reads one turn alone, and the first stage knows its speaker, date and surroundings.
FIRST_STAGE_WEIGHT = 0.3
_UNRELATED, _THE_SAME = 0.55, 0.9  # cosines of two queries


@dataclass(frozen=True)
class Correction:
    query: Vectors
    item: ItemId
    relevant: bool


def leanings(query: Vectors, corrections: Iterable[Correction]) -> dict[ItemId, float]:
    """For each item, the user's correction (-1 to 1) on the most similar query. `corrections`
    come newest first, so that a change of mind counts."""
    found: dict[ItemId, float] = {}
    for correction in corrections:
        strength = min((float(correction.query @ query) - _UNRELATED) / (_THE_SAME - _UNRELATED), 1)
        if strength > abs(found.get(correction.item, 0)):
            found[correction.item] = strength if correction.relevant else -strength
    return found


def final_scores(
    scoring: Scoring, first_stage_weight: float, leaning: dict[ItemId, float]
) -> Floats:
    """A candidate with no score comes after those that have one. A full leaning carries a
    candidate past all others."""
    pool = scoring.pool
    if not len(pool.keys):
        return np.empty(0)
    by_key = dict(zip(item_keys.pack(leaning).tolist(), leaning.values(), strict=True))
    said = np.array([by_key.get(key, 0.0) for key in pool.keys.tolist()])
    return combined(scoring.known, pool.first_stage, said, first_stage_weight)


def combined(
    scores: Floats, first_stage: Floats, leaning: Floats, first_stage_weight: float
) -> Floats:
    behind = first_stage_weight * (first_stage - first_stage.max())
    total = np.nan_to_num(scores, nan=behind.min() - 1) + behind
    return total + leaning * np.abs(leaning) * (np.ptp(total) + 0.01)


def best_first(scores: Floats) -> Ints:
    return np.argsort(-scores, kind="stable")
