"""Ranking candidates that several retrievers have scored."""

from collections import defaultdict
from statistics import fmean, pstdev


def blend(*rankings: dict[int, float]) -> list[tuple[int, float]]:
    """Add the retrievers' standardised scores, best first. A candidate that a retriever did not
    return counts as just below the worst one that it did."""
    totals: dict[int, float] = defaultdict(float)
    for scores in filter(None, rankings):
        spread = pstdev(scores.values()) or abs(fmean(scores.values())) or 1.0
        floor = min(scores.values()) - spread / 2
        for key, score in scores.items():
            totals[key] += (score - floor) / spread
    return sorted(totals.items(), key=lambda item: (-item[1], item[0]))
