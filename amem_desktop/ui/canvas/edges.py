"""Drawing links. Only the strongest in view are drawn, or they would hide the notes."""

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF
from PySide6.QtGui import QColor, QPainter, QPen

from amem_desktop.domain.graph import Floats, Ints
from amem_desktop.ui.canvas.frame import Detail, Frame
from amem_desktop.ui.theme import translucent

_MOST_DRAWN = {Detail.REGIONS: 0, Detail.POINTS: 1500, Detail.NODES: 700, Detail.CARDS: 200}
_MOST_EMPHASISED = 400
_LONG_LINK = 7.0  # in units of the layout: it leaves its cluster
# A frame's time goes with the length of its lines, so long ones have a budget in pixels.
_MOST_LONG_PIXELS = 25_000


class EdgeLayer:
    def __init__(self) -> None:
        self._lines = PrimitiveArray(QLineF, 4)

    def draw(self, painter: QPainter, frame: Frame) -> None:
        scene, colors = frame.scene, frame.colors
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        edges = edges_in_view(frame)
        fade = 1.0 if frame.emphasis.lit is None else 0.35
        fade *= 0.7 if frame.detail is Detail.POINTS else 1.0
        is_long, stated = scene.edge_length[edges] > _LONG_LINK, scene.stated[edges]
        long_pixels = np.cumsum(scene.edge_length[edges] * is_long) * frame.camera.scale
        far = is_long & (long_pixels < _MOST_LONG_PIXELS)
        self._draw(painter, frame, edges[far & ~stated], translucent(colors.secondary, 0.09 * fade))
        self._draw(painter, frame, edges[far & stated], translucent(colors.text, 0.2 * fade))
        near = edges[~is_long & ~stated]
        hues = scene.hue[scene.source[near]]
        for hue in np.unique(hues).tolist():
            self._draw(painter, frame, near[hues == hue], translucent(colors.hues[hue], 0.3 * fade))
        self._draw(painter, frame, edges[~is_long & stated], translucent(colors.text, 0.55 * fade))

        emphasised = frame.emphasis.edges[:_MOST_EMPHASISED]
        stated = scene.stated[emphasised]
        self._draw(painter, frame, emphasised[~stated], translucent(colors.selection, 0.5))
        self._draw(painter, frame, emphasised[stated], QColor(colors.selection), width=2)

    def _draw(
        self, painter: QPainter, frame: Frame, edges: Ints, color: QColor, width: float = 0
    ) -> None:
        if not len(edges):
            return
        self._lines.resize(len(edges))
        self._lines.ndarray()[:] = edge_segments(frame, edges)
        painter.setPen(QPen(color, width))
        painter.drawLines(*self._lines.drawargs())


def edges_in_view(frame: Frame) -> Ints:
    """Strongest first. A long link counts only when both of its notes can be seen."""
    if not (most := _MOST_DRAWN[frame.detail]):
        return np.empty(0, np.int64)
    scene = frame.scene
    from_view, to_view = frame.in_view.take(scene.source), frame.in_view.take(scene.target)
    touching = np.flatnonzero(from_view | to_view)
    is_whole = from_view[touching] & to_view[touching]
    return touching[is_whole | (scene.edge_length[touching] <= _LONG_LINK)][:most]


def edge_segments(frame: Frame, edges: Ints) -> Floats:
    scene = frame.scene
    return np.hstack([frame.screen(scene.source[edges]), frame.screen(scene.target[edges])])
