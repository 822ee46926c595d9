"""How well the time of each item fits the dates that a query names."""

from collections.abc import Iterable
from datetime import date

import numpy as np

from amem_desktop.arrays import Floats
from amem_desktop.search.corpus import Corpus
from amem_desktop.text.date_ranges import DateRange
from amem_desktop.text.dates import Period
from amem_desktop.text.wall_clock import DAY

_DAYS_BEFORE, _DAYS_AFTER = 1.5, 7.0  # things are told after they happen
_EPOCH = date(1970, 1, 1)
_MOST_YEARS = 60


def fit_to_ranges(corpus: Corpus, ranges: Iterable[DateRange]) -> Floats:
    """In a question, "before" and "after" often mean shortly so, and the day itself counts too."""
    fit = np.zeros(len(corpus))
    for days in ranges:
        start, stop = days.seconds
        times = corpus.wall_clock
        inside = np.flatnonzero((times >= start - DAY) & (times < stop + DAY))
        from_an_end = np.maximum(np.minimum(times[inside] - start, stop - times[inside]), 0) / DAY
        is_open = days.first == date.min or days.last == date.max
        near = 0.6 + 0.4 * np.exp(-from_an_end / _DAYS_AFTER) if is_open else 1.0
        fit[inside] = np.maximum(fit[inside], near)
    return fit


def nearness_to_periods(corpus: Corpus, periods: Iterable[Period]) -> Floats:
    """1 within one."""
    days = corpus.wall_clock / DAY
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
