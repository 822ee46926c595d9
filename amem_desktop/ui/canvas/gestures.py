"""A drag in progress that is not a pan: a lasso, or a link being drawn."""

from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF

from amem_desktop.arrays import Ints
from amem_desktop.ui.canvas.frame import Camera, Frame
from amem_desktop.ui.canvas.scene import Scene
from amem_desktop.ui.theme import translucent


@dataclass
class Lasso:
    points: list[QPointF] = field(default_factory=list)

    def draw(self, painter: QPainter, frame: Frame) -> None:
        painter.setPen(QPen(QColor(frame.colors.selection), 1.5, Qt.PenStyle.DashLine))
        painter.setBrush(translucent(frame.colors.selection, 0.1))
        painter.drawPolygon(QPolygonF(self.points), Qt.FillRule.WindingFill)

    def caught(self, scene: Scene, camera: Camera) -> Ints:
        """The ids of the notes inside. A filled mask costs the same for any number of them."""
        mask = QImage(camera.width, camera.height, QImage.Format.Format_Grayscale8)
        mask.fill(0)
        with QPainter(mask) as painter:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(Qt.GlobalColor.white)
            painter.drawPolygon(QPolygonF(self.points), Qt.FillRule.WindingFill)
        filled = np.frombuffer(mask.constBits(), np.uint8).reshape(camera.height, -1)
        screen = camera.to_screen(scene.xy)
        seen = ((screen >= 0) & (screen < [camera.width, camera.height])).all(axis=1)
        x, y = screen[seen].astype(np.int64).T
        return scene.ids[seen][filled[y, x] > 0]


@dataclass
class Tether:
    note_id: int
    end: QPointF

    def draw(self, painter: QPainter, frame: Frame) -> None:
        painter.setPen(QPen(QColor(frame.colors.selection), 2, Qt.PenStyle.DashLine))
        for position in frame.scene.positions([self.note_id]).tolist():
            painter.drawLine(frame.point(position), self.end)


Gesture: TypeAlias = Lasso | Tether
