"""Whole columns of times, as `times.wall_clock_seconds` gives one."""

import time
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from amem_desktop.arrays import Floats, Mask

DAY = 86_400


def on_wall_clock(epochs: "Floats", has_offset: "Mask") -> "Floats":
    """A time without an offset is stored as wall-clock time, and the others are shifted to it."""
    instants = epochs[has_offset]
    days, day_of = np.unique(instants // DAY * DAY, return_inverse=True)
    offsets, at_days_end = _offsets(days)[day_of], _offsets(days + DAY)[day_of]
    clocks_change = offsets != at_days_end
    offsets[clocks_change] = _offsets(instants[clocks_change])
    shifted = epochs.copy()
    shifted[has_offset] += offsets
    return shifted


def _offsets(instants: "Floats") -> "Floats":
    return np.array([_offset(instant) for instant in instants.tolist()], float)


def _offset(instant: float) -> int:
    try:
        return time.localtime(instant).tm_gmtoff
    except (OverflowError, OSError, ValueError):  # a year that the system's clock cannot hold
        return -time.timezone
