"""Pushing points and discs apart until they no longer overlap."""

import numpy as np
from scipy.spatial import KDTree

from amem_desktop.arrays import Floats, Ints

GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


def separate_points(xy: Floats, distance: float, rounds: int) -> Floats:
    # Separates identical points.
    xy = xy + np.random.default_rng(0).normal(0, distance * 1e-3, xy.shape)
    for _ in range(rounds):
        pairs = KDTree(xy).query_pairs(distance, output_type="ndarray")
        xy = xy + _pushes(xy, pairs, np.full(len(pairs), distance), np.ones(len(xy))) * 0.7
    return xy


def pack_discs(start: Floats, radii: Floats, stretch: float = 1.0) -> Floats:
    """Centres for discs that touch without overlapping, arranged roughly as in `start`.
    `stretch` makes the whole wider than it is tall."""
    if len(radii) == 1:
        return np.zeros((1, 2))
    xy = fill_disc(start, float(np.sqrt(np.sum(radii**2)) * 1.3)) * [stretch**0.5, stretch**-0.5]
    pull = np.array([1 / stretch**2, 1.0])
    for gravity in [*np.linspace(0.05, 0.002, 120), *np.zeros(40)]:
        xy = xy * (1 - gravity * pull)
        pairs = KDTree(xy).query_pairs(2 * radii.max(), output_type="ndarray")
        xy = xy + _pushes(xy, pairs, radii[pairs].sum(axis=1), radii**2)
    return xy - np.average(xy, axis=0, weights=radii**2)


def fill_disc(xy: Floats, radius: float) -> Floats:
    """Spread points evenly over a disc, keeping their directions and their order outward."""
    centred = xy - np.median(xy, axis=0)
    centred = centred + np.random.default_rng(0).normal(0, 1e-6, xy.shape)
    rank = np.argsort(np.argsort(np.hypot(*centred.T)))
    angle = np.arctan2(centred[:, 1], centred[:, 0])
    evenly = np.argsort(np.argsort(angle)) / len(xy) * 2 * np.pi - np.pi
    angle = (angle + evenly) / 2
    distance = radius * np.sqrt((rank + 0.3) / len(xy))
    return np.column_stack([distance * np.cos(angle), distance * np.sin(angle)])


def sunflower(ranks: Ints, density: float) -> Floats:
    """These points of an evenly filled disc, counted from its centre."""
    angle = ranks * GOLDEN_ANGLE
    radius = np.sqrt(ranks / (np.pi * density))
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _pushes(xy: Floats, pairs: Ints, wanted: Floats, mass: Floats) -> Floats:
    first, second = pairs.T
    apart = xy[first] - xy[second]
    distance = np.maximum(np.hypot(*apart.T), 1e-9)
    push = apart * (np.maximum(wanted - distance, 0) / distance)[:, None]
    share = mass[second] / (mass[first] + mass[second])  # the lighter one gives way
    return np.column_stack(
        [
            np.bincount(first, push[:, axis] * share, len(xy))
            - np.bincount(second, push[:, axis] * (1 - share), len(xy))
            for axis in (0, 1)
        ]
    )
