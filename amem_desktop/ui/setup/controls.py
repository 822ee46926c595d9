"""The parts that the set-up screens are made of."""

from collections.abc import Iterable

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QFrame, QWidget

from amem_desktop.ui import theme
from amem_desktop.ui.language import tr
from amem_desktop.ui.widgets.basics import button, row

LEAVES_COMPUTER = tr("Text leaves this computer")


class Glyph(QWidget):
    """An icon that follows the theme."""

    def __init__(self, name: str, color: str = "secondary", size: int = 16) -> None:
        super().__init__()
        self._look = name, color
        self.setFixedSize(size, size)

    def change(self, name: str, color: str = "secondary") -> None:
        self._look = name, color
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            theme.icon(*self._look).paint(painter, self.rect())


class Switch(QCheckBox):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFixedSize(QSize(38, 24))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def hitButton(self, position: QPoint) -> bool:
        return self.rect().contains(position)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, on = theme.colors(), self.isChecked()
        track = QRectF(QRect(self.rect()).adjusted(2, 2, -2, -2))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1 if self.isEnabled() else 0.4)
            painter.setPen(QPen(QColor(colors.text), 1.5) if self.hasFocus() else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colors.selection if on else colors.faint))
            painter.drawRoundedRect(track, 10, 10)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colors.panel))
            x = track.right() - 10 if on else track.left() + 10
            painter.drawEllipse(QPointF(x, track.center().y()), 7, 7)


class Segments(QFrame):
    """A choice of one among a few."""

    def __init__(self, titles: Iterable[str], chosen: int) -> None:
        super().__init__()
        self.setObjectName("inset")
        self.group = QButtonGroup(self)
        for index, title in enumerate(titles):
            segment = button(title, None, "segment")
            segment.setCheckable(True)
            segment.setChecked(index == chosen)
            self.group.addButton(segment, index)
        self.setLayout(row(*self.group.buttons(), gap=2, margins=2))
