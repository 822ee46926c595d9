"""The time to draw a frame, on the app's canvas and on a stock pyqtgraph graph."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication

from amem_desktop.arrays import Floats
from amem_desktop.ui import theme
from amem_desktop.ui.canvas.canvas import Canvas
from amem_desktop.ui.canvas.scene import Scene

_FRAMES = 120
_CLOSEST_SCALE = 180.0


@dataclass(frozen=True)
class Shot:
    centre: Floats
    scale: float


def flight(canvas: Canvas, scene: Scene) -> list[Shot]:
    """The camera's path: from the whole graph down to its best-linked note and back, panning in
    circles. Each doubling of the zoom gets the same number of frames."""
    canvas.fit()
    start, widest = canvas.centre, min(canvas.camera.scale, _CLOSEST_SCALE)
    goal, shots = scene.xy[scene.hubs[0]], []
    for frame in range(_FRAMES):
        depth = 1 - abs(2 * frame / (_FRAMES - 1) - 1)
        scale = widest * (_CLOSEST_SCALE / widest) ** depth
        circling = 60 / scale * np.array([np.cos(frame / 4), np.sin(frame / 4)])
        shots.append(Shot(goal + (start - goal) * widest / scale + circling, scale))
    return shots


def time_canvas(
    canvas: Canvas, shots: list[Shot], settle: Callable[[], None]
) -> dict[str, list[float]]:
    """Milliseconds for each frame, by its level of detail. The labels' titles are fetched on a
    first, untimed flight, as a frame without them would be too cheap."""
    canvas.follows_scene = False
    by_detail: dict[str, list[float]] = {}
    for shot in shots:
        canvas.look_at(shot.centre, shot.scale)
        canvas.viewport().repaint()
        settle()
    for shot in shots:
        started = time.perf_counter()
        canvas.look_at(shot.centre, shot.scale)
        QApplication.processEvents()
        elapsed = (time.perf_counter() - started) * 1000
        by_detail.setdefault(canvas.detail.name.lower(), []).append(elapsed)
    return by_detail


def time_stock(scene: Scene, size: QSize, shots: list[Shot]) -> list[float]:
    """A `GraphItem` with the same notes, colours and links, and no labels."""
    colors = theme.colors()
    view, box, item = (
        pg.GraphicsView(background=colors.canvas),
        pg.ViewBox(invertY=True),
        pg.GraphItem(),
    )
    view.setCentralItem(box)
    box.addItem(item)
    brushes = np.array([pg.mkBrush(color) for color in colors.swatches])
    pen = pg.mkPen(theme.translucent(colors.secondary, 0.3))
    item.setData(
        pos=scene.xy,
        adj=scene.graph.edges,
        size=6,
        pen=pen,
        symbolBrush=brushes[scene.hue],
        symbolPen=None,
    )
    view.resize(size)
    view.show()
    times = []
    for shot in [shots[0], *shots]:
        half = np.array([size.width(), size.height()]) / shot.scale / 2
        (left, top), (right, bottom) = shot.centre - half, shot.centre + half
        started = time.perf_counter()
        box.setRange(xRange=(left, right), yRange=(top, bottom), padding=0)
        view.viewport().update()
        QApplication.processEvents()
        times.append((time.perf_counter() - started) * 1000)
    view.close()
    return times[1:]  # the first one builds its picture
