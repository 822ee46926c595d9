"""Align a new layout with the previous one, so that notes stay roughly where users saw them.

`old_positions` holds each new note's position in the old layout, or -1.
"""

import numpy as np
from scipy.optimize import linear_sum_assignment

from amem_desktop.arrays import Floats, Ints
from amem_desktop.maps.records import Places

_LEAST_SHARE_OF_SECOND_HEIR = 0.25


def aligned(new: Places, old: Places, old_positions: Ints) -> Places:
    """Rotate and shift `new` onto `old`, and give each cluster its predecessor's number."""
    return Places(
        turned_onto(new.xy, old.xy, old_positions),
        renumbered(new.topic, old.topic, old_positions),
        renumbered(new.subtopic, old.subtopic, old_positions),
    )


def turned_onto(xy: Floats, old_xy: Floats, old_positions: Ints) -> Floats:
    common = old_positions >= 0
    if common.sum() < 3:
        return xy
    target = old_xy[old_positions[common]]
    centred = xy - xy[common].mean(axis=0)
    left, _, right = np.linalg.svd(centred[common].T @ (target - target.mean(axis=0)))
    return centred @ left @ right + target.mean(axis=0)


def renumbered(labels: Ints, old_labels: Ints, old_positions: Ints) -> Ints:
    if not (old_positions >= 0).any():
        return labels
    numbers: Ints = linear_sum_assignment(_shared(labels, old_labels, old_positions), True)[1]
    return numbers[labels]


def inherited(
    old_names: dict[int, str], labels: Ints, old_labels: Ints, old_positions: Ints
) -> dict[int, str]:
    """Pass each name to the new cluster that has most of its notes. If two names compete, the
    weaker goes to its second-best cluster, provided that one has enough of its notes."""
    if not old_names or not (old_positions >= 0).any():
        return {}
    shared = _shared(labels, old_labels, old_positions)
    claims = [
        (count, old, new)
        for old in old_names.keys() & range(shared.shape[1])
        for new, count in enumerate(shared[:, old].tolist())
        if count >= max(1, _LEAST_SHARE_OF_SECOND_HEIR * shared[:, old].max())
    ]
    unclaimed = dict(old_names)
    names: dict[int, str] = {}
    for _, old, new in sorted(claims, reverse=True):
        if old in unclaimed and new not in names:
            names[new] = unclaimed.pop(old)
    return names


def _shared(labels: Ints, old_labels: Ints, old_positions: Ints) -> Ints:
    """A matrix of shared notes, with a row for each new cluster and a column for each old one."""
    common = old_positions >= 0
    shared = np.zeros((labels.max() + 1, max(labels.max(), old_labels.max()) + 1), np.int64)
    np.add.at(shared, (labels[common], old_labels[old_positions[common]]), 1)
    return shared
