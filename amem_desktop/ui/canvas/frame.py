"""One frame's view of a scene: what is visible, where, and in how much detail."""

from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from amem_desktop.arrays import Floats, Ints, Mask
from amem_desktop.ui.canvas.scene import Scene
from amem_desktop.ui.theme import Colors

LEAST_CARD_SCALE = 112.0


class Detail(IntEnum):
    REGIONS = 0
    POINTS = 1
    NODES = 2
    CARDS = 3


@dataclass(frozen=True)
class Emphasis:
    """What stands out. All are positions in the scene's arrays."""

    selected: Ints = field(default_factory=lambda: np.empty(0, np.int64))
    edges: Ints = field(default_factory=lambda: np.empty(0, np.int64))
    lit: Mask | None = None  # the rest is dimmed; None dims nothing

    @classmethod
    def of(cls, scene: Scene, selection: tuple[int, ...], matches: list[int] | None) -> "Emphasis":
        selected = scene.positions(selection)
        if not len(selected) and matches is None:
            return cls()
        edges = scene.edges_of(selected) if len(selected) == 1 else selected[:0]
        if scene.is_diagram and matches is None:  # it holds only what is to be read
            return cls(selected, edges)
        lit = np.zeros(len(scene), bool)
        for positions in (selected, scene.graph.edges[edges], scene.positions(matches or [])):
            lit[positions] = True
        return cls(selected, edges, lit)


@dataclass(frozen=True)
class Camera:
    corner: Floats  # the point of the scene at the top left
    scale: float  # pixels to a unit
    width: int
    height: int

    def to_screen(self, xy: Floats | tuple[float, float]) -> Floats:
        return (np.asarray(xy) - self.corner) * self.scale

    def to_scene(self, point: QPointF) -> Floats:
        return np.array([point.x(), point.y()]) / self.scale + self.corner


class Frame:
    def __init__(
        self, scene: Scene, camera: Camera, emphasis: Emphasis, colors: Colors, ratio: float
    ) -> None:
        self.scene, self.camera, self.emphasis, self.colors = scene, camera, emphasis, colors
        self.ratio = ratio  # device pixels to a pixel
        self.bounds = QRectF(0, 0, camera.width, camera.height)
        low = camera.corner - 8 / camera.scale
        high = camera.corner + np.array([camera.width + 8, camera.height + 8]) / camera.scale
        x, y = scene.xy.T
        self.in_view: Mask = (x > low[0]) & (x < high[0]) & (y > low[1]) & (y < high[1])
        self.visible = np.flatnonzero(self.in_view)
        self.detail = _detail(0 if scene.is_diagram else self._crowd(low, high), camera.scale)

    def _crowd(self, low: Floats, high: Floats) -> int:
        """How many notes are in view. Those that a filter hides still take up their room."""
        x, y = self.scene.ghosts.T
        ghosts = np.count_nonzero((x > low[0]) & (x < high[0]) & (y > low[1]) & (y < high[1]))
        return len(self.visible) + int(ghosts) // 4

    @property
    def card_width(self) -> int:
        """The width changes in steps, so that text is not laid out again at every zoom."""
        room = self.camera.scale * (1.38 if self.scene.is_diagram else 0.85)
        return int(np.clip(room // 16 * 16, 156, 256))

    def screen(self, positions: Ints) -> Floats:
        axes = self.scene.xy.T.take(positions, axis=1)
        axes -= self.camera.corner[:, None]
        axes *= self.camera.scale
        return axes.T

    def point(self, position: int) -> QPointF:
        return QPointF(*self.camera.to_screen(self.scene.xy[position]).tolist())

    def is_lit(self, positions: Ints) -> Mask:
        lit = self.emphasis.lit
        return np.ones(len(positions), bool) if lit is None else lit[positions]

    def radii(self, positions: Ints) -> Floats:
        base = float(np.clip(self.camera.scale * 0.2, 1.5, 6.0))
        by_degree = 0.85 + 0.11 * np.sqrt(np.minimum(self.scene.degree[positions], 25))
        return base * by_degree if base > 2.2 else np.full(len(positions), base)


def _detail(visible: int, scale: float) -> Detail:
    if visible > 3000:
        return Detail.REGIONS
    if visible > 300:
        return Detail.POINTS
    return Detail.CARDS if visible < 30 and scale >= LEAST_CARD_SCALE else Detail.NODES
