"""The scrolling column of a conversation. It lays out and paints only the rows in view."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from amem_desktop.text.finding.sought import Sought
from amem_desktop.ui import theme, wording
from amem_desktop.ui.bridge import Bridge
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.reader.block import Span
from amem_desktop.ui.reader.layout import DAY_HEIGHT, PADDING, Layout, Placed
from amem_desktop.ui.reader.markup import Code, Markup
from amem_desktop.ui.widgets.long_list import write_line
from amem_desktop.ui.widgets.rich_text import lit_color

_WIDEST_COLUMN, _LEAST_MARGIN = 680, 28
_ROOM_ABOVE = 96
_LINE_STEP = 40
_LONGEST_BAR = 2**30
Spot = tuple[int, int]  # a row, and a position in its text


@dataclass(frozen=True)
class _Hold:
    """Keeps a row in its place while the text around it arrives."""

    row: int
    room_above: float
    match: int | None = None  # the index of the lit words to show, instead of the row's top


class ReaderView(QAbstractScrollArea):
    moved = Signal()

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(tr("Conversation. Ctrl with Up or Down goes from turn to turn."))
        self.verticalScrollBar().setSingleStep(_LINE_STEP)
        self.verticalScrollBar().valueChanged.connect(self._on_bar)
        self.text: Layout | None = None
        self.placed: list[Placed] = []
        self.current: int | None = None  # the row that the keys act on
        self.sought = Sought()
        self.selection: tuple[Spot, Spot] | None = None  # where it began, and where it ends
        self.copied: Code | None = None
        self._passage: tuple[int, str] = -1, ""
        self._match: tuple[int, int] | None = None  # a row, and the index of lit words in it
        self._hold: _Hold | None = None
        self._bridge = bridge
        self._bar_value = 0
        self._is_fetching = False

    @property
    def is_complete(self) -> bool:
        return bool(self.placed) and all(each.block for each in self.placed)

    def show_text(self, text: Layout | None, passage: tuple[int, str] = (-1, "")) -> None:
        self.text, self._passage = text, passage
        self.current = self.selection = self._match = self._hold = None
        self.arrange()

    def go_to(self, row: int, *, marks: bool = True, match: int | None = None) -> None:
        """`match` counts among the row's lit words, from the end if it is negative."""
        self.current = row if marks else None
        self._match = None if match is None else (row, match)
        self._hold = _Hold(row, _ROOM_ABOVE if marks else 0, match)
        self.arrange()

    def go_to_end(self) -> None:
        if self.text:
            self.go_to(len(self.text.rows) - 1)
            self._hold = _Hold(len(self.text.rows) - 1, -np.inf)
            self.arrange()

    def step_within_row(self, step: int) -> bool:
        """Go to the next lit words of the row, if it has any more."""
        if self._match is None or not (count := len(self.found_in(row := self._match[0]))):
            return False
        if not 0 <= (match := self._match[1] % count + step) < count:
            return False
        self.go_to(row, match=match)
        return True

    def scroll_by(self, pixels: float) -> None:
        if self.text:
            self.text.offset += pixels
            self._hold = None
            self.arrange()

    def found_in(self, row: int) -> list[Span]:
        block = self.text.block(row) if self.text else None
        return (
            block.found(self.sought, self._passage[1] * (row == self._passage[0])) if block else []
        )

    def text_corner(self, placed: Placed) -> QPointF:
        assert self.text is not None
        return QPointF(
            (self.viewport().width() - self.text.text_width(placed.row)) // 2, placed.text_top
        )

    def arrange(self) -> None:
        view, text = self.viewport(), self.text
        if text is None:
            self.placed = []
        else:
            text.set_width(min(view.width() - 2 * _LEAST_MARGIN, _WIDEST_COLUMN))
            if self._hold:
                text.row, text.offset = self._hold.row, self._held_offset(text, self._hold)
            self.placed = text.place(view.height())
            self._set_bar(text)
            self._fetch(text)
        view.update()
        self.moved.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.text:
            self.text.restyle()
            self.arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(theme.colors().canvas))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for placed in self.placed if self.text else ():
                self._paint_surroundings(painter, placed)
                if placed.block:
                    corner = self.text_corner(placed)
                    painter.save()
                    painter.translate(corner)
                    visible = QRectF(event.rect()).translated(-corner)
                    placed.block.paint(painter, visible, self._marks(placed.row), self.copied)
                    painter.restore()

    def _paint_surroundings(self, painter: QPainter, placed: Placed) -> None:
        assert self.text is not None
        colors, rows, row, width = theme.colors(), self.text.rows, placed.row, self.text.width
        left = (self.viewport().width() - width) // 2
        top = placed.text_top - PADDING * rows.in_bubble[row]
        painter.setPen(Qt.PenStyle.NoPen)
        if rows.in_bubble[row]:
            painter.setBrush(QColor(colors.hover))
            painter.drawRoundedRect(QRectF(left, top, width, placed.bottom - top), 12, 12)
        if row == self.current:
            painter.setBrush(QColor(colors.selection))
            painter.drawRoundedRect(QRectF(left - 14, top, 3, placed.bottom - top), 1.5, 1.5)
        if rows.begins_day[row]:
            line = QRectF(left, placed.top + 20, width, DAY_HEIGHT - 20)
            day = wording.long_day_at(rows.times[row])
            used = write_line(painter, line, day, 12, colors.secondary, bold=True) + 12
            painter.fillRect(
                QRectF(left + used, line.center().y(), width - used, 1), QColor(colors.border)
            )
        if rows.names_speaker[row]:
            line, turn = QRectF(left, top - 24, width - 60, 20), rows.turn[row]
            hue = colors.hues[rows.transcript.speaker[turn] % theme.HUES]
            color = colors.secondary if rows.transcript.by_assistant[turn] else hue
            used = write_line(painter, line, rows.speaker(row), 13, color, bold=True) + 8
            write_line(
                painter,
                line.translated(used, 0),
                wording.hour_at(rows.times[row]),
                12,
                colors.secondary,
            )

    def _marks(self, row: int) -> list[tuple[Span, QColor]]:
        found = self.found_in(row)
        marks = [(span, lit_color(0.25)) for span in found]
        if found and self._match and self._match[0] == row and self.sought.letters:
            marks.append((found[self._match[1] % len(found)], lit_color(0.55)))
        if self.selection:
            first, last = sorted(self.selection)
            if first[0] <= row <= last[0]:
                span = first[1] * (row == first[0]), last[1] if row == last[0] else _LONGEST_BAR
                marks.append((span, lit_color(0.45)))
        return marks

    def _held_offset(self, text: Layout, hold: _Hold) -> float:
        height = text.measured(hold.row)
        found, block = self.found_in(hold.row), text.block(hold.row)
        if hold.match is not None and found and block:
            y = text.text_offset(hold.row) + block.y_of(found[hold.match % len(found)][0])
            if y + hold.room_above > 0.7 * self.viewport().height():
                return y - self.viewport().height() / 3
        return min(-hold.room_above, height)

    def _set_bar(self, text: Layout) -> None:
        bar, page = self.verticalScrollBar(), self.viewport().height()
        bar.blockSignals(True)
        bar.setRange(0, int(np.clip(text.height - page, 0, _LONGEST_BAR)))
        bar.setPageStep(max(page - _LINE_STEP, 1))
        if not bar.isSliderDown():
            bar.setValue(round(min(text.scrolled, _LONGEST_BAR)))
        self._bar_value = bar.value()
        bar.blockSignals(False)

    def _on_bar(self, value: int) -> None:
        bar, step = self.verticalScrollBar(), value - self._bar_value
        if self.text is None:
            return
        if abs(step) <= 2 * bar.pageStep() and not bar.isSliderDown():
            self.scroll_by(step)
        elif value == bar.maximum():
            self.go_to_end()
        else:
            self.text.jump_to(value)
            self.scroll_by(0)

    def _fetch(self, text: Layout) -> None:
        if not self._is_fetching and (rows := text.missing(self.placed)):
            self._is_fetching = True
            self._bridge.call(
                lambda engine: text.rows.markups(engine, rows),
                partial(self._on_fetched, text),
                self._on_failed,
            )

    def _on_fetched(self, text: Layout, markups: dict[int, Markup]) -> None:
        self._is_fetching = False
        text.add(markups)
        self.arrange()

    def _on_failed(self, error: Exception) -> None:
        self._is_fetching = False
        self._bridge.call_failed.emit(local(error))
