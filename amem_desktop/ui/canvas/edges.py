"""Drawing links. Only the strongest in view are drawn, or they would hide the notes."""

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from amem_desktop.arrays import Floats, Ints
from amem_desktop.ui.canvas.frame import Detail, Frame
from amem_desktop.ui.theme import translucent

_MOST_DRAWN = {Detail.REGIONS: 0, Detail.POINTS: 1500, Detail.NODES: 700, Detail.CARDS: 200}
_MOST_EMPHASISED = 400
_LONG_LINK = 7.0  # in units of the layout: it leaves its cluster
# Drawing time grows with line length, so long links share a budget in pixels.
_MOST_LONG_PIXELS = 25_000


class EdgeLayer:
    def __init__(self) -> None:
        self._lines = PrimitiveArray(QLineF, 4)

    def draw(self, painter: QPainter, frame: Frame) -> None:
        scene, colors = frame.scene, frame.colors
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        edges = edges_in_view(frame)
        if scene.is_diagram:
            _draw_curves(painter, frame, edges)
            return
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
            self._draw(
                painter, frame, near[hues == hue], translucent(colors.swatches[hue], 0.3 * fade)
            )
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


def _draw_curves(painter: QPainter, frame: Frame, edges: Ints) -> None:
    """From the side of one card to the side of the next, so that no link runs under a card."""
    colors, is_emphasised = frame.colors, np.isin(edges, frame.emphasis.edges)
    half_card = frame.card_width / 2 if frame.detail is Detail.CARDS else 0
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for edge, lit, (x1, y1, x2, y2) in zip(
        edges, is_emphasised, edge_segments(frame, edges).tolist(), strict=True
    ):
        inset = half_card * np.sign(x2 - x1)
        curve = QPainterPath(QPointF(x1 + inset, y1))
        curve.cubicTo((x1 + x2) / 2, y1, (x1 + x2) / 2, y2, x2 - inset, y2)
        stated = frame.scene.stated[edge]
        color = translucent(colors.selection if lit else colors.secondary, 0.9 if stated else 0.45)
        painter.setPen(QPen(color, 1.8 if stated else 1))
        painter.drawPath(curve)


def edges_in_view(frame: Frame) -> Ints:
    """Strongest first. A long link counts only when both of its notes can be seen."""
    if not (most := _MOST_DRAWN[frame.detail]):
        return np.empty(0, np.int64)
    scene = frame.scene
    if scene.is_diagram:
        return np.arange(len(scene.source))
    from_view, to_view = frame.in_view.take(scene.source), frame.in_view.take(scene.target)
    touching = np.flatnonzero(from_view | to_view)
    is_whole = from_view[touching] & to_view[touching]
    return touching[is_whole | (scene.edge_length[touching] <= _LONG_LINK)][:most]


def edge_segments(frame: Frame, edges: Ints) -> Floats:
    scene = frame.scene
    return np.hstack([frame.screen(scene.source[edges]), frame.screen(scene.target[edges])])
