"""The list of conversations, with its filter and its order."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QFrame, QLineEdit, QMenu, QStyleOptionViewItem

from amem_desktop.library.records import Conversation
from amem_desktop.service.api import EngineApi
from amem_desktop.text.strings import one_line
from amem_desktop.ui import theme, wording
from amem_desktop.ui.language import counted, tr
from amem_desktop.ui.library.shelf import KINDS, ORDERS, Shelf
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    ElidedLabel,
    add_choice,
    button,
    column,
    live_menu,
    row,
)
from amem_desktop.ui.widgets.long_list import ItemList, paint_row_background, write_line

_ROW_HEIGHT = 76
_SOURCES_OFFERED = 30


class ConversationList(QFrame):
    chosen = Signal(object)  # a conversation's id
    loaded = Signal()

    def __init__(self, state: State) -> None:
        super().__init__()
        self.setObjectName("listPanel")
        self.every: dict[int, Conversation] = {}
        self._state, self._shelf = state, Shelf()
        self._open_id = 0
        self._is_syncing = False
        self.table = ItemList[Conversation](
            tr("Conversations"), _spoken, _paint, lambda _: _ROW_HEIGHT
        )
        self.box = QLineEdit(
            placeholderText=tr("Filter by title, person or topic"), clearButtonEnabled=True
        )
        self.box.setAccessibleName(tr("Filter the conversations"))
        self._count = ElidedLabel(role="secondary")
        arrange = button(tr("Sort and filter"), None, "icon", "sliders-horizontal")
        arrange.setMenu(live_menu(arrange, self._offer))
        top = column(
            row(self.box, arrange, gap=4), row(4, self._count, STRETCH), margins=(4, 0, 8, 0)
        )
        self.setLayout(column(top, self.table, margins=(8, 16, 2, 0)))
        self.setFocusProxy(self.table)
        self.box.textChanged.connect(lambda words: self._change(words=words))
        self.box.returnPressed.connect(self._open_first)
        self.table.selectionModel().selectionChanged.connect(self._on_selection)

    @property
    def selected(self) -> list[Conversation]:
        return [each for rows in self.table.selected_rows() for each in self.table.items[rows]]

    def load(self) -> None:
        work = partial(_load, self._shelf, self._state.filtered_notes)
        self._state.bridge.call(work, self._show, key="conversations")

    def mark(self, conversation_id: int) -> None:
        """Select the one that is open, unless it is among several that are selected."""
        self._open_id = conversation_id
        if conversation_id not in [each.id for each in self.selected]:
            self._select({conversation_id})
            self.table.scrollTo(self.table.currentIndex())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self.box.hasFocus():
            self._open_first()
        else:
            super().keyPressEvent(event)

    def _change(self, **changes: str) -> None:
        self._shelf = replace(self._shelf, **changes)
        self.table.scrollToTop()
        self.load()

    def _show(self, loaded: tuple[list[Conversation], list[Conversation]]) -> None:
        every, shown = loaded
        self.every = {each.id: each for each in every}
        if shown != self.table.items:
            selected = {each.id for each in self.selected} or {self._open_id}
            self._is_syncing = True
            self.table.replace(shown)
            self._select(selected)
        count = counted(len(every), "conversation")
        count = count if len(shown) == len(every) else tr("{} of {}", f"{len(shown):,}", count)
        self._count.setText(f"{count}, {self._shelf.order.lower()}")
        self.loaded.emit()

    def _select(self, ids: set[int]) -> None:
        self._is_syncing = True
        self.table.select_rows(np.array([each.id in ids for each in self.table.items], bool))
        self._is_syncing = False

    def _on_selection(self) -> None:
        if not self._is_syncing and len(selected := self.selected) == 1:
            self.chosen.emit(selected[0].id)

    def _open_first(self) -> None:
        if self.table.items:
            self.table.setFocus()
            self.table.selectRow(0)

    def _offer(self, menu: QMenu) -> None:
        shelf = self._shelf
        for order in ORDERS:
            add_choice(menu, order, order == shelf.order, partial(self._change, order=order))
        menu.addSeparator()
        for kind in KINDS:
            add_choice(menu, kind, kind == shelf.kind, partial(self._change, kind=kind))
        sources = menu.addMenu(tr("Source"))
        for source in ["", *dict.fromkeys(c.source for c in self.every.values())][
            :_SOURCES_OFFERED
        ]:
            name = wording.menu_text(source) or tr("Any")
            add_choice(sources, name, source == shelf.source, partial(self._change, source=source))


def about(conversation: Conversation) -> str:
    people = one_line(", ".join(conversation.people), 28)
    return wording.joined(
        people, counted(conversation.turns, "turn"), one_line(conversation.source, 60)
    )


def _load(
    shelf: Shelf, among_notes: tuple[int, ...] | None, engine: EngineApi
) -> tuple[list[Conversation], list[Conversation]]:
    every = engine.conversations.listed()
    kept = None if among_notes is None else set(engine.conversations.of_notes(among_notes))
    return every, shelf.arranged(each for each in every if kept is None or each.id in kept)


def _spoken(each: Conversation) -> str:
    marks = tr("pinned") * each.pinned, tr("shared with agents") * bool(each.shared_turns)
    return wording.joined(
        each.title, wording.day(each.last_time), about(each), *each.topics, *marks
    )


def _paint(painter: QPainter, option: QStyleOptionViewItem, each: Conversation) -> None:
    colors, box = theme.colors(), paint_row_background(painter, option)
    line = QRectF(box.left() + 12, box.top() + 8, box.width() - 22, 20)
    used = 0
    for icon in ["push-pin-fill"] * each.pinned + ["robot"] * bool(each.shared_turns):
        used += 20
        theme.icon(icon).paint(
            painter,
            QRectF(line.right() - used + 6, line.top() + 3, 14, 14).toRect(),
            Qt.AlignmentFlag.AlignCenter,
        )
    write_line(
        painter,
        line.adjusted(0, 0, -used, 0),
        one_line(each.title, 120),
        14,
        colors.text,
        bold=True,
    )
    write_line(painter, line.translated(0, 20), about(each), 12, colors.secondary)
    days = wording.days(each.first_time, each.last_time)
    write_line(
        painter,
        line.translated(0, 38),
        wording.joined(days, ", ".join(each.topics)),
        12,
        colors.secondary,
    )
