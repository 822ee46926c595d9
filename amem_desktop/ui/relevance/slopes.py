"""A query's two rankings side by side, with a line from each memory's old place to its new."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from amem_desktop.notes.records import ItemId
from amem_desktop.search.reranking.records import Mark, Placing, Ranking
from amem_desktop.text.prose import plain_line
from amem_desktop.ui import theme
from amem_desktop.ui.language import tr
from amem_desktop.ui.relevance.cells import described, paint_cell
from amem_desktop.ui.wording import memory_origin, tooltip

ROW, GUTTER = 26, 64
_LINES = 10  # the best of each side have one
_LEFT = Qt.AlignmentFlag.AlignVCenter
_RIGHT = _LEFT | Qt.AlignmentFlag.AlignRight


class Slopes(QWidget):
    chosen = Signal(object)  # an ItemId
    moved_to = Signal(int)  # how far down the keys have taken the choice

    def __init__(self) -> None:
        super().__init__()
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(tr("Rankings"))
        self.sides: tuple[list[Placing], list[Placing]] = [], []
        self._hovered: ItemId | None = None
        self._current: ItemId | None = None

    def show_ranking(self, ranking: Ranking) -> None:
        found = (each for each in ranking.placings if each.found_at)
        self.sides = sorted(found, key=lambda each: each.found_at or 0), list(ranking.placings)
        self.setFixedHeight(ROW * len(ranking.placings))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(theme.font(12))
            first, last = event.rect().top() // ROW, event.rect().bottom() // ROW + 1
            for side, placings in enumerate(self.sides):
                for row, placing in enumerate(placings[first:last], first):
                    self._paint_row(painter, self._box(side, row), placing, is_final=bool(side))
            self._paint_lines(painter)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        placing = self._at(event.position())
        if (item := placing.memory.id if placing else None) != self._hovered:
            self._hovered = item
            self.setToolTip(tooltip(_description(placing)) if placing else "")
            self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if placing := self._at(event.position()):
            self._choose(placing)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key()))
        if not (step and (items := [each.memory.id for each in self.sides[1]])):
            super().keyPressEvent(event)
            return
        row = items.index(self._current) + step if self._current in items else 0
        row = min(max(row, 0), len(items) - 1)
        self._choose(self.sides[1][row])
        self.moved_to.emit(row * ROW)

    def _choose(self, placing: Placing) -> None:
        self._current = placing.memory.id
        self.setAccessibleDescription(_description(placing))
        self.update()
        self.chosen.emit(self._current)

    def _box(self, side: int, row: int) -> QRectF:
        width = (self.width() - GUTTER) / 2
        return QRectF(side * (width + GUTTER), row * ROW, width, ROW)

    def _at(self, point: QPointF) -> Placing | None:
        placings, row = self.sides[point.x() > self.width() / 2], int(point.y() // ROW)
        return placings[row] if 0 <= row < len(placings) else None

    def _paint_row(
        self, painter: QPainter, box: QRectF, placing: Placing, *, is_final: bool
    ) -> None:
        colors, item = theme.colors(), placing.memory.id
        if item in (self._hovered, self._current):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(
                QColor(colors.selection_wash if item == self._current else colors.hover)
            )
            painter.drawRoundedRect(box, 6, 6)
        rank = placing.place if is_final else placing.found_at
        overall = "" if placing.overall is None or not is_final else f"{placing.overall:.0%}"
        painter.setPen(QColor(colors.secondary))
        painter.drawText(QRectF(box.left(), box.top(), 28, ROW), _RIGHT, str(rank or "–"))
        painter.drawText(box.adjusted(0, 0, -6, 0), _RIGHT, overall)
        room = box.adjusted(36, 0, -68 if is_final else -8, 0)
        text = plain_line(placing.memory.text, 160)
        painter.setPen(
            QColor(
                colors.text
                if placing.marks & Mark.SENT or (rank or 99) <= _LINES
                else colors.secondary
            )
        )
        shown = painter.fontMetrics().elidedText(
            text, Qt.TextElideMode.ElideRight, int(room.width())
        )
        painter.drawText(room, _LEFT, shown)
        if is_final:
            paint_cell(
                painter,
                QRectF(box.right() - 60, box.top() + 4, 18, 18),
                placing.score,
                placing.marks,
            )

    def _paint_lines(self, painter: QPainter) -> None:
        colors = theme.colors()
        before = {each.memory.id: row for row, each in enumerate(self.sides[0])}
        for row, placing in enumerate(self.sides[1]):
            item = placing.memory.id
            is_lit = item in (self._hovered, self._current)
            if item in before and (is_lit or min(row, before[item]) < _LINES):
                start = QPointF(self._box(0, 0).right(), (before[item] + 0.5) * ROW)
                end, bend = QPointF(start.x() + GUTTER, (row + 0.5) * ROW), QPointF(GUTTER / 2, 0)
                line = QPainterPath(start)
                line.cubicTo(start + bend, end - bend, end)
                color = colors.selection if is_lit or row < before[item] else colors.faint
                painter.strokePath(line, QPen(QColor(color), 2 if is_lit else 1))


def _description(placing: Placing) -> str:
    memory = placing.memory
    return f"{memory_origin(memory)}\n{memory.text}\n{described(placing.score, placing.marks)}"
