"""A graph made ready to draw. It is built off the GUI thread and never changes afterwards."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter
from scipy.spatial import KDTree

from amem_desktop.domain.graph import Floats, Graph, Ints, Mask, positions_in
from amem_desktop.domain.notes import LinkOrigin

HUES = 10
_SIMILARITY = list(LinkOrigin).index(LinkOrigin.SIMILARITY)
_REGION_CELLS = 320


@dataclass(frozen=True)
class ClusterLabel:
    id: int
    name: str
    xy: tuple[float, float]
    size: int
    hue: int


@dataclass(frozen=True)
class Regions:
    """A coarse picture of where each hue is dense."""

    hue: NDArray[np.uint8]
    strength: NDArray[np.float32]  # 0 to 1
    corner: Floats
    cell: float


class Scene:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.ids = graph.ids
        self.xy = graph.places.xy
        self.hue = graph.places.topic % HUES
        self.stated: Mask = graph.edge_origin != _SIMILARITY  # a link that somebody chose
        self.source, self.target = np.ascontiguousarray(graph.edges.T)
        self.degree = np.bincount(graph.edges.ravel(), minlength=len(self.ids))
        self.edge_length = np.hypot(*(self.xy[self.source] - self.xy[self.target]).T)
        self.importance = self.degree + 2.5 * graph.refined
        self.newest_first = np.lexsort((-self.ids, -np.nan_to_num(graph.epoch)))
        self.topics = self._labels(graph.places.topic, graph.topic_names)
        self.subtopics = self._labels(graph.places.subtopic, graph.subtopic_names)
        self.regions = _regions(self.xy, self.hue) if len(self.ids) else None
        self._tree = KDTree(self.xy, balanced_tree=False)

    def __len__(self) -> int:
        return len(self.ids)

    def positions(self, note_ids: tuple[int, ...] | list[int]) -> Ints:
        """Where those of the notes that are in the scene come in its arrays."""
        found = positions_in(self.ids, np.array(note_ids, np.int64))
        return found[found >= 0]

    def nearest(self, point: Floats, within: float) -> int | None:
        distance, position = self._tree.query(point, distance_upper_bound=within)
        return int(position) if np.isfinite(distance) else None

    def edges_of(self, positions: Ints) -> Ints:
        chosen = np.zeros(len(self), bool)
        chosen[positions] = True
        return np.flatnonzero(chosen[self.source] | chosen[self.target])

    def _labels(self, cluster: Ints, names: dict[int, str]) -> list[ClusterLabel]:
        sizes = np.bincount(cluster)
        x, y = (np.bincount(cluster, axis) / np.maximum(sizes, 1) for axis in self.xy.T)
        hues = np.zeros(len(sizes), np.int64)
        hues[cluster] = self.hue
        return [
            ClusterLabel(i, names[i], (x[i], y[i]), int(sizes[i]), int(hues[i]))
            for i in np.argsort(-sizes, kind="stable").tolist()
            if sizes[i] and names.get(i)
        ]


def _regions(xy: Floats, hue: Ints) -> Regions:
    blur = max(0.8, float(np.ptp(xy, axis=0).max()) / 170)
    corner = xy.min(axis=0) - 4 * blur
    extent = xy.max(axis=0) + 4 * blur - corner
    cell = float(extent.max()) / _REGION_CELLS
    width, height = (extent / cell).astype(int) + 1
    column, row = ((xy - corner) / cell).astype(np.int64).T
    hues, layer = np.unique(hue, return_inverse=True)
    counts = np.bincount(
        (layer * height + row) * width + column, minlength=len(hues) * height * width
    )
    layers = counts.reshape(len(hues), height, width).astype(np.float32)
    density = gaussian_filter(layers, (0, blur / cell, blur / cell), truncate=3.5)
    total = density.sum(axis=0)
    level = np.clip(total / (0.6 * np.median(total[row, column])), 0, 1)
    strength = (level * level * (3 - 2 * level)).astype(np.float32)
    return Regions(hues[density.argmax(axis=0)].astype(np.uint8), strength, corner, cell)
