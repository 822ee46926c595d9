"""Making a new layout resemble the one before, so that people keep their bearings."""

import numpy as np
from scipy.optimize import linear_sum_assignment

from amem_desktop.domain.graph import Floats, Ints, Places


def aligned(new: Places, old: Places, old_positions: Ints) -> Places:
    """Turn and shift `new` onto `old`, and give clusters the numbers of those that they continue.
    `old_positions` holds each note's position in `old`, or -1."""
    common = np.flatnonzero(old_positions >= 0)
    if len(common) < 3:
        return new
    before = old_positions[common]
    return Places(
        _turned_onto(new.xy, common, old.xy[before]),
        _renumbered(new.topic, common, old.topic[before]),
        _renumbered(new.subtopic, common, old.subtopic[before]),
    )


def _turned_onto(xy: Floats, common: Ints, target: Floats) -> Floats:
    centred = xy - xy[common].mean(axis=0)
    left, _, right = np.linalg.svd(centred[common].T @ (target - target.mean(axis=0)))
    turned: Floats = centred @ left @ right + target.mean(axis=0)
    return turned


def _renumbered(labels: Ints, common: Ints, old_labels: Ints) -> Ints:
    count = int(max(labels.max(), old_labels.max())) + 1
    shared = np.zeros((labels.max() + 1, count))
    np.add.at(shared, (labels[common], old_labels), 1)
    numbers: Ints = linear_sum_assignment(shared, maximize=True)[1]
    return numbers[labels]
