"""A graph made ready to draw. It is built off the GUI thread and never changes afterwards."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from amem_desktop.arrays import Floats, Ints, Mask, positions_in
from amem_desktop.maps.records import Graph, Level
from amem_desktop.notes.records import LinkOrigin
from amem_desktop.pages.records import Hub, PageKind, topic_key
from amem_desktop.ui.canvas.coloring import color
from amem_desktop.ui.lens import ColorBy

_SIMILARITY = list(LinkOrigin).index(LinkOrigin.SIMILARITY)
_REGION_CELLS = 256
_HUBS = 5
_MOST_SPOKES = 150
_GRID = 4096


@dataclass(frozen=True)
class ClusterLabel:
    level: Level
    id: int
    name: str
    xy: tuple[float, float]
    size: int

    @property
    def page(self) -> str:
        return topic_key(self.level, self.id)


@dataclass(frozen=True, eq=False)
class HubLabel:
    page: str
    name: str
    is_person: bool
    xy: Floats
    ends: Floats  # where its notes are, or a sample of them


@dataclass(frozen=True)
class Regions:
    """A coarse picture of where each hue is dense."""

    hue: NDArray[np.uint8]
    strength: NDArray[np.float32]  # 0 to 1
    corner: Floats
    cell: float


class Scene:
    """`graph` is the part of `whole` that is shown. A diagram has places of its own."""

    def __init__(
        self, graph: Graph, whole: Graph, color_by: ColorBy, *, is_diagram: bool = False
    ) -> None:
        self.graph, self.whole, self.color_by, self.is_diagram = graph, whole, color_by, is_diagram
        self.ids = graph.ids
        self.xy = np.asfortranarray(graph.places.xy)  # each axis is then quick to cull
        coloring = color(graph, whole, color_by)
        self.hue, self.legend = coloring.swatch, coloring.legend
        is_hidden = positions_in(graph.ids, whole.ids) < 0
        self.ghosts = whole.places.xy[is_hidden & (not is_diagram)]  # keep the shape in view
        outline = np.vstack([self.xy, self.ghosts])
        self.extent = np.array([outline.min(0), outline.max(0)]) if len(outline) else outline
        self.stated: Mask = graph.edge_origin != _SIMILARITY  # a link that somebody chose
        self.source, self.target = np.ascontiguousarray(graph.edges.T)
        self.degree = np.bincount(graph.edges.ravel(), minlength=len(self.ids))
        self.edge_length = np.hypot(*(self.xy[self.source] - self.xy[self.target]).T)
        self.importance = self.degree + 2.5 * graph.refined
        self.newest_first = np.lexsort((-self.ids, -np.nan_to_num(graph.epoch)))
        self.topics = self._labels(Level.TOPIC, graph.topic_names)
        self.subtopics = self._labels(Level.SUBTOPIC, graph.subtopic_names)
        # The density image shows an area's commonest colour, which only suits topics.
        has_wash = len(self.ids) and color_by is ColorBy.TOPIC and not is_diagram
        self.regions = _regions(self.xy, self.hue) if has_wash else None
        self.hubs: Ints = np.argsort(-self.degree, kind="stable")[:_HUBS]
        self.orphans: Ints = self.newest_first[self.degree[self.newest_first] == 0]

    def __len__(self) -> int:
        return len(self.ids)

    def positions(self, note_ids: tuple[int, ...] | list[int]) -> Ints:
        """The indexes of these notes in the scene's arrays. Notes not in the scene are left out."""
        found = positions_in(self.ids, np.array(note_ids, np.int64))
        return found[found >= 0]

    def nearest(self, point: Floats, within: float) -> int | None:
        near = np.flatnonzero(np.abs(self.xy[:, 0] - point[0]) <= within)
        distances = np.hypot(*(self.xy[near] - point).T)
        return int(near[distances.argmin()]) if len(near) and distances.min() <= within else None

    def edges_of(self, positions: Ints) -> Ints:
        chosen = np.zeros(len(self), bool)
        chosen[positions] = True
        return np.flatnonzero(chosen[self.source] | chosen[self.target])

    def members(self, cluster: ClusterLabel) -> Ints:
        return np.flatnonzero(self.graph.places.at(cluster.level) == cluster.id)

    def place_hubs(self, hubs: list[Hub]) -> list[HubLabel]:
        """Those that have several notes in the scene, each where it has most."""
        placed = []
        for hub in hubs:
            found = positions_in(self.ids, hub.note_ids)
            if len(xy := self.xy[found[found >= 0]]) > 1:
                subject, ends = hub.subject, xy[:: len(xy) // _MOST_SPOKES + 1]
                [heart] = _hearts(xy, np.zeros(len(xy), np.int64))
                is_person = subject.kind is PageKind.PERSON
                placed.append(HubLabel(subject.key, subject.name, is_person, heart, ends))
        return placed

    def _labels(self, level: Level, names: dict[int, str]) -> list[ClusterLabel]:
        """Largest first."""
        if self.is_diagram or not len(self):
            return []
        cluster = self.graph.places.at(level)
        sizes, hearts = np.bincount(cluster), _hearts(self.xy, cluster).tolist()
        return [
            ClusterLabel(level, i, names[i], tuple(hearts[i]), int(sizes[i]))
            for i in np.argsort(-sizes, kind="stable").tolist()
            if sizes[i] and names.get(i)
        ]


def _hearts(xy: Floats, cluster: Ints) -> Floats:
    """The middle of each cluster's largest piece. On a map it may lie in several, and its mean or
    its median would then fall among other notes."""
    sizes = np.bincount(cluster)
    reach = (1 + np.sqrt(sizes))[cluster]
    cells = ((xy - xy.min(axis=0)) / reach[:, None]).astype(np.int64) % _GRID
    _, first, counts = np.unique(
        (cluster * _GRID + cells[:, 0]) * _GRID + cells[:, 1], return_index=True, return_counts=True
    )
    fullest_last = first[np.argsort(counts, kind="stable")]
    hearts = np.zeros((len(sizes), 2))
    hearts[cluster[fullest_last]] = xy[fullest_last]
    for _ in range(3):
        near = np.square(xy - hearts[cluster]).sum(axis=1) <= reach**2
        sums = np.column_stack([np.bincount(cluster, axis * near) for axis in xy.T])
        hearts = sums / np.maximum(np.bincount(cluster, near), 1)[:, None]
    return hearts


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
    density = _blurring(height, blur / cell) @ layers @ _blurring(width, blur / cell)
    total = density.sum(axis=0)
    level = np.clip(total / (0.6 * np.median(total[row, column])), 0, 1)
    strength = (level * level * (3 - 2 * level)).astype(np.float32)
    return Regions(hues[density.argmax(axis=0)].astype(np.uint8), strength, corner, cell)


def _blurring(size: int, sigma: float) -> NDArray[np.float32]:
    """A Gaussian blur as a matrix. Importing scipy's would add a quarter to the launch."""
    apart = np.abs(np.subtract.outer(np.arange(size), np.arange(size))) / sigma
    return (np.exp(-0.5 * apart**2) * (apart < 3.5)).astype(np.float32)
