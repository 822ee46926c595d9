"""The reader: a conversation's heading, its text, and what can be done with a part of it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from amem_desktop.errors import AmemError, InvalidRequestError
from amem_desktop.library.transcript import Transcript
from amem_desktop.service.api import EngineApi
from amem_desktop.text.finding.highlighting import lit
from amem_desktop.text.finding.sought import Sought
from amem_desktop.text.strings import one_line
from amem_desktop.ui import wording
from amem_desktop.ui.dialogs.new_note import NewNoteDialog
from amem_desktop.ui.language import counted, local, tr
from amem_desktop.ui.reader.block import passage_in
from amem_desktop.ui.reader.excerpts import Excerpt, with_excerpt
from amem_desktop.ui.reader.find_bar import FindBar
from amem_desktop.ui.reader.hands import Hands
from amem_desktop.ui.reader.layout import Layout, rows_near
from amem_desktop.ui.reader.rows import Rows
from amem_desktop.ui.reader.view import ReaderView
from amem_desktop.ui.shell.actions import Actions, Command
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import ElidedLabel, button, column, frame, row
from amem_desktop.vault.events import Changed, Event

_FIRST_SHARE = 0.3  # of the usual reserve, so that the first screen comes soon
_LONGEST_QUOTATION_ASKED = 300


@dataclass(frozen=True)
class Target:
    """A conversation, or a turn and what to light in it."""

    conversation_id: int = 0
    turn_id: int | None = None
    passage: str = ""
    sought: Sought | None = None


class Reader(QWidget):
    opened = Signal()  # or its title, turns or outline changed
    lost = Signal()  # the conversation is no longer in the vault

    def __init__(self, state: State, actions: Actions, before: QWidget, *after: QWidget) -> None:
        super().__init__()
        self.target = Target()
        self._state = state
        self._is_stale = False
        state.bridge.event_received.connect(self._on_event)
        self.view = ReaderView(state.bridge)
        self.hands, self.find_bar = (
            Hands(self.view, actions, state.bridge),
            FindBar(state.bridge, self.view),
        )
        self._title, self._about = ElidedLabel(role="title"), ElidedLabel(role="secondary")
        heading = row(
            before,
            words := column(self._title, self._about, gap=2),
            button(tr("Find (Ctrl+F)"), actions.runner("find"), "icon", "magnifying-glass"),
            button(
                tr("Go to a date (Ctrl+G)"), actions.runner("go_to_date"), "icon", "calendar-blank"
            ),
            *after,
            gap=2,
            margins=(28, 16, 16, 12),
        )
        heading.setStretchFactor(words, 1)
        self.setLayout(column(heading, self.find_bar, self.view, gap=0))
        self.setFocusProxy(self.view)
        offers = (
            button(tr("Copy"), self.hands.copy, "quiet", "copy"),
            button(tr("Note"), actions.runner("note_from_text"), "quiet", "note"),
            button(tr("Quote"), actions.runner("quote_text"), "quiet", "quotes"),
            button(tr("Ask"), actions.runner("ask_about_text"), "quiet", "chat-circle-text"),
        )
        self._offers = frame("floating", row(*offers, gap=0, margins=3))
        self._offers.setParent(self.view)
        self._offers.hide()
        self.hands.selected.connect(self._offer)
        self.view.moved.connect(self._offers.hide)

    @property
    def transcript(self) -> Transcript | None:
        return self.view.text.rows.transcript if self.view.text else None

    def commands(self) -> list[Command]:
        def is_read() -> bool:
            return self.isVisible() and self.transcript is not None

        def has_text() -> bool:
            return is_read() and self.view.current is not None

        return [
            Command(
                "find",
                tr("Find in this conversation"),
                partial(self.find_bar.open, for_dates=False),
                "Ctrl+F",
                is_read,
            ),
            Command(
                "go_to_date",
                tr("Go to a date"),
                partial(self.find_bar.open, for_dates=True),
                "Ctrl+G",
                is_read,
            ),
            Command(
                "note_from_text",
                tr("Make a note of it…"),
                self._using(self._make_note),
                available=has_text,
            ),
            Command(
                "quote_text",
                tr("Copy as a quotation"),
                self._using(self._quote),
                available=has_text,
            ),
            Command(
                "ask_about_text", tr("Ask about it…"), self._using(self._ask), available=has_text
            ),
        ]

    def open(self, target: Target) -> None:
        self.target, self._is_stale = target, False
        show = partial(self._show, target)
        self._state.bridge.call(
            partial(_load, target), show, partial(self._on_failed, target), key="reader"
        )

    def refresh(self) -> None:
        """If the vault has changed since it was loaded."""
        if self._is_stale and (shown := self.transcript):
            self._is_stale = False
            self._state.bridge.call(
                lambda engine: Rows(engine.conversations.transcript(shown.conversation_id)),
                partial(self._renew, self.target),
                partial(self._on_failed, self.target),
                key="reader refresh",
            )

    def step_back(self) -> bool:
        """Close the find bar or drop the selection, if there is either."""
        if self.find_bar.isVisible():
            self.find_bar.dismiss()
        elif self.view.selection:
            self.hands.clear_selection()
        else:
            return False
        return True

    def _on_event(self, event: Event) -> None:
        self._is_stale |= isinstance(event, Changed)

    def _show(self, target: Target, loaded: tuple[Layout, int]) -> None:
        if target is not self.target:
            return
        text, row = loaded
        self.find_bar.dismiss()
        self.view.sought = target.sought or Sought()
        text.row = row
        self.view.show_text(text, (row, target.passage))
        self.view.go_to(row, marks=bool(target.turn_id), match=0 if target.turn_id else None)
        self._show_heading(text.rows)

    def _renew(self, target: Target, rows: Rows) -> None:
        old = self.view.text
        if (
            old is None
            or target is not self.target
            or old.rows.transcript.conversation_id != rows.transcript.conversation_id
        ):
            return
        if np.array_equal(old.rows.transcript.turn_ids, rows.transcript.turn_ids):
            old.rows.transcript = rows.transcript
        else:
            text = Layout(rows, {})
            text.row, text.offset = rows.row_of(old.rows.turn_id(old.row)) or 0, old.offset
            self.find_bar.dismiss()
            self.view.show_text(text)
        self._show_heading(rows)

    def _show_heading(self, rows: Rows) -> None:
        shown, dated = rows.transcript, rows.times[~np.isnan(rows.times)]
        days = wording.span(dated.min(), dated.max()) if len(dated) else ""
        people = one_line(", ".join(filter(None, shown.speakers)), 48)
        self._title.setText(one_line(shown.title, 200))
        self._about.setText(wording.joined(people, days, counted(len(shown.turn_ids), "turn")))
        self.opened.emit()

    def _on_failed(self, target: Target, error: AmemError) -> None:
        if target is not self.target:
            return
        if isinstance(error, InvalidRequestError):
            self.target = Target()
            self.view.show_text(None)
            self.lost.emit()
        self._state.message.emit(local(error))

    def _offer(self, point: QPoint | None) -> None:
        self._offers.setVisible(point is not None)
        if point is not None:
            self._offers.adjustSize()
            room = self.view.size() - self._offers.size()
            x = min(max(point.x() - self._offers.width() // 2, 0), room.width())
            self._offers.move(x, min(max(point.y() + 18, 0), room.height()))
            self._offers.raise_()

    def _using(self, use: Callable[[Excerpt], object]) -> Callable[[], None]:
        return partial(with_excerpt, self._state.bridge, self.view, use)

    def _make_note(self, excerpt: Excerpt) -> None:
        NewNoteDialog(self, self._state, f"{_quoted(excerpt.text)}\n\n", excerpt.turn_ids).open()

    def _quote(self, excerpt: Excerpt) -> None:
        QGuiApplication.clipboard().setText(f"{_quoted(excerpt.text)}\n>\n> — {excerpt.origin}")
        self._state.message.emit(tr("Copied, with who said it and when."))

    def _ask(self, excerpt: Excerpt) -> None:
        quoted = one_line(excerpt.text, _LONGEST_QUOTATION_ASKED)
        self._state.question_begun.emit(tr("About “{}”: ", quoted))


def _load(target: Target, engine: EngineApi) -> tuple[Layout, int]:
    turns = engine.conversations.turns([target.turn_id]) if target.turn_id else []
    rows = Rows(
        engine.conversations.transcript(
            turns[0].conversation_id if turns else target.conversation_id
        )
    )

    def has_it(part: str) -> object:
        if target.passage:
            return passage_in(part, target.passage)
        return target.sought and lit(part, target.sought).spans

    row = next(iter(rows.having(engine, np.array([target.turn_id or 0]), has_it)), 0)
    near = {*rows_near(rows, row, 1, _FIRST_SHARE), *rows_near(rows, row, -1, _FIRST_SHARE / 4)}
    return Layout(rows, rows.markups(engine, sorted(near))), row


def _quoted(text: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in text.split("\n"))
