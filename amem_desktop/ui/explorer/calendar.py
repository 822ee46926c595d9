"""A stretch of time in calendar units: its bars and its ticks. Times are wall-clock seconds."""

from datetime import datetime

import numpy as np

from amem_desktop.arrays import Floats
from amem_desktop.text.wall_clock import DAY
from amem_desktop.ui import wording
from amem_desktop.ui.language import tr, written

_MOST_TICKS = 12
_MONDAY = 4 * DAY  # the first one of 1970


def bar_edges(first: float, last: float, most: int) -> Floats:
    """Where each day, week, month or year begins and ends: the smallest of which few enough fit."""
    for length in (DAY, 7 * DAY):
        if (last - first) / length < most:
            start = (first - _MONDAY) // length * length + _MONDAY
            return np.arange(start, last + length + 1, length, dtype=float)
    unit = "M" if (last - first) / (30 * DAY) < most else "Y"
    begin, end = (
        np.datetime64(int(each), "s").astype(f"datetime64[{unit}]") for each in (first, last)
    )
    return np.arange(begin, end + 2).astype("datetime64[s]").astype(float)


def ticks_between(first: float, last: float) -> list[tuple[float, str]]:
    """Round dates within the range: years, months, days or hours."""
    start, stop = (np.datetime64(int(epoch), "s") for epoch in (first, last))
    for unit in ("Y", "M", "D", "h"):
        kind = f"datetime64[{unit}]"
        marks = np.arange(start.astype(kind) + 1, stop.astype(kind) + 1)
        if len(marks) >= 3:
            epochs = marks[:: -(-len(marks) // _MOST_TICKS)].astype("datetime64[s]").astype(float)
            ticks, year = [], None
            for epoch in epochs.tolist():
                date = wording.date_at(epoch)
                ticks.append((epoch, _tick(date, unit, says_year=date.year != year)))
                year = date.year
            return ticks
    return [(first, wording.day_at(first))]


def _tick(date: datetime, unit: str, *, says_year: bool) -> str:
    if unit == "M":
        return written(date, tr("MMM yyyy") if says_year else tr("MMM"))
    if unit == "D":
        return written(date, tr("dd MMM yyyy") if says_year else tr("dd MMM"))
    return f"{date:%Y}" if unit == "Y" else f"{date:%H:%M}"
