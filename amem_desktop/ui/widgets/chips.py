"""Keywords and tags as chips that wrap onto further lines."""

from collections.abc import Iterable

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from amem_desktop.domain.text import one_line
from amem_desktop.ui.widgets.basics import label


class Flow(QWidget):
    def __init__(self, items: Iterable[QWidget] = (), gap: int = 6) -> None:
        super().__init__()
        self._items: list[QWidget] = []
        self._gap = gap
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.set_items(items)

    def set_items(self, items: Iterable[QWidget]) -> None:
        for item in self._items:
            item.hide()
            item.deleteLater()
        self._items = list(items)
        for item in self._items:
            item.setParent(self)
            item.show()
        self._arrange()
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(120, self.heightForWidth(10_000))

    def heightForWidth(self, width: int) -> int:
        return max((spot.bottom() + 1 for spot in self._spots(width)), default=0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        for item, spot in zip(self._items, self._spots(self.width()), strict=True):
            item.setGeometry(spot)

    def _spots(self, width: int) -> list[QRect]:
        spots: list[QRect] = []
        corner = QPoint()
        for item in self._items:
            size = item.sizeHint().boundedTo(QSize(width, 1000))
            if corner.x() and corner.x() + size.width() > width:
                corner = QPoint(0, max(spot.bottom() for spot in spots) + 1 + self._gap)
            spots.append(QRect(corner, size))
            corner = corner + QPoint(size.width() + self._gap, 0)
        return spots


def chips(terms: Iterable[str], role: str) -> Flow:
    return Flow(label(one_line(term, 40), role) for term in terms)
