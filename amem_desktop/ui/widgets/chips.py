"""Keywords and tags as chips that wrap onto further lines."""

from collections.abc import Iterable

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from amem_desktop.text.strings import one_line
from amem_desktop.ui.widgets.basics import label


class Flow(QWidget):
    def __init__(self, items: Iterable[QWidget] = (), gap: int = 6) -> None:
        super().__init__()
        self._items: list[QWidget] = []
        self._sizes: list[tuple[int, int]] = []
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
        hints = (item.sizeHint() for item in self._items)
        self._sizes = [(hint.width(), hint.height()) for hint in hints]
        self._arrange()
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(120, self.heightForWidth(10_000))

    def heightForWidth(self, width: int) -> int:
        return max((y + height for _, y, _, height in self._spots(width)), default=0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        for item, spot in zip(self._items, self._spots(self.width()), strict=True):
            item.setGeometry(*spot)

    def _spots(self, width: int) -> list[tuple[int, int, int, int]]:
        spots = []
        x = y = line_height = 0
        for wanted, height in self._sizes:
            if x and x + wanted > width:
                x, y, line_height = 0, y + line_height + self._gap, 0
            spots.append((x, y, min(wanted, width), height))
            x, line_height = x + wanted + self._gap, max(line_height, height)
        return spots


def chips(terms: Iterable[str], role: str) -> Flow:
    return Flow(label(one_line(term, 40), role) for term in terms)
