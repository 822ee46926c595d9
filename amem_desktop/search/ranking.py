"""A score for every item of the corpus, as a weighted sum of signals.

The weights are those of a listwise logistic regression, rounded; docs/benchmarks.md says on what.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from amem_desktop.arrays import Floats, Ints, Mask, Vectors, largest
from amem_desktop.search.corpus import Corpus
from amem_desktop.search.query import ParsedQuery
from amem_desktop.search.records import Signal
from amem_desktop.search.timing import fit_to_ranges, nearness_to_periods
from amem_desktop.text.language import is_in_other_script


class _Weights(NamedTuple):
    meaning: float
    keywords: float
    words_nearby: float  # the query's words within a few turns, each counted once
    segment: float  # the best match in its note
    stretch: float
    after_a_question: float  # the best match among what it may answer
    own_previous: float  # the best match among what its speaker said just before that
    tells_of_self: float
    tells_when: float
    asks: float
    short: float  # for each step of its log length below the usual...
    long: float  # ...and above it


# People spread one thought over several messages. A request to an assistant stands alone.
_AMONG_PEOPLE = _Weights(1.5, 0.85, 1.8, 1.8, 1.0, 1.2, 0.8, 0.5, 0.5, -0.4, 0.7, 0.7)
_WITH_AN_ASSISTANT = _Weights(1.9, 1.8, 0.0, 2.0, 1.5, 0.0, 0.0, 0.4, 0.0, 0.0, 0.7, -0.65)
_TURNS_NEARBY = 3
SPEAKER_BONUS, _USER_BY_DEFAULT = 2.25, 1.25
_DATE = 3.3
_ASKED_WHEN, _ASKED_HOW_MUCH = 1.5, 0.9
_TITLE = 3.0
_OTHER_SCRIPT = 0.8
_LINKED = 0.6
_ORDINARY_RANK = 100  # a cosine counts by how far it stands above this one's
_LEAST_SPREAD, _USUAL_SPREAD = 0.1, 0.4


class WordScores(NamedTuple):
    """BM25 of one word of the query, in the items that have it."""

    positions: Ints
    scores: Floats


@dataclass(frozen=True)
class Evidence:
    words: Sequence[WordScores]
    bm25: Vectors  # of all the words together
    titled: Floats  # by conversation, the share of the words that its title has
    cosines: Vectors | None  # NaN where there is no vector yet
    segment: Ints  # ascending


def scores(
    corpus: Corpus,
    query: ParsedQuery,
    evidence: Evidence,
    allowed: Mask,
    is_exact: Mask,
    signals: Collection[Signal],
) -> Floats:
    """-inf for an item that is not allowed, or that no signal matches."""
    weights, cosines = _shape_of(corpus).weights, evidence.cosines
    keywords = _beside_the_best(evidence.bm25, allowed)
    is_found = is_exact | (keywords > 0)
    if cosines is None:
        meaning = np.zeros(len(corpus), np.float32)
    else:
        is_embedded = ~np.isnan(cosines)
        meaning = _standing_out(cosines, allowed & is_embedded)
        np.copyto(meaning, keywords, where=~is_embedded)  # they must not lose to those that are
        is_found |= is_embedded
    if Signal.KEYWORDS in signals:  # nor what is in another script, where no keyword can match
        is_other = corpus.foreign != is_in_other_script(query.subject)
        close = meaning[other := np.flatnonzero(is_other & (meaning > 0))].clip(0, 1)
        keywords[other] = np.maximum(keywords[other], _OTHER_SCRIPT * close**3)
    total = weights["keywords"] * keywords
    total += weights["meaning"] * meaning
    if evidence.titled.any():
        total += (titled := (_TITLE * evidence.titled**2).astype(np.float32)[corpus.conversation])
        is_found |= titled > 0
    if Signal.CONTEXT in signals:
        match = np.divide(keywords + 0.7 * meaning, 1.7, dtype=np.float32)
        _add_context(total, corpus, evidence, match, allowed)
        if query.asks_when:
            total += _ASKED_WHEN * (corpus.tells_when & ~corpus.by_assistant)
        if query.asks_how_much:
            total += _ASKED_HOW_MUCH * (corpus.has_number & ~corpus.by_assistant)
    if Signal.SPEAKER in signals:
        total += _speaker(corpus, query)
    if query.periods or query.ranges:
        nearness = np.maximum(
            nearness_to_periods(corpus, query.periods), fit_to_ranges(corpus, query.ranges)
        )
        total += _DATE * nearness
        is_found |= nearness == 1
    total[~(is_found & allowed)] = -np.inf
    return total.astype(np.float64)


def raise_linked(total: Floats, linked: Mask) -> None:
    """For the items that a stated link joins to one of the best."""
    total[linked] += _LINKED


def _beside_the_best(values: Vectors, allowed: Mask) -> Vectors:
    best = (values if allowed.all() else values * allowed).max(initial=1e-9)
    return np.minimum(scaled := values / best, 1, out=scaled)


def _standing_out(cosines: Vectors, rivals: Mask) -> Vectors:
    """About 1 for the best and 0 for an ordinary one, whatever the embedder and the vault."""
    count = max(min(_ORDINARY_RANK, int(np.count_nonzero(rivals))), 1)
    known = cosines if rivals.all() else np.where(rivals, cosines, -1)
    top = np.sort(known[largest(known, count)])
    leading = top[-min(3, count // 10 + 1) :].mean()
    # In a tiny vault even the worst match may be a good one.
    ordinary = top[0] if count == _ORDINARY_RANK else max(min(top[0], leading - _USUAL_SPREAD), 0)
    above = cosines - ordinary
    above /= max(leading - ordinary, _LEAST_SPREAD)
    own = above[outstanding := np.flatnonzero(above > 0)]
    above *= 2
    np.tanh(above, out=above)  # the others are bounded, and still in order
    above *= 0.5
    above[outstanding] = np.where(rivals[outstanding], own, np.minimum(own, 1))
    return above


def _add_context(
    total: Vectors, corpus: Corpus, evidence: Evidence, match: Vectors, allowed: Mask
) -> None:
    """An answer often lacks the words of its question, and a stretch keeps to a few subjects. Few
    items match at all, so the work starts from those."""
    shape, matching = _shape_of(corpus), np.flatnonzero(match > 0)
    weights, run = shape.weights, shape.run

    def best_of_each(groups: Ints, name: str, counts: Mask | bool = True) -> Vectors:
        """Weighted. The groups ascend, and none reaches into another conversation."""
        best = np.zeros(groups[-1] + 1, np.float32)
        np.maximum.at(best, groups[matching], weights[name][matching] * match[matching] * counts)
        return best

    total += shape.own
    total += best_of_each(evidence.segment, "segment").take(evidence.segment)
    total += best_of_each(corpus.stretch, "stretch").take(corpus.stretch)
    if weights["words_nearby"].any():
        nearby = _words_nearby(corpus, evidence.words)
        total += weights["words_nearby"] * _beside_the_best(nearby, allowed)
    earlier = np.zeros(run[-1] + 1, np.float32)
    for back, best in (
        (1, best_of_each(run, "after_a_question", corpus.asks[matching])),
        (2, best_of_each(run, "own_previous")),
    ):
        earlier[back:] += best[:-back] * (shape.runs_before[back:] >= back)
    total += earlier.take(run)


def _words_nearby(corpus: Corpus, words: Sequence[WordScores]) -> Vectors:
    total, own = np.zeros((2, len(corpus)), np.float32)
    steps = np.arange(-_TURNS_NEARBY, _TURNS_NEARBY + 1)
    for positions, found in words:
        near = np.clip(positions[:, None] + steps, 0, len(corpus) - 1)
        reaching = found[:, None] * (corpus.stretch[near] == corpus.stretch[positions, None])
        np.maximum.at(own, near := near.ravel(), reaching.astype(np.float32).ravel())
        total[near] += own[near]  # once for each, however often it is listed
        own[near] = 0
    return total


@dataclass(frozen=True)
class _Shape:
    """What no query changes. A run is what one speaker says before another does."""

    weights: dict[str, Vectors]
    own: Vectors  # what each item is worth by its own form
    run: Ints
    runs_before: NDArray[np.int8]  # for each run, how many its stretch has before it, up to 2


@lru_cache(maxsize=1)
def _shape_of(corpus: Corpus) -> _Shape:
    has_assistant = np.bincount(corpus.conversation, corpus.by_assistant)[corpus.conversation] > 0
    weights = {
        name: np.where(has_assistant, getattr(_WITH_AN_ASSISTANT, name), value).astype(np.float32)
        for name, value in _AMONG_PEOPLE._asdict().items()
    }
    length = np.minimum(np.log(corpus.length + 20), 6) - 5
    own = length * np.where(length < 0, weights["short"], weights["long"])
    for name in ("tells_of_self", "tells_when", "asks"):
        own += weights[name] * (getattr(corpus, name) & ~corpus.by_assistant)
    begins = (np.diff(corpus.stretch, prepend=-1) != 0) | (np.diff(corpus.speaker, prepend=-1) != 0)
    stretches = corpus.stretch[begins]
    runs_before = np.arange(len(stretches)) - np.searchsorted(stretches, stretches)
    runs_before = runs_before.clip(0, 2).astype(np.int8)
    return _Shape(weights, own.astype(np.float32), np.cumsum(begins) - 1, runs_before)


def _speaker(corpus: Corpus, query: ParsedQuery) -> Vectors:
    if query.speakers:
        is_named = np.isin(np.arange(len(corpus.speakers.texts)), query.speakers)
        return np.float32(SPEAKER_BONUS) * corpus.said_by(is_named)
    # A mark against the assistant, since a bonus would lift its user above people in other chats.
    bonus = {"assistant": SPEAKER_BONUS, "user": -SPEAKER_BONUS, None: -_USER_BY_DEFAULT}
    return np.float32(bonus[query.side]) * corpus.by_assistant
