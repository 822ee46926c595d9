"""A score for every item of the corpus, as a weighted sum of signals.

The weights are those of a listwise logistic regression, rounded; docs/benchmarks.md says on what.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from amem_desktop.arrays import Floats, Ints, Mask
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
    bm25: Floats  # of all the words together
    titled: Floats  # the share of the words that its conversation's title has
    cosines: Floats | None  # NaN where there is no vector yet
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
    shape, cosines = _shape_of(corpus), evidence.cosines
    keywords = _beside_the_best(evidence.bm25, allowed)
    meaning, is_found = np.zeros(len(corpus)), is_exact | (keywords > 0) | (evidence.titled > 0)
    if cosines is not None:  # what is not embedded yet must not lose to what is
        meaning = np.where(np.isnan(cosines), keywords, _standing_out(cosines, allowed))
        is_found |= ~np.isnan(cosines)
    if Signal.KEYWORDS in signals:  # nor what is in another script, where no keyword can match
        other = np.flatnonzero(corpus.foreign != is_in_other_script(query.subject))
        keywords[other] = np.maximum(
            keywords[other], _OTHER_SCRIPT * meaning[other].clip(0, 1) ** 3
        )
    weights = shape.weights
    total = weights["keywords"] * keywords + weights["meaning"] * meaning
    total += _TITLE * evidence.titled**2
    if Signal.CONTEXT in signals:
        total += _context(corpus, evidence, np.maximum(keywords + 0.7 * meaning, 0) / 1.7, allowed)
        total += (_ASKED_WHEN * query.asks_when) * (corpus.tells_when & ~corpus.by_assistant)
        total += (_ASKED_HOW_MUCH * query.asks_how_much) * (
            corpus.has_number & ~corpus.by_assistant
        )
    if Signal.SPEAKER in signals:
        total += _speaker(corpus, query)
    if query.periods or query.ranges:
        nearness = np.maximum(
            nearness_to_periods(corpus, query.periods), fit_to_ranges(corpus, query.ranges)
        )
        total += _DATE * nearness
        is_found |= nearness == 1
    return np.where(is_found & allowed, total.round(5), -np.inf)  # or rounding errors break ties


def raise_linked(total: Floats, linked: Mask) -> None:
    """For the items that a stated link joins to one of the best."""
    total[linked] += _LINKED


def _beside_the_best(values: Floats, allowed: Mask) -> Floats:
    return np.minimum(values / max(values.max(where=allowed, initial=0), 1e-9), 1)


def _standing_out(cosines: Floats, allowed: Mask) -> Floats:
    """About 1 for the best and 0 for an ordinary one, whatever the embedder and the vault."""
    known = np.nan_to_num(cosines, nan=-1.0)
    rivals = known[allowed]
    count = max(min(_ORDINARY_RANK, int(np.count_nonzero(rivals > -1))), 1)
    top = np.sort(np.partition(rivals, -count)[-count:])
    leading = top[-min(3, count // 10 + 1) :].mean()
    # In a tiny vault even the worst match may be a good one.
    ordinary = top[0] if count == _ORDINARY_RANK else max(min(top[0], leading - _USUAL_SPREAD), 0)
    above = (known - ordinary) / max(leading - ordinary, _LEAST_SPREAD)
    above[~allowed] = np.minimum(above[~allowed], 1)
    return np.where(above < 0, 0.5 * np.tanh(2 * above), above)  # bounded, and still in order


def _context(corpus: Corpus, evidence: Evidence, match: Floats, allowed: Mask) -> Floats:
    """An answer often lacks the words of its question, and a stretch keeps to a few subjects."""
    shape = _shape_of(corpus)
    weights, run = shape.weights, shape.run
    total = (
        shape.own + weights["segment"] * _best_of_each(match, evidence.segment)[evidence.segment]
    )
    total += weights["stretch"] * _best_of_each(match, corpus.stretch)[corpus.stretch]
    total += weights["words_nearby"] * _beside_the_best(
        _words_nearby(corpus, evidence.words), allowed
    )
    for name, values, back in (
        ("after_a_question", match * corpus.asks, 1),
        ("own_previous", match, 2),
    ):
        earlier = np.roll(_best_of_each(values, run), back) * (shape.runs_before >= back)
        total += weights[name] * earlier[run]
    return total


def _best_of_each(values: Floats, groups: Ints) -> Floats:
    """The groups are numbered from 0 without a gap, and ascend."""
    return np.maximum.reduceat(values, np.flatnonzero(np.diff(groups, prepend=-1)))


def _words_nearby(corpus: Corpus, words: Sequence[WordScores]) -> Floats:
    total, steps = np.zeros(len(corpus)), np.arange(-_TURNS_NEARBY, _TURNS_NEARBY + 1)
    for positions, found in words:
        near = np.clip(positions[:, None] + steps, 0, len(corpus) - 1)
        reaching = found[:, None] * (corpus.stretch[near] == corpus.stretch[positions, None])
        np.maximum.at(own := np.zeros(len(corpus)), near.ravel(), reaching.ravel())
        total += own
    return total


@dataclass(frozen=True)
class _Shape:
    """What no query changes. A run is what one speaker says before another does."""

    weights: dict[str, NDArray[np.float32]]
    own: Floats  # what each item is worth by its own form
    run: Ints
    runs_before: Ints  # for each run, how many its stretch has before it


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
    return _Shape(weights, own, np.cumsum(begins) - 1, runs_before)


def _speaker(corpus: Corpus, query: ParsedQuery) -> Floats:
    if query.speakers:
        is_named = np.zeros(len(corpus.speakers.texts))
        is_named[list(query.speakers)] = SPEAKER_BONUS
        return is_named[corpus.speaker]
    if query.side == "assistant":
        return np.where(corpus.by_assistant, SPEAKER_BONUS, 0.0)
    # A mark against the assistant, since a bonus would lift its user above people in other chats.
    return np.where(
        corpus.by_assistant, -(SPEAKER_BONUS if query.side == "user" else _USER_BY_DEFAULT), 0.0
    )
