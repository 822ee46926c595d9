"""The canvas: a pyqtgraph view that draws a scene in as much detail as there is room for."""

from collections.abc import Callable

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QResizeEvent
from PySide6.QtWidgets import QWidget

from amem_desktop.domain.graph import Floats, Ints
from amem_desktop.domain.views import Brief
from amem_desktop.ui import theme
from amem_desktop.ui.canvas.edges import EdgeLayer
from amem_desktop.ui.canvas.effects import Effects
from amem_desktop.ui.canvas.frame import Camera, Emphasis, Frame
from amem_desktop.ui.canvas.labels import Labels, PlacedLabel
from amem_desktop.ui.canvas.points import PointLayer, draw_ring
from amem_desktop.ui.canvas.scene import Scene

_CLOSEST_SCALE = 420.0
_CLOSEST_FITTED_SCALE = 200.0
_FIT_MARGIN = np.array([150, 130])
_REACH_PIXELS = 11


class Canvas(pg.GraphicsView):  # type: ignore[misc]
    def __init__(self, brief_of: Callable[[int], Brief | None]) -> None:
        self.shown: Scene | None = None
        self._view = pg.ViewBox(invertY=True, enableMouse=False, enableMenu=False, defaultPadding=0)
        self._is_built = False
        super().__init__(background=None)
        self.emphasis = Emphasis()
        self.effects = Effects(self)
        self.labels: list[PlacedLabel] = []
        self.overlays: list[QWidget] = []  # labels keep clear of these
        self.follows_scene = True  # keeps all in view, until the user moves the camera
        self._hovered: int | None = None
        self._brief_of = brief_of
        self._points, self._edges = PointLayer(), EdgeLayer()
        self._scale = 1.0
        self.setCentralItem(self._view)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.setAccessibleName("Graph of notes. The Notes screen lists the same notes.")
        self._view.disableAutoRange()
        self.effects.frame_needed.connect(self.redraw)
        self._is_built = True

    @property
    def camera(self) -> Camera:
        (left, _), (top, _) = self._view.viewRange()
        return Camera(np.array([left, top]), self._scale, self.width(), self.height())

    @property
    def centre(self) -> Floats:
        centre: Floats = np.mean(self._view.viewRange(), axis=1)
        return centre

    def show_scene(self, scene: Scene, emphasis: Emphasis) -> None:
        old = self.shown
        if old is not scene:
            self.effects.on_scene(old, scene)
            self._hovered = None
        self.shown, self.emphasis = scene, emphasis
        if self.follows_scene and not (
            old and self._is_in_view(scene.xy) and len(scene) < 2 * len(old)
        ):
            self.fit()
        self.redraw()

    def redraw(self) -> None:
        self.viewport().update()

    def hover(self, position: int | None) -> None:
        if position != self._hovered:
            self._hovered = position
            self.redraw()

    def fit(self, positions: Ints | None = None) -> None:
        """Frame these notes, or all."""
        self.follows_scene = positions is None
        if self.shown and len(
            xy := self.shown.xy if positions is None else self.shown.xy[positions]
        ):
            self.look_at((xy.min(axis=0) + xy.max(axis=0)) / 2, self._fitting_scale(xy))

    def look_at(self, centre: Floats, scale: float) -> None:
        self._scale = scale
        half = np.array([self.width(), self.height()]) / scale / 2
        (left, top), (right, bottom) = centre - half, centre + half
        self._view.setRange(xRange=(left, right), yRange=(top, bottom), padding=0)
        self.redraw()

    def pan(self, pixels: QPointF) -> None:
        self.follows_scene = False
        self.look_at(self.centre - np.array([pixels.x(), pixels.y()]) / self._scale, self._scale)

    def zoom(self, factor: float, around: QPointF | None = None) -> None:
        if not self.shown:
            return
        self.follows_scene = False
        widest = self._fitting_scale(self.shown.xy) / 3
        scale = float(np.clip(self._scale * factor, widest, _CLOSEST_SCALE))
        fixed = self.centre if around is None else self.camera.to_scene(around)
        self.look_at(fixed + (self.centre - fixed) * self._scale / scale, scale)

    def note_at(self, point: QPointF) -> int | None:
        """The position in the scene of the note, card or title under the pointer."""
        if not self.shown:
            return None
        near = self.shown.nearest(self.camera.to_scene(point), _REACH_PIXELS / self._scale)
        labelled = (label.position for label in self.labels if label.box.contains(point))
        return next(labelled, None) if near is None else near

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        painter.save()
        painter.resetTransform()
        self.draw(painter, self.devicePixelRatioF())
        painter.restore()

    def draw(self, painter: QPainter, ratio: float) -> None:
        colors = theme.colors()
        painter.fillRect(self.rect(), QColor(colors.canvas))
        self.labels = []
        if not self.shown:
            return
        frame = Frame(self.shown, self.camera, self.emphasis, colors, ratio)
        self._points.draw_wash(painter, frame)
        self._edges.draw(painter, frame)
        self._points.draw(painter, frame, self.effects.opacity(self.shown))
        if self._hovered is not None:
            draw_ring(painter, frame, self._hovered, theme.translucent(colors.text, 0.6), 3)
        self.effects.draw(painter, frame)
        covered = [QRectF(overlay.geometry()) for overlay in self.overlays if overlay.isVisible()]
        self.labels = Labels(painter, frame, self._brief_of, covered).placed

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if not self._is_built:
            return
        if self.follows_scene:
            self.fit()
        else:  # what is on the screen stays where it is
            size = np.array([self.width(), self.height()])
            self.look_at(self.camera.corner + size / self._scale / 2, self._scale)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self.redraw()

    def _fitting_scale(self, xy: Floats) -> float:
        room = np.maximum(np.array([self.width(), self.height()]) - _FIT_MARGIN, 50)
        return float(min(*(room / np.maximum(np.ptp(xy, axis=0), 1e-6)), _CLOSEST_FITTED_SCALE))

    def _is_in_view(self, xy: Floats) -> bool:
        screen = self.camera.to_screen(xy)
        return bool(((screen > 0) & (screen < [self.width(), self.height()])).all())
