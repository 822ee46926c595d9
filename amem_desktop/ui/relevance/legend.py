"""The key to the heatmap."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from amem_desktop.search.reranking.records import Mark
from amem_desktop.ui import theme
from amem_desktop.ui.language import tr
from amem_desktop.ui.relevance.cells import paint_cell
from amem_desktop.ui.widgets.basics import label, row
from amem_desktop.ui.widgets.chips import Flow

_KINDS = (
    (tr("Judged"), 0.6, Mark.JUDGED),
    (tr("Estimated"), 0.6, Mark.ESTIMATED),
    (tr("No score"), None, Mark(0)),
    (tr("Cited"), 0.6, Mark.JUDGED | Mark.CITED),
    (tr("Stale"), 0.6, Mark.JUDGED | Mark.STALE),
    (tr("Corrected"), 0.6, Mark.JUDGED | Mark.RELEVANT),
)


class Swatch(QWidget):
    def __init__(self, score: float | None, marks: int) -> None:
        super().__init__()
        self._cell = score, marks
        self.setFixedSize(18, 18)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_cell(painter, QRectF(self.rect()), *self._cell)


class _Ramp(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        stops = theme.colors().relevance
        ramp = QLinearGradient(0, 0, self.width(), 0)
        for index, stop in enumerate(stops):
            ramp.setColorAt(index / (len(stops) - 1), QColor(stop))
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), ramp)


def legend() -> QWidget:
    ramp = _Ramp()
    ramp.setFixedSize(72, 8)
    parts = [(label("0", "secondary"), ramp, label("1", "secondary"))]
    entries = [*parts, *((Swatch(*cell), label(name, "secondary")) for name, *cell in _KINDS)]
    key, boxes = Flow(), [QWidget() for _ in entries]
    for box, entry in zip(boxes, entries, strict=True):
        box.setLayout(row(*entry, gap=5, margins=(0, 0, 8, 0)))
        box.setFixedHeight(20)
    key.set_items(boxes)
    key.setToolTip(tr("A blank cell was never a candidate for that question."))
    return key
