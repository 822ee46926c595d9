"""The heatmap as a widget: scrolling, zooming, pointing and keys."""

import math

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from amem_desktop.notes.records import ItemId
from amem_desktop.search.reranking.records import RelevanceMatrix, SearchItem
from amem_desktop.text.prose import plain_line
from amem_desktop.text.strings import one_line
from amem_desktop.ui import theme
from amem_desktop.ui.language import tr
from amem_desktop.ui.relevance import grid as painting
from amem_desktop.ui.relevance.cells import described
from amem_desktop.ui.relevance.grid import Grid
from amem_desktop.ui.state import State
from amem_desktop.ui.wording import tooltip

_USUAL, _LARGEST = 21.0, 32.0
_OVERHANG = 110  # room for the last questions' titles
_STEPS = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}


class Heatmap(QAbstractScrollArea):
    cell_chosen = Signal(object, object)  # a query's id and an ItemId
    memory_chosen = Signal(object)
    query_opened = Signal(object)
    zoomed_past_all = Signal()

    def __init__(self, state: State) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName(tr("Relevance heatmap"))
        self.viewport().setMouseTracking(True)
        self.matrix: RelevanceMatrix | None = None
        self.current: tuple[int, ItemId] | None = None  # with its query's id
        self._state = state
        self._memories: dict[ItemId, SearchItem] = {}
        self._asked: set[ItemId] = set()
        self._wanted: list[ItemId] = []
        self._size = _USUAL  # of a cell, where the whole matrix would not fit at a larger one
        self._hovered: tuple[int | None, int | None] = None, None
        state.selection_changed.connect(self.viewport().update)

    @property
    def grid(self) -> Grid:
        area, (width, height) = self._area(), self._fitting()
        scrolled = QPointF(self.horizontalScrollBar().value(), self.verticalScrollBar().value())
        return Grid(area, max(self._size, width), max(self._size, height), scrolled)

    def show_matrix(self, matrix: RelevanceMatrix, *, fit: bool | None = None) -> None:
        """With `fit`, start again: from the whole matrix, or from its first corner."""
        self.matrix, self._asked = matrix, set()
        if fit is not None:
            self._size = 0.0 if fit else _USUAL
        self._set_ranges()
        if fit is not None:
            self.verticalScrollBar().setValue(0)
            self.horizontalScrollBar().setValue(0)

    def zoom(self, factor: float, around: QPointF | None = None) -> None:
        before, least = self.grid, min(self._fitting())
        if factor < 1 and self._size <= least:
            self.zoomed_past_all.emit()
            return
        self._size = min(max(max(self._size, least) * factor, least), _LARGEST)
        self._set_ranges()
        after, at = self.grid, (around or before.area.topLeft()) - before.area.topLeft()
        held = before.scrolled + at
        self.horizontalScrollBar().setValue(round(held.x() * after.width / before.width - at.x()))
        self.verticalScrollBar().setValue(round(held.y() * after.height / before.height - at.y()))

    def paintEvent(self, event: QPaintEvent) -> None:
        if (matrix := self.matrix) is None:
            return
        grid, colors, cursor = self.grid, theme.colors(), self._cursor()
        rows, columns = (
            {each[axis] for each in (self._hovered, cursor or (None, None))} for axis in (0, 1)
        )
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), QColor(colors.canvas))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painting.paint_column_titles(
                painter, grid, matrix, {c for c in columns if c is not None}
            )
            painter.setClipRect(QRectF(0, grid.area.top(), grid.area.right(), grid.area.height()))
            right, selection = grid.box(0, len(matrix.queries)).left(), set(self._state.selection)
            for row in grid.rows(len(matrix.keys)) if grid.height > 1 else ():
                memory = self._memories.get(matrix.item(row))
                is_selected = memory is not None and memory.note_id in selection
                if is_selected or row in rows:
                    band = QRectF(0, grid.box(row, 0).top(), right, grid.height)
                    painter.fillRect(
                        band, QColor(colors.selection_wash if is_selected else colors.hover)
                    )
            painting.paint_row_titles(
                painter, grid, matrix, self._memory, {r for r in rows if r is not None}
            )
            painter.setClipRect(grid.area.adjusted(-2, 0, 0, 0))
            painting.paint_cells(painter, grid, matrix)
            if cursor:
                painting.paint_cursor(painter, grid.box(*cursor))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._set_ranges()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom(1.002 ** event.angleDelta().y(), event.position())
        else:
            super().wheelEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (hovered := self._at(event.position())) != self._hovered:
            self._hovered = hovered
            text = self._describe(*hovered)
            self.viewport().setToolTip(tooltip(text) if text else "")
            shape = Qt.CursorShape.PointingHandCursor if text else Qt.CursorShape.ArrowCursor
            self.viewport().setCursor(shape)
            self.viewport().update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None, None
        self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.matrix is None or event.button() != Qt.MouseButton.LeftButton:
            event.ignore()
            return
        row, column = self._at(event.position())
        if row is not None and column is not None:
            self._choose(row, column)
        elif column is not None:
            self.query_opened.emit(self.matrix.queries[column].id)
        elif row is not None and (memory := self._memory(self.matrix.item(row))):
            self.memory_chosen.emit(memory)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, matrix = Qt.Key(event.key()), self.matrix
        if matrix and len(matrix.keys) and key in _STEPS:
            last = len(matrix.keys) - 1, len(matrix.queries) - 1
            moved = np.add(cursor, _STEPS[key]) if (cursor := self._cursor()) else (0, 0)
            self._choose(*np.clip(moved, 0, last).tolist())
        elif self.current and key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.query_opened.emit(self.current[0])
        else:
            super().keyPressEvent(event)

    def _area(self) -> QRectF:
        whole = self.viewport().rect()
        left, top = (
            min(max(whole.width() * 0.42, 160), 460),
            min(max(whole.height() * 0.28, 90), 170),
        )
        return QRectF(left, top, max(whole.width() - left, 1), max(whole.height() - top, 1))

    def _fitting(self) -> tuple[float, float]:
        """The width and height of a cell at which all is in view."""
        area, matrix = self._area(), self.matrix
        columns, rows = (len(matrix.queries), len(matrix.keys)) if matrix else (0, 0)
        width = max(area.width() - _OVERHANG, 1) / max(columns, 1)
        return min(width, _USUAL), min(area.height() / max(rows, 1), _USUAL)

    def _set_ranges(self) -> None:
        if self.matrix:
            grid = self.grid
            wide = len(self.matrix.queries) * grid.width + _OVERHANG
            for bar, whole, shown in (
                (self.horizontalScrollBar(), wide, grid.area.width()),
                (self.verticalScrollBar(), len(self.matrix.keys) * grid.height, grid.area.height()),
            ):
                bar.setRange(0, max(math.floor(whole - shown), 0))
                bar.setPageStep(int(shown))
                bar.setSingleStep(int(_USUAL))
        self.viewport().update()

    def _at(self, point: QPointF) -> tuple[int | None, int | None]:
        row, column = self.grid.at(point)
        matrix = self.matrix
        if (
            matrix
            and (row is None or 0 <= row < len(matrix.keys))
            and 0 <= (column or 0) < len(matrix.queries)
        ):
            return row, column
        return None, None

    def _cursor(self) -> tuple[int, int] | None:
        if not (self.matrix and self.current):
            return None
        row = self.matrix.row_of(self.current[1])
        columns = [i for i, query in enumerate(self.matrix.queries) if query.id == self.current[0]]
        return (row, columns[0]) if row is not None and columns else None

    def _choose(self, row: int, column: int) -> None:
        assert self.matrix is not None
        self.current = self.matrix.queries[column].id, self.matrix.item(row)
        box, area = self.grid.box(row, column), self._area()
        for bar, before, after in (
            (self.horizontalScrollBar(), box.left() - area.left(), box.right() - area.right()),
            (self.verticalScrollBar(), box.top() - area.top(), box.bottom() - area.bottom()),
        ):
            bar.setValue(bar.value() + round(min(before, 0) + max(after, 0)))
        self.setAccessibleDescription(self._describe(row, column))
        self.viewport().update()
        self.cell_chosen.emit(*self.current)

    def _describe(self, row: int | None, column: int | None) -> str:
        if (matrix := self.matrix) is None:
            return ""
        lines = [] if column is None else [one_line(matrix.queries[column].title, 200)]
        if row is not None and (memory := self._memory(matrix.item(row))):
            lines += [one_line(memory.title, 120)] * bool(memory.turn_id and memory.title)
            lines.append(f"{memory.speaker or tr('You')}: {plain_line(memory.text, 200)}")
        if row is not None and column is not None:
            found = np.flatnonzero((matrix.rows == row) & (matrix.columns == column))
            cells = [described(matrix.scores[i], int(matrix.marks[i])) for i in found]
            lines += cells or [tr("Never a candidate")]
        return "\n".join(lines)

    def _memory(self, item: ItemId) -> SearchItem | None:
        """Only rows that come into view are fetched."""
        if item not in self._asked:
            self._asked.add(item)
            if not self._wanted:
                QTimer.singleShot(0, self, self._fetch)
            self._wanted.append(item)
        return self._memories.get(item)

    def _fetch(self) -> None:
        wanted, self._wanted = self._wanted, []
        self._state.bridge.call(lambda engine: engine.relevance.memories(wanted), self._keep)

    def _keep(self, memories: list[SearchItem]) -> None:
        self._memories.update((memory.id, memory) for memory in memories)
        self.viewport().update()
