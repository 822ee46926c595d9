"""Painting the heatmap: its cells, and the headers that stay in view."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QImage, QPainter, QPen

from amem_desktop.notes.records import ItemId
from amem_desktop.search.reranking.records import Mark, RelevanceMatrix, SearchItem
from amem_desktop.text.prose import plain_line
from amem_desktop.text.strings import one_line
from amem_desktop.ui import theme
from amem_desktop.ui.language import tr
from amem_desktop.ui.relevance.cells import paint_cell, shades

_SLANT = 45  # degrees
_SMALLEST_DRAWN, _SMALLEST_ROW_LABELLED, _SMALLEST_COLUMN_LABELLED = 7, 13, 19
_TITLE_SHARE = 0.5
_ELIDED = Qt.TextElideMode.ElideRight
_CENTRED = Qt.AlignmentFlag.AlignVCenter


@dataclass(frozen=True)
class Grid:
    """Where the matrix lies in the widget."""

    area: QRectF  # of the cells; the headers are left of it and above it
    width: float  # of a cell
    height: float
    scrolled: QPointF

    def box(self, row: int, column: int) -> QRectF:
        corner = self.area.topLeft() - self.scrolled
        return QRectF(
            corner.x() + column * self.width,
            corner.y() + row * self.height,
            self.width,
            self.height,
        )

    def at(self, point: QPointF) -> tuple[int | None, int | None]:
        """The row and column. Over a header, the other is None."""
        x, y = point.x() - self.area.left(), point.y() - self.area.top()
        row = math.floor((y + self.scrolled.y()) / self.height) if y >= 0 else None
        along = x + min(y, 0) / math.tan(math.radians(_SLANT))  # a title leans to the right
        return row, math.floor((along + self.scrolled.x()) / self.width) if x >= 0 else None

    def rows(self, count: int) -> range:
        return _in_view(self.scrolled.y(), self.area.height(), self.height, count)

    def columns(self, count: int) -> range:
        return _in_view(self.scrolled.x(), self.area.width(), self.width, count)


def paint_cells(painter: QPainter, grid: Grid, matrix: RelevanceMatrix) -> None:
    rows, columns = grid.rows(len(matrix.keys)), grid.columns(len(matrix.queries))
    shown = np.flatnonzero(
        (matrix.rows >= rows.start)
        & (matrix.rows < rows.stop)
        & (matrix.columns >= columns.start)
        & (matrix.columns < columns.stop)
    )
    cells = [each[shown] for each in (matrix.rows, matrix.columns, matrix.scores, matrix.marks)]
    if min(grid.width, grid.height) < _SMALLEST_DRAWN:
        _paint_pixels(painter, grid, rows, columns, *cells)
        return
    for row, column, score, marks in zip(*(each.tolist() for each in cells), strict=True):
        paint_cell(painter, grid.box(row, column), score, marks)


def paint_row_titles(
    painter: QPainter,
    grid: Grid,
    matrix: RelevanceMatrix,
    memory_of: Callable[[ItemId], SearchItem | None],
    lit: Collection[int],
) -> None:
    colors, width = theme.colors(), grid.area.left() - 12
    if grid.height < _SMALLEST_ROW_LABELLED:
        painter.setPen(QColor(colors.secondary))
        margin = QRectF(0, grid.area.top(), width, 24)
        painter.drawText(
            margin,
            _CENTRED | Qt.AlignmentFlag.AlignRight,
            tr("{} memories", f"{len(matrix.keys):,}"),
        )
        return
    painter.setFont(theme.font(12))
    metrics = QFontMetrics(painter.font())
    for row in grid.rows(len(matrix.keys)):
        if memory := memory_of(matrix.item(row)):
            box = QRectF(8, grid.box(row, 0).top(), width - 8, grid.height)
            title = one_line(memory.title, 80) if memory.turn_id else ""
            share = box.width() * (_TITLE_SHARE if title else 0)
            for text, room, color in (
                (title, share, colors.text),
                (plain_line(memory.text, 120), 0, colors.text if row in lit else colors.secondary),
            ):
                if text:
                    shown = metrics.elidedText(text, _ELIDED, int(room or box.width()))
                    painter.setPen(QColor(color))
                    painter.drawText(box, _CENTRED, shown)
                    box.setLeft(box.left() + room + 10)


def paint_column_titles(
    painter: QPainter, grid: Grid, matrix: RelevanceMatrix, lit: Collection[int]
) -> None:
    """When columns are narrow, every few have a title."""
    colors, slant = theme.colors(), math.radians(_SLANT)
    painter.setFont(theme.font(12))
    metrics, step = QFontMetrics(painter.font()), math.ceil(_SMALLEST_COLUMN_LABELLED / grid.width)
    for column in grid.columns(len(matrix.queries)):
        foot = QPointF(grid.box(0, column).center().x(), grid.area.top() - 5)
        if column % step or foot.x() < grid.area.left():
            continue
        room = min(
            (foot.y() - 14) / math.sin(slant), (grid.area.right() - foot.x()) / math.cos(slant)
        )
        text = one_line(matrix.queries[column].title, 120)
        painter.save()
        painter.translate(foot)
        painter.rotate(-_SLANT)
        painter.setPen(QColor(colors.selection if column in lit else colors.secondary))
        painter.drawText(2, 2, metrics.elidedText(text, _ELIDED, int(room) - 6))
        painter.restore()


def paint_cursor(painter: QPainter, box: QRectF) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(QColor(theme.colors().text), 1.5))
    painter.drawRoundedRect(box.adjusted(-1, -1, 1, 1), 3, 3)


def _paint_pixels(
    painter: QPainter, grid: Grid, rows: range, columns: range, *cells: np.ndarray
) -> None:
    """Where cells share a pixel, a judged one wins, and then the highest."""
    row, column, scores, marks = cells
    if not len(row):
        return
    target = grid.box(rows.start, columns.start).united(grid.box(rows[-1], columns[-1]))
    height = min(len(rows), math.ceil(target.height()))
    width = min(len(columns), math.ceil(target.width()))
    is_judged = marks & Mark.JUDGED > 0
    order = np.argsort(np.nan_to_num(scores) + is_judged)
    argb = shades(scores)
    argb[~is_judged] &= np.uint32(0x60FFFFFF)
    pixels = np.zeros((height, width), np.uint32)
    y = (row - rows.start) * height // len(rows)
    x = (column - columns.start) * width // len(columns)
    pixels[y[order], x[order]] = argb[order]
    painter.drawImage(target, QImage(pixels.data, width, height, QImage.Format.Format_ARGB32))


def _in_view(scrolled: float, length: float, size: float, count: int) -> range:
    return range(int(scrolled / size), min(math.ceil((scrolled + length) / size), count))
