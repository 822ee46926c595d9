"""Beside a conversation: its notes as an outline, their facts, and related conversations."""

from functools import partial

import numpy as np
from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QStyleOptionViewItem, QWidget

from amem_desktop.library.records import RelatedConversation
from amem_desktop.notes.views import NoteDetail
from amem_desktop.text.finding.sought import Lit
from amem_desktop.ui import theme
from amem_desktop.ui.inspector.facts import fact_row
from amem_desktop.ui.language import tr
from amem_desktop.ui.reader.reader import Reader
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    ClickableRow,
    ElidedLabel,
    Item,
    button,
    column,
    label,
    refill,
    row,
    scrolled,
)
from amem_desktop.ui.widgets.long_list import ItemList, paint_row_background
from amem_desktop.ui.widgets.rich_text import write_lit

_ROW_HEIGHT, _MOST_ROWS_SHOWN = 52, 6
_READING_LINE = 140  # pixels below the top of the view


class Margin(QFrame):
    def __init__(self, state: State, reader: Reader) -> None:
        super().__init__()
        self.setObjectName("margin")
        self._state, self._reader = state, reader
        self._note_id = 0
        self._is_following = False
        self.outline = ItemList[int](
            tr("Outline"), self._title_of, self._paint, lambda _: _ROW_HEIGHT
        )
        self.outline.setSelectionMode(ItemList.SelectionMode.SingleSelection)
        self._heading = label(tr("IN THIS CONVERSATION"), "section")
        self._facts, self._related = column(gap=0), column(gap=0)
        below = scrolled(
            column(self._facts, 16, self._related, STRETCH, gap=0, margins=(0, 0, 4, 12))
        )
        below.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(row(8, self._heading), self.outline, below, margins=(8, 24, 2, 0)))
        self.outline.selectionModel().currentRowChanged.connect(
            lambda at: self._on_chosen(at.row())
        )
        self.outline.clicked.connect(lambda at: self._on_chosen(at.row()))
        self.outline.doubleClicked.connect(lambda at: state.select([self.outline.items[at.row()]]))
        self.outline.opened.connect(lambda note_id: state.select([note_id]))
        state.briefs.arrived.connect(self.outline.viewport().update)
        reader.opened.connect(self.load)
        reader.view.moved.connect(self._follow)

    def load(self) -> None:
        if (shown := self._reader.transcript) is None or not self.isVisible():
            return
        self._is_following = True
        self.outline.replace(shown.note_ids.tolist())
        self._is_following = False
        self.outline.setFixedHeight(_ROW_HEIGHT * min(len(shown.note_ids), _MOST_ROWS_SHOWN) + 2)
        self._heading.setText(
            tr("IN THIS CONVERSATION") if len(shown.note_ids) else tr("NO NOTES YET")
        )
        self._note_id = 0
        self._follow()
        number = shown.conversation_id
        self._state.bridge.call(
            lambda e: e.conversations.related(number), self._show_related, key="related"
        )

    def _follow(self) -> None:
        view, shown = self._reader.view, self._reader.transcript
        if not (self.isVisible() and view.text and shown and view.placed):
            return
        if len(shown.note_ids) != len(self.outline.items) or not self.outline.items:
            refill(self._facts)
            return
        line = min(_READING_LINE, view.text.scrolled)
        at_line = next((p.row for p in view.placed if p.bottom > line), view.placed[-1].row)
        row = view.current if view.current in [each.row for each in view.placed] else at_line
        turn = view.text.rows.turn[at_line if row is None else row]
        at = max(int(np.searchsorted(shown.note_starts, turn, "right")) - 1, 0)
        chosen = self.outline.currentIndex().row()
        at = chosen if chosen >= 0 and shown.note_starts[chosen] == shown.note_starts[at] else at
        if (note_id := self.outline.items[at]) != self._note_id:
            self._note_id, self._is_following = note_id, True
            self.outline.selectionModel().setCurrentIndex(
                self.outline.model().index(at, 0), QItemSelectionModel.SelectionFlag.ClearAndSelect
            )
            self._is_following = False
            self._state.bridge.call(
                lambda e: e.notes.detail(note_id), self._show_facts, lambda _: None, key="margin"
            )

    def _on_chosen(self, at: int) -> None:
        text = self._reader.view.text
        if text and at >= 0 and not self._is_following:
            self._reader.view.go_to(int(text.rows.first_row[text.rows.transcript.note_starts[at]]))

    def _show_facts(self, detail: NoteDetail) -> None:
        if detail.note.id == self._note_id:
            opening = button(
                tr("Open the note"), partial(self._state.select, [detail.note.id]), "link"
            )
            heading = row(8, label(tr("FACTS") * bool(detail.facts), "section"), STRETCH, opening)
            refill(self._facts, heading, *(fact_row(self._state, fact) for fact in detail.facts))

    def _show_related(self, related: list[RelatedConversation]) -> None:
        heading: list[Item] = (
            [row(8, label(tr("RELATED CONVERSATIONS"), "section")), 6] if related else []
        )
        refill(self._related, *heading, *map(self._related_row, related))

    def _related_row(self, each: RelatedConversation) -> QWidget:
        lines = ElidedLabel(each.title, "strong"), ElidedLabel(each.note_title, "secondary")
        read = partial(self._state.turn_wanted.emit, each.turn_id)
        return ClickableRow(each.title, column(*lines, gap=2, margins=(7, 6, 7, 6)), read)

    def _title_of(self, note_id: int) -> str:
        brief = self._state.briefs.get(note_id)
        return brief.title if brief else ""

    def _paint(self, painter: QPainter, option: QStyleOptionViewItem, note_id: int) -> None:
        box, title = (
            paint_row_background(painter, option).adjusted(8, 5, 0, -4),
            self._title_of(note_id),
        )
        painter.setFont(theme.font(13))
        is_one_line = painter.fontMetrics().horizontalAdvance(title) < box.width() - 14
        write_lit(
            painter, box.adjusted(0, 9 * is_one_line, 0, 0), Lit(title), 13, theme.colors().text
        )
