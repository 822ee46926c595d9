"""A score for every item of the corpus, as a weighted sum of signals.

The weights are those of a listwise logistic regression, rounded; docs/benchmarks.md says on what.
"""

from collections.abc import Collection, Iterable
from datetime import date
from functools import lru_cache

import numpy as np

from amem_desktop.arrays import Floats, Ints, Mask
from amem_desktop.search.corpus import Corpus
from amem_desktop.search.query import ParsedQuery
from amem_desktop.search.records import Signal
from amem_desktop.text.dates import Period
from amem_desktop.text.language import is_in_other_script
from amem_desktop.text.wall_clock import DAY, on_wall_clock

_KEYWORDS, _MEANING = 2.1, 1.9
_AFTER_A_MATCH, _AFTER_A_MATCHING_QUESTION, _BEFORE_A_MATCH = 0.5, 1.5, 0.8
_SAME_STRETCH = 3.3
_LENGTH, _ASKING = 0.5, -0.4
_SPEAKER, _USER_BY_DEFAULT = 2.8, 0.9
_DATE = 4.3
_OTHER_SCRIPT = 0.8
_LINKED = 0.6
_ORDINARY_RANK = 100  # a cosine counts by how far it stands above this one's
_LEAST_SPREAD, _USUAL_SPREAD = 0.1, 0.4
_DAYS_BEFORE, _DAYS_AFTER = 1.5, 7.0  # things are told after they happen
_EPOCH = date(1970, 1, 1)
_MOST_YEARS = 60


def scores(
    corpus: Corpus,
    query: ParsedQuery,
    bm25: Floats,
    cosines: Floats | None,
    signals: Collection[Signal],
) -> Floats:
    """-inf for an item that no signal matches. A cosine is NaN where there is no vector yet."""
    keywords = bm25 / max(bm25.max(), 1e-9)
    meaning = np.zeros(len(corpus))
    if cosines is not None:  # what is not embedded yet must not lose to what is
        meaning = np.where(np.isnan(cosines), keywords, _standing_out(cosines))
    is_found: Mask = keywords > 0 if cosines is None else (keywords > 0) | ~np.isnan(cosines)
    if Signal.KEYWORDS in signals:  # nor what is in another script, where no keyword can match
        other = np.flatnonzero(corpus.foreign != is_in_other_script(query.subject))
        keywords[other] = np.maximum(
            keywords[other], _OTHER_SCRIPT * meaning[other].clip(0, 1) ** 3
        )
    total = _KEYWORDS * keywords + _MEANING * meaning
    if Signal.CONTEXT in signals:
        total += _context(corpus, np.maximum(keywords + 0.7 * meaning, 0) / 1.7)
    if Signal.SPEAKER in signals:
        total += _speaker(corpus, query)
    if query.periods:
        days = on_wall_clock(corpus.epoch, corpus.has_offset) / DAY
        total += _DATE * (nearness := _nearness(days, query.periods))
        is_found |= nearness == 1
    return np.where(is_found, total, -np.inf)


def raise_linked(total: Floats, positions: Ints) -> None:
    """For the items that a stated link joins to one of the best."""
    total[positions] += _LINKED


def best(total: Floats, count: int) -> Ints:
    """Positions, best first. Of equals, the one stored first."""
    top = np.argpartition(-total, min(count, len(total)) - 1)[:count]
    top = top[np.isfinite(total[top])]
    return top[np.lexsort((top, -total[top]))]


def _standing_out(cosines: Floats) -> Floats:
    """About 1 for the best and 0 for an ordinary one, whatever the embedder and the vault."""
    known = np.nan_to_num(cosines, nan=-1.0)
    count = max(min(_ORDINARY_RANK, int(np.count_nonzero(known > -1))), 1)
    top = np.sort(np.partition(known, -count)[-count:])
    leading = top[-min(3, count // 10 + 1) :].mean()
    # In a tiny vault even the worst match may be a good one.
    ordinary = top[0] if count == _ORDINARY_RANK else max(min(top[0], leading - _USUAL_SPREAD), 0)
    above = (known - ordinary) / max(leading - ordinary, _LEAST_SPREAD)
    return np.where(above < 0, 0.5 * np.tanh(2 * above), above)  # bounded, and still in order


def _context(corpus: Corpus, match: Floats) -> Floats:
    """An answer often lacks the words of its question, and a stretch keeps to a few subjects."""
    starts, after, before, shape = _fixed_context(corpus)
    total: Floats = _SAME_STRETCH * np.maximum.reduceat(match, starts)[corpus.stretch]
    total[1:] += match[:-1] * after
    total[:-1] += match[1:] * before
    return total + shape


@lru_cache(maxsize=1)
def _fixed_context(corpus: Corpus) -> tuple[Ints, Floats, Floats, Floats]:
    """Where stretches start, what a match is worth to each neighbour, and each item's own shape."""
    continues = corpus.stretch[1:] == corpus.stretch[:-1]
    return (
        np.flatnonzero(np.concatenate([[True], ~continues])),
        continues * (_AFTER_A_MATCH + _AFTER_A_MATCHING_QUESTION * corpus.asks[:-1]),
        continues * _BEFORE_A_MATCH,
        _LENGTH * (np.minimum(np.log(corpus.length + 20), 6) - 5) + _ASKING * corpus.asks,
    )


def _speaker(corpus: Corpus, query: ParsedQuery) -> Floats:
    if query.speakers:
        is_named = np.zeros(len(corpus.speakers))
        is_named[list(query.speakers)] = _SPEAKER
        return is_named[corpus.speaker]
    if query.side == "assistant":
        return np.where(corpus.by_assistant, _SPEAKER, 0.0)
    # A mark against the assistant, since a bonus would lift its user above people in other chats.
    return np.where(
        corpus.by_assistant, -(_SPEAKER if query.side == "user" else _USER_BY_DEFAULT), 0.0
    )


def _nearness(days: Floats, periods: Iterable[Period]) -> Floats:
    nearness = np.zeros(len(days))
    roughly = np.flatnonzero(np.bincount((1970 + days[~np.isnan(days)] / 365.2425).astype(int)))
    years = {year + step for year in roughly[:_MOST_YEARS].tolist() for step in (-1, 0, 1)}
    years &= set(range(date.min.year, date.max.year + 1))
    for period in periods:
        spans = map(period.in_year, years) if period.any_year else [(period.first, period.last)]
        for span in spans:
            first, last = ((day - _EPOCH).days for day in span)
            near = np.flatnonzero(
                (days > first - 4 * _DAYS_BEFORE) & (days < last + 4 * _DAYS_AFTER)
            )
            end = last + 1 - 1e-9  # midnight belongs to the next day
            early, late = (first - days[near]) / _DAYS_BEFORE, (days[near] - end) / _DAYS_AFTER
            nearness[near] = np.maximum(
                nearness[near], np.exp(-np.maximum(np.maximum(early, late), 0))
            )
    return nearness
