"""Where the rows lie. Only those in view are measured, and the others' heights are guessed."""

from dataclasses import dataclass

import numpy as np

from amem_desktop.ui.reader.block import Block
from amem_desktop.ui.reader.markup import Markup
from amem_desktop.ui.reader.rows import Rows

DAY_HEIGHT, SPEAKER_HEIGHT, PADDING = 44, 38, 12
_BETWEEN_TURNS, _BETWEEN_PARTS, _BELOW_THE_LAST = 4, 10, 40
_LINE_HEIGHT, _CHARACTER_WIDTH = 23, 8.0
_MOST_BLOCKS, _MOST_MARKUPS = 400, 6000
_FETCHED_AHEAD, _CHARACTERS_FETCHED_AHEAD = 120, 24_000


@dataclass(frozen=True)
class Placed:
    row: int
    top: float  # in the view
    text_top: float
    bottom: float
    block: Block | None  # None until its text has come


class Layout:
    """The view's position is a row and a distance from that row's top, so nothing in view moves
    when a guess above it is corrected."""

    def __init__(self, rows: Rows, markups: dict[int, Markup]) -> None:
        self.rows, self.markups = rows, markups
        self.row, self.offset = 0, 0.0
        self.width = 0.0
        self._blocks: dict[int, Block] = {}
        self._padding = PADDING * rows.in_bubble
        gaps = np.where(rows.begins_turn, _BETWEEN_TURNS, _BETWEEN_PARTS)
        self._above = np.where(rows.names_speaker, SPEAKER_HEIGHT, gaps) + self._padding
        self._above += DAY_HEIGHT * rows.begins_day
        self._heights = np.zeros(len(rows))

    @property
    def height(self) -> float:
        return float(self._heights.sum()) + _BELOW_THE_LAST

    @property
    def scrolled(self) -> float:
        return float(self._heights[: self.row].sum()) + self.offset

    def set_width(self, width: float) -> None:
        if width != self.width:
            self.width = width
            lines = np.ceil(self.rows.lengths * _CHARACTER_WIDTH / max(width, 100))
            self._heights = self._above + self._padding + _LINE_HEIGHT * np.maximum(lines, 1)

    def jump_to(self, scrolled: float) -> None:
        bottoms = np.cumsum(self._heights)
        self.row = min(int(np.searchsorted(bottoms, scrolled, "right")), len(bottoms) - 1)
        self.offset = scrolled - float(bottoms[self.row] - self._heights[self.row])

    def text_offset(self, row: int) -> float:
        return float(self._above[row])

    def text_width(self, row: int) -> float:
        return self.width - 2 * float(self._padding[row])

    def block(self, row: int) -> Block | None:
        if row not in self._blocks and (markup := self.markups.get(row)):
            if len(self._blocks) >= _MOST_BLOCKS:
                del self._blocks[next(iter(self._blocks))]
            self._blocks[row] = Block(markup)
        return self._blocks.get(row)

    def measured(self, row: int) -> float:
        if block := self.block(row):
            around = self._above[row] + self._padding[row]
            self._heights[row] = around + round(block.height_at(self.text_width(row)))
        return float(self._heights[row])

    def place(self, view_height: float) -> list[Placed]:
        """The rows in view, after moving the position back between the two ends."""
        placed = self._fill(view_height)
        spare = view_height - placed[-1].bottom - _BELOW_THE_LAST
        if placed[-1].row == len(self.rows) - 1 and spare > 0:
            self.offset -= spare
            placed = self._fill(view_height)
        return placed

    def add(self, markups: dict[int, Markup]) -> None:
        self.markups |= markups
        for row in [*self.markups][:-_MOST_MARKUPS]:
            del self.markups[row]

    def restyle(self) -> None:
        self._blocks.clear()

    def missing(self, placed: list[Placed]) -> list[int]:
        """The rows to fetch: those in view, or else more once half of the reserve is used."""
        if in_view := [each.row for each in placed if each.block is None]:
            return in_view
        below = rows_near(self.rows, placed[-1].row, 1)
        for side in (below, rows_near(self.rows, placed[0].row, -1)):
            if any(row not in self.markups for row in side[: len(side) // 2 + 1]):
                return [row for row in side if row not in self.markups]
        return []

    def _fill(self, view_height: float) -> list[Placed]:
        last = len(self.rows) - 1
        while self.offset < 0 and self.row > 0:
            self.row -= 1
            self.offset += self.measured(self.row)
        while self.row < last and self.offset >= self.measured(self.row):
            self.offset -= self.measured(self.row)
            self.row += 1
        self.offset = max(self.offset, 0.0)
        placed, top = list[Placed](), -self.offset
        for row in range(self.row, last + 1):
            bottom = top + self.measured(row)
            placed.append(Placed(row, top, top + self.text_offset(row), bottom, self.block(row)))
            if (top := bottom) >= view_height:
                break
        return placed


def rows_near(rows: Rows, row: int, step: int, share: float = 1.0) -> list[int]:
    """This row and the next ones in that direction, as many as are worth having at hand."""
    near = np.arange(row, row + step * round(share * _FETCHED_AHEAD), step)
    near = near[(near >= 0) & (near < len(rows))]
    before = np.cumsum(rows.lengths[near]) - rows.lengths[near]
    found: list[int] = near[before < share * _CHARACTERS_FETCHED_AHEAD].tolist()
    return found
