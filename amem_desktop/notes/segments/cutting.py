"""Where a conversation changes its subject.

Of all the ways to cut it, dynamic programming finds the one whose segments scatter least around
their own mean vectors, given a price for each cut. Silences lower that price, and parting a
question from its answer raises it.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from amem_desktop.arrays import Floats, Mask, Vectors
from amem_desktop.notes.segments.key_sentences import asks
from amem_desktop.sources.records import Turn
from amem_desktop.text.times import epoch_seconds

MOST_TURNS = 40
_HOUR = 3600
_PAUSE, _SILENCE, _LONGEST_WAIT_FOR_AN_ANSWER = _HOUR / 3, 3 * _HOUR, 20 * _HOUR
# A turn weighs 1 at the length of an ordinary chat message.
_ORDINARY_CHARACTERS, _HEAVIEST = 130, 2.5
_CUT, _CUT_AFTER_AN_ASSISTANT, _BEFORE_AN_ANSWER = 1.25, 1.05, 25.0
_AFTER_A_PAUSE, _BEFORE_SMALL_TALK = -0.8, 0.2
_COMFORTABLE_WEIGHT, _EACH_WEIGHT_MORE = 14.0, 0.25
_NEVER = 1e6


def cut(
    turns: Sequence[Turn], vectors: Vectors, is_substantive: Mask, kept_together: int = 0
) -> list[slice]:
    """`turns` follow each other in one conversation. No cut falls among the first
    `kept_together`."""
    prices = np.array([0.0, *(_price(before, turn) for before, turn in pairwise(turns))])
    prices[1:] += _BEFORE_SMALL_TALK * ~is_substantive[1:]
    prices[1:kept_together] = _NEVER
    lengths = np.array([len(turn.text) + 1.5 * _hangul_bytes(turn.text) for turn in turns])
    weights = np.minimum(lengths / _ORDINARY_CHARACTERS, _HEAVIEST) * is_substantive
    starts = [0, *np.flatnonzero(np.isneginf(prices)).tolist(), len(turns)]
    return [
        slice(first + start, first + stop)
        for first, last in pairwise(starts)
        for start, stop in pairwise(
            _best_cuts(vectors[first:last], weights[first:last], prices[first:last])
        )
    ]


def _hangul_bytes(text: str) -> float:
    """A Korean syllable says about as much as two and a half letters."""
    return (len(text[:1000].encode()) - len(text[:1000])) / 2


def _price(before: Turn, turn: Turn) -> float:
    """Of a cut between the two. Minus infinity forces it."""
    earlier, later = epoch_seconds(before.time), epoch_seconds(turn.time)
    silence = abs(later - earlier) if earlier is not None and later is not None else 0.0
    if turn.is_by_assistant:
        return _BEFORE_AN_ANSWER * (1 if before.is_by_assistant else 2)
    # An assistant ends most answers with an offer, which its user takes up briefly or not at all.
    may_answer = turn.speaker != before.speaker and not (
        before.is_by_assistant and len(turn.text) > 80
    )
    if may_answer and silence < _LONGEST_WAIT_FOR_AN_ANSWER and asks(before):
        return _BEFORE_AN_ANSWER
    if silence >= _SILENCE:
        return -np.inf
    price = _CUT_AFTER_AN_ASSISTANT if before.is_by_assistant else _CUT
    return price + _AFTER_A_PAUSE * (silence >= _PAUSE)


def _best_cuts(vectors: Vectors, weights: Floats, prices: Floats) -> list[int]:
    count = len(vectors)
    sums = np.zeros((count + 1, vectors.shape[1]))
    np.cumsum(vectors * weights[:, None], axis=0, out=sums[1:])
    totals = np.concatenate([[0], np.cumsum(weights)])
    to_start = np.concatenate([[0], prices[1:], [0]])  # the least cost up to each cut, with it
    came_from = np.zeros(count + 1, int)
    for stop in range(1, count + 1):
        starts = slice(max(stop - MOST_TURNS, 0), stop)
        weight = totals[stop] - totals[starts]
        scatter = weight - np.linalg.norm(sums[stop] - sums[starts], axis=1)
        too_long = _EACH_WEIGHT_MORE * np.maximum(weight - _COMFORTABLE_WEIGHT, 0)
        costs = to_start[starts] + scatter + too_long
        came_from[stop] = starts.start + costs.argmin()
        to_start[stop] += costs.min()
    cuts = [count]
    while cuts[-1]:
        cuts.append(int(came_from[cuts[-1]]))
    return cuts[::-1]
