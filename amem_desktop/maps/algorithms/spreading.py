"""Scale a projection to the canvas, and spread its points so that every note has room."""

import numpy as np
from scipy import fft, ndimage

from amem_desktop.arrays import Floats
from amem_desktop.maps.algorithms.packing import separate_points, sunflower

_PAGE_ASPECT = 1.5
_AREA_A_NOTE = 3.4  # counting the gaps between clusters
_RIM = 0.3  # outliers are drawn in to at most this far beyond the rest
_FULL_DENSITY = 0.6  # leaves holes for new notes
_MOST_CELLS = 192
_MOST_ROUNDS = 80


def spread(xy: Floats) -> Floats:
    xy = _parted_twins(_on_page(xy))
    for _ in range(_MOST_ROUNDS):
        if (flow := _flow_out_of_crowds(xy)) is None:
            break
        xy = xy + flow
    return separate_points(xy, 1.05, rounds=20)


def _on_page(xy: Floats) -> Floats:
    low, high = np.percentile(xy, [4, 96], axis=0)
    half = (high - low) / 2
    # An axis along which notes hardly differ holds only rounding errors.
    scaled = (xy - (low + high) / 2) / np.maximum(half, max(half.max() / 4, 1e-5))
    radius = np.maximum(np.hypot(*scaled.T), 1e-9)
    edge = max(float(np.percentile(radius, 90)), 1.0)
    beyond = np.maximum(radius / edge - 1, 0)
    drawn_in = np.minimum(radius, edge) + edge * _RIM * np.tanh(beyond / _RIM)
    size = np.sqrt(_AREA_A_NOTE * len(xy) / np.pi) / edge
    return scaled * (drawn_in / radius)[:, None] * size * _PAGE_ASPECT ** np.array([0.5, -0.5])


def _parted_twins(xy: Floats) -> Floats:
    """Spread identical points over a small disc, or they would move together for ever."""
    spot = np.unique(np.round(xy * 4) @ np.array([1, 1j]), return_inverse=True)[1]
    order = np.argsort(spot, kind="stable")
    rank = np.empty(len(xy), np.int64)
    rank[order] = np.arange(len(xy)) - np.searchsorted(spot[order], spot[order])
    return xy + sunflower(rank, 2 * _FULL_DENSITY) * (np.bincount(spot)[spot] > 3)[:, None]


def _flow_out_of_crowds(xy: Floats) -> Floats | None:
    """One step of expanding dense areas like a fluid, which keeps notes beside their neighbours.
    Pushing pairs apart would take thousands of rounds. Returns None when no area is too dense."""
    extent = np.ptp(xy, axis=0)
    cell = max(1.5, extent.max() / _MOST_CELLS)
    margin = extent.max() / cell / 4 + 4
    shape = [fft.next_fast_len(int(side / cell + 2 * margin)) for side in extent]
    at = (xy - xy.min(axis=0)) / cell + margin
    cells = np.ravel_multi_index(tuple(np.round(at).astype(np.int64).T), shape)
    counts = np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)
    density = ndimage.gaussian_filter(counts / cell**2, 1.0)
    if density.max() < 1.3 * _FULL_DENSITY:
        return None
    swelling = np.log(np.maximum(density / _FULL_DENSITY, 1)).clip(max=1.5) / 2
    across, down = (2 - 2 * np.cos(np.pi * np.arange(side) / side) for side in shape)
    laplacian = across[:, None] + down
    laplacian[0, 0] = np.inf
    potential = fft.idctn(fft.dctn(swelling) / -laplacian)
    flow = [ndimage.map_coordinates(slope, at.T, order=1) for slope in np.gradient(potential)]
    return np.column_stack(flow) * cell
