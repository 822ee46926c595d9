"""Draw notes as a density image (the "wash"), as pixels or as discs. A draft's disc is hollow."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPixmap

from amem_desktop.arrays import Floats, Ints
from amem_desktop.ui.canvas.frame import Detail, Frame
from amem_desktop.ui.canvas.scene import Regions
from amem_desktop.ui.theme import NEUTRAL, Colors

DIMMED = 0.2
_GHOST_OPACITY = 0.28
_WASH_OPACITY = {Detail.REGIONS: 0.2, Detail.POINTS: 0.15, Detail.NODES: 0.09}
_MOST_LIT_DISCS = 2000
_LEAST_HOLLOW_SCALE = 11


class PointLayer:
    def __init__(self) -> None:
        self._fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
        self._wash: tuple[Regions, Colors, QImage] | None = None

    def draw_wash(self, painter: QPainter, frame: Frame) -> None:
        # Any fainter, and the wash would show bands.
        is_hidden = frame.detail is Detail.CARDS or frame.emphasis.lit is not None
        if is_hidden or (regions := frame.scene.regions) is None:
            return
        if not (self._wash and self._wash[0] is regions and self._wash[1] is frame.colors):
            self._wash = regions, frame.colors, _wash_image(regions, frame.colors)
        image = self._wash[2]
        size = regions.cell * frame.camera.scale
        left, top = frame.camera.to_screen(regions.corner)
        target = QRectF(left, top, image.width() * size, image.height() * size)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setOpacity(_WASH_OPACITY[frame.detail])
        painter.drawImage(target, image)
        painter.restore()

    def draw(self, painter: QPainter, frame: Frame, opacity: Floats | None) -> None:
        """`opacity` is for each note of the scene, while some are fading in."""
        discs = frame.visible
        if len(frame.scene.ghosts):
            _draw_ghosts(painter, frame)
        if frame.detail is Detail.REGIONS:
            _draw_notes_as_specks(painter, frame)
            lit = discs[frame.is_lit(discs)] if frame.emphasis.lit is not None else discs[:0]
            discs = lit if len(lit) <= _MOST_LIT_DISCS else lit[:0]
        alpha = np.where(frame.is_lit(discs), 1.0, DIMMED)
        self._draw_discs(
            painter, frame, discs, alpha if opacity is None else alpha * opacity[discs]
        )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if len(frame.emphasis.selected) <= 300:
            for position in frame.emphasis.selected.tolist():
                draw_ring(painter, frame, position, QColor(frame.colors.selection), 4)

    def _draw_discs(self, painter: QPainter, frame: Frame, positions: Ints, alpha: Floats) -> None:
        radii = frame.radii(positions)
        if frame.emphasis.lit is not None:
            radii = np.where(frame.is_lit(positions), np.maximum(radii, 3), radii)
        # Sprites are drawn at their own size, which is several times faster than scaling one.
        half_pixels = np.round(radii * 2).astype(np.int64)
        hollow = ~frame.scene.graph.refined[positions] & (frame.camera.scale >= _LEAST_HOLLOW_SCALE)
        screen = np.round(frame.screen(positions) * frame.ratio) / frame.ratio
        for size in np.unique(half_pixels).tolist():
            chosen = half_pixels == size
            sheet = _sprite_sheet(size / 2, frame.colors, frame.ratio)
            cell = sheet.height() // 2
            self._fragments.resize(int(chosen.sum()))
            fragments = self._fragments.ndarray()
            fragments[:, :2] = screen[chosen]
            fragments[:, 2] = frame.scene.hue[positions[chosen]] * cell
            fragments[:, 3] = hollow[chosen] * cell
            fragments[:, 4:9] = cell, cell, 1 / frame.ratio, 1 / frame.ratio, 0
            fragments[:, 9] = alpha[chosen]
            pointer, count = self._fragments.drawargs()
            painter.drawPixmapFragments(pointer, count, sheet)


def draw_ring(painter: QPainter, frame: Frame, position: int, color: QColor, gap: float) -> None:
    radius = max(float(frame.radii(np.array([position]))[0]), 3) + gap
    painter.setPen(QPen(color, 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(frame.point(position), radius, radius)


@lru_cache(maxsize=64)
def _sprite_sheet(radius: float, colors: Colors, ratio: float) -> QPixmap:
    """A column for each hue; filled discs above and hollow ones below."""
    cell = 2 * int(np.ceil(radius * ratio) + 1)
    sheet = QPixmap(cell * len(colors.swatches), cell * 2)
    sheet.fill(Qt.GlobalColor.transparent)
    with QPainter(sheet) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        outer, inner = radius * ratio, (radius - min(1.6, radius * 0.42)) * ratio
        for index, hue in enumerate(colors.swatches):
            filled, hollow = (QPointF((index + 0.5) * cell, (row + 0.5) * cell) for row in (0, 1))
            painter.setBrush(QColor(hue))
            painter.drawEllipse(filled, outer, outer)
            painter.drawEllipse(hollow, outer, outer)
            painter.setBrush(QColor(colors.canvas))
            painter.drawEllipse(hollow, inner, inner)
    return sheet


def _draw_notes_as_specks(painter: QPainter, frame: Frame) -> None:
    hue = frame.scene.hue.take(frame.visible)
    shades = _premultiplied(frame.colors, np.array([[DIMMED], [0.9]]))
    color = shades.take(hue + frame.is_lit(frame.visible) * shades.shape[1])
    _draw_specks(painter, frame, frame.screen(frame.visible), color)


def _draw_ghosts(painter: QPainter, frame: Frame) -> None:
    x, y = (screen := frame.camera.to_screen(frame.scene.ghosts)).T
    seen = (x > 0) & (x < frame.camera.width) & (y > 0) & (y < frame.camera.height)
    shade = _premultiplied(frame.colors, np.array([[_GHOST_OPACITY]]))[0, NEUTRAL]
    _draw_specks(painter, frame, screen[seen], shade)


def _draw_specks(
    painter: QPainter, frame: Frame, screen: Floats, color: NDArray[np.uint32]
) -> None:
    """Writing pixels with numpy takes a quarter of the time that painting the points would."""
    width, height = frame.camera.width, frame.camera.height
    # Over a wash a single pixel is enough, but alone it would hardly show its colour.
    has_wash = frame.scene.regions is not None and frame.emphasis.lit is None
    size = (
        1
        if frame.camera.scale < (3.2 if has_wash and not len(frame.scene.ghosts) else 1.6)
        else 2
        if frame.camera.scale < 7
        else 3
    )
    margin = 12  # wider than the frame's own, so that no index needs clipping
    stride = width + 2 * margin
    pixels = np.zeros((height + 2 * margin) * stride, np.uint32)
    x, y = (screen + (margin - size / 2 + 0.5)).astype(np.int32).T
    first = y * stride + x
    for offset in (row * stride + column for row in range(size) for column in range(size)):
        pixels[first + offset] = color
    image = QImage(
        pixels.data, stride, height + 2 * margin, QImage.Format.Format_ARGB32_Premultiplied
    )
    painter.drawImage(-margin, -margin, image)


def _wash_image(regions: Regions, colors: Colors) -> QImage:
    shades = _premultiplied(colors, np.linspace(0, 1, 256)[:, None])
    pixels = np.ascontiguousarray(shades[(regions.strength * 255).astype(np.uint8), regions.hue])
    height, width = pixels.shape
    return QImage(pixels.data, width, height, QImage.Format.Format_ARGB32_Premultiplied).copy()


def _premultiplied(colors: Colors, alpha: Floats) -> NDArray[np.uint32]:
    """Pixel values with a row for each alpha and a column for each hue."""
    rgb = np.array([QColor(hue).rgb() for hue in colors.swatches], np.uint32)
    pixels = np.zeros((len(alpha), len(rgb)), np.uint32)
    for shift in (0, 8, 16, 24):
        pixels |= (((rgb >> shift) & 255) * alpha).astype(np.uint32) << shift
    return pixels
