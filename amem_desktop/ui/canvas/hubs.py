"""Drawing a page as a hub: its name in a pill, with spokes to its notes."""

from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter, QPen

from amem_desktop.ui import theme
from amem_desktop.ui.canvas.frame import Frame
from amem_desktop.ui.canvas.lettering import measured, stamp
from amem_desktop.ui.canvas.scene import HubLabel

_PIXELS, _WIDEST, _ICON = 12, 140, 12
_PADDING = QSizeF(28, 2)


@dataclass(frozen=True)
class Hubs:
    labels: tuple[HubLabel, ...] = ()
    active: str = ""  # the page under the pointer, or else the one whose notes are lit


def pill_size(hub: HubLabel) -> QSizeF:
    return measured(hub.name, _PIXELS, True, _WIDEST)[1] + _PADDING


def draw_spokes(painter: QPainter, frame: Frame, hub: HubLabel, centre: QPointF) -> None:
    painter.setPen(QPen(theme.translucent(frame.colors.selection, 0.4), 1))
    ends = frame.camera.to_screen(hub.ends).tolist()
    painter.drawLines([QLineF(centre, QPointF(*end)) for end in ends])


def draw_pill(painter: QPainter, frame: Frame, hub: HubLabel, box: QRectF, *, active: bool) -> None:
    colors = frame.colors
    fill = colors.selection_wash if active else colors.raised
    painter.setPen(QPen(QColor(colors.selection if active else colors.faint), 1))
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), box.height() / 2, box.height() / 2)
    icon = theme.icon("user" if hub.is_person else "file-text", "selection")
    icon.paint(painter, QRectF(box.left() + 8, box.center().y() - 6, _ICON, _ICON).toRect())
    text = measured(hub.name, _PIXELS, True, _WIDEST)[0]
    picture = stamp(text, _PIXELS, True, colors.text, fill, frame.ratio)
    painter.drawPixmap(box.topLeft() + QPointF(21, 1), picture)
