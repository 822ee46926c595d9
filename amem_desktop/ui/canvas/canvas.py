"""The canvas: a pyqtgraph view that draws a scene in as much detail as there is room for."""

from collections.abc import Callable

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QResizeEvent
from PySide6.QtWidgets import QWidget

from amem_desktop.arrays import Floats, Ints
from amem_desktop.notes.views import Brief
from amem_desktop.ui import theme
from amem_desktop.ui.canvas.edges import EdgeLayer
from amem_desktop.ui.canvas.effects import Effects
from amem_desktop.ui.canvas.frame import LEAST_CARD_SCALE, Camera, Detail, Emphasis, Frame
from amem_desktop.ui.canvas.gestures import Gesture
from amem_desktop.ui.canvas.hubs import Hubs
from amem_desktop.ui.canvas.labels import Labels, PlacedLabel
from amem_desktop.ui.canvas.points import PointLayer, draw_ring
from amem_desktop.ui.canvas.scene import ClusterLabel, HubLabel, Scene
from amem_desktop.ui.language import tr

_CLOSEST_SCALE = 420.0
_CLOSEST_FITTED_SCALE = 200.0
_FIT_MARGIN = np.array([150, 130])
_DIAGRAM_MARGIN = np.array([190, 170])
_REACH_PIXELS = 11
_GRIP_PIXELS = 8


class Canvas(pg.GraphicsView):  # type: ignore[misc]
    def __init__(self, brief_of: Callable[[int], Brief | None]) -> None:
        self.shown: Scene | None = None
        self._view = pg.ViewBox(invertY=True, enableMouse=False, enableMenu=False, defaultPadding=0)
        self._is_built = False
        super().__init__(background=None)
        self.emphasis = Emphasis()
        self.effects = Effects(self)
        self.labels: list[PlacedLabel] = []
        self.gesture: Gesture | None = None
        self.detail = Detail.NODES
        self.frames_drawn = 0
        self.overlays: list[QWidget] = []  # labels keep clear of these
        self.follows_scene = True  # keeps all in view, until the user moves the camera
        self.hubs: tuple[HubLabel, ...] = ()
        self.lit_page = ""
        self.opens_pages = True
        self._hovered_page = ""
        self._hovered: int | None = None
        self._brief_of = brief_of
        self._points, self._edges = PointLayer(), EdgeLayer()
        self._scale = 1.0
        self.setCentralItem(self._view)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.setAccessibleName(tr("Graph of notes. The Notes screen lists the same notes."))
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

    @property
    def shows_all(self) -> bool:
        return self.shown is None or self._is_in_view(self.shown.extent)

    def show_scene(self, scene: Scene, emphasis: Emphasis) -> None:
        old = self.shown
        if old is not scene:
            self.effects.on_scene(old, scene)
            self._hovered, self.labels = None, []
        self.shown, self.emphasis = scene, emphasis
        if self.follows_scene and old is not scene and not self._still_fits(scene):
            self.fit()
        self.redraw()

    def redraw(self) -> None:
        self.viewport().update()

    def hover(self, position: int | None, page: str = "") -> None:
        if (position, page) != (self._hovered, self._hovered_page):
            self._hovered, self._hovered_page = position, page
            self.redraw()

    def fit(self, positions: Ints | None = None) -> None:
        """Frame these notes, or all."""
        self.follows_scene = positions is None
        if self.shown is None:
            return
        if len(xy := self.shown.extent if positions is None else self.shown.xy[positions]):
            self.look_at((xy.min(axis=0) + xy.max(axis=0)) / 2, self._fitting_scale(xy))

    def reveal(self, position: int) -> None:
        """Pan just far enough to show this note."""
        if self.shown and not self._is_in_view(xy := self.shown.xy[position]):
            self.follows_scene = False
            self.look_at(xy, self._scale)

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
        widest = self._fitting_scale(self.shown.extent) / 3
        scale = float(np.clip(self._scale * factor, widest, _CLOSEST_SCALE))
        fixed = self.centre if around is None else self.camera.to_scene(around)
        self.look_at(fixed + (self.centre - fixed) * self._scale / scale, scale)

    def note_at(self, point: QPointF) -> int | None:
        """The position in the scene of the note, card or title under the pointer."""
        if not self.shown:
            return None
        near = self.shown.nearest(self.camera.to_scene(point), _REACH_PIXELS / self._scale)
        labelled = (label.position for label in self.labels if label.box.contains(point))
        on_label = next(labelled, None)
        return (
            near
            if on_label is None or (near is not None and self.detail < Detail.CARDS)
            else on_label
        )

    def grip_at(self, point: QPointF) -> int | None:
        """The note that a drag from here would link. In a dense view every point is on some note,
        so a drag pans unless the note is selected."""
        if not self.shown or self.detail is Detail.CARDS:
            return self.note_at(point)
        near = self.shown.nearest(self.camera.to_scene(point), _GRIP_PIXELS / self._scale)
        is_selected = self.emphasis.selected.tolist() == [near]
        return near if self.detail is Detail.NODES or is_selected else None

    def cluster_at(self, point: QPointF) -> ClusterLabel | None:
        return next((label.cluster for label in self.labels if label.box.contains(point)), None)

    def page_at(self, point: QPointF) -> str:
        """The key of the topic's or the hub's page under the pointer, or ""."""
        pages = (label.page for label in self.labels if label.box.contains(point))
        return next(pages, "") if self.opens_pages else ""

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        painter.save()
        painter.resetTransform()
        self.draw(painter, painter.deviceTransform().m11())
        painter.restore()

    def draw(self, painter: QPainter, ratio: float) -> None:
        colors = theme.colors()
        painter.fillRect(self.rect(), QColor(colors.canvas))
        self.labels = []
        if self.shown is None:
            return
        frame = Frame(self.shown, self.camera, self.emphasis, colors, ratio)
        self.detail = frame.detail
        self.frames_drawn += 1
        self._points.draw_wash(painter, frame)
        self._edges.draw(painter, frame)
        self._points.draw(painter, frame, self.effects.opacity(self.shown))
        if self._hovered is not None:
            draw_ring(painter, frame, self._hovered, theme.translucent(colors.text, 0.6), 3)
        self.effects.draw(painter, frame)
        covered = [QRectF(overlay.geometry()) for overlay in self.overlays if overlay.isVisible()]
        hubs = Hubs(self.hubs, self._hovered_page or self.lit_page)
        self.labels = Labels(painter, frame, self._brief_of, covered, hubs).placed
        if self.gesture:
            self.gesture.draw(painter, frame)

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
        is_diagram = self.shown is not None and self.shown.is_diagram
        size = np.array([self.width(), self.height()])
        margin = _DIAGRAM_MARGIN if is_diagram else np.minimum(_FIT_MARGIN, size * [0.16, 0.25])
        room = np.maximum(size - margin, 50)
        scale = float(min(*(room / np.maximum(np.ptp(xy, axis=0), 1e-6)), _CLOSEST_FITTED_SCALE))
        # A diagram is for reading, so it keeps its cards and is panned when it does not fit.
        return (
            float(np.clip(scale, LEAST_CARD_SCALE, 1.3 * LEAST_CARD_SCALE)) if is_diagram else scale
        )

    def _still_fits(self, scene: Scene) -> bool:
        """Whether the notes still fit the view, so that a new one need not move the camera."""
        if not len(scene.extent):
            return True
        return (
            self._is_in_view(scene.extent) and self._fitting_scale(scene.extent) < 1.3 * self._scale
        )

    def _is_in_view(self, xy: Floats) -> bool:
        screen = self.camera.to_screen(xy)
        return bool(((screen > 0) & (screen < [self.width(), self.height()])).all())
