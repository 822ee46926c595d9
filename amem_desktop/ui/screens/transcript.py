"""The transcript reader: a conversation as it was imported, opened at one turn."""

from functools import partial

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from amem_desktop.notes.views import Transcript
from amem_desktop.sources.records import Turn
from amem_desktop.text.strings import counted
from amem_desktop.ui import wording
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    ElidedLabel,
    button,
    column,
    frame,
    label,
    refill,
    row,
    scrolled,
)
from amem_desktop.ui.widgets.markdown import markdown_block

_PAGE = 8
_ROOM_ABOVE = 120
_SETTLE_MILLISECONDS = 400


class TranscriptScreen(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.turn_id: int | None = None
        self._passage = ""
        self._state = state
        self._cards: dict[int, QFrame] = {}  # by turn, in the order said
        self._anchor: tuple[QWidget, int] | None = None
        self._title, self._about = ElidedLabel(role="title"), label(role="secondary")
        self._earlier = button("Show earlier", partial(self._load_more, _PAGE, 0))
        self._later = button("Show later", partial(self._load_more, 0, _PAGE))
        self._list = column()
        self._scroll = scrolled(
            column(
                row(STRETCH, self._earlier, STRETCH),
                self._list,
                row(STRETCH, self._later, STRETCH),
                STRETCH,
                margins=(28, 0, 20, 24),
            )
        )
        heading = row(self._title, STRETCH, self._about, margins=(28, 0, 28, 0))
        self.setLayout(column(heading, self._scroll, gap=12, margins=(0, 20, 4, 0)))
        self.setFocusProxy(self._scroll)
        # Each card finds its height once it has a width, so the page shifts for a moment.
        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MILLISECONDS)
        self._scroll.verticalScrollBar().rangeChanged.connect(self._keep_anchor)

    def open_at(self, turn_id: int, passage: str = "") -> None:
        self.turn_id, self._passage = turn_id, passage
        self._state.bridge.call(
            lambda e: e.notes.transcript(turn_id, _PAGE, _PAGE), self._show, key="transcript"
        )

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.turn_id and self.isVisible():
            self.open_at(self.turn_id, self._passage)

    def _show(self, part: Transcript) -> None:
        self._cards = {turn.id: self._card(turn, part) for turn in part.turns}
        refill(self._list, *self._cards.values())
        self._title.setText(part.turns[0].conversation)
        self._about.setText(counted(part.earlier + len(part.turns) + part.later, "turn"))
        self._show_rest(part.earlier, part.later)
        if card := self._cards.get(self.turn_id or 0):
            self._hold(card, _ROOM_ABOVE)

    def _load_more(self, before: int, after: int) -> None:
        end = [*self._cards][0 if before else -1]
        self._state.bridge.call(
            lambda e: e.notes.transcript(end, before, after),
            partial(self._extend, end, bool(before)),
            key="transcript",
        )

    def _extend(self, end: int, upward: bool, part: Transcript) -> None:
        if end not in self._cards:
            return
        new = {t.id: self._card(t, part) for t in part.turns if t.id not in self._cards}
        held = self._cards[end]
        self._hold(held, held.y() - self._scroll.verticalScrollBar().value())
        for index, card in enumerate(new.values(), 0 if upward else len(self._cards)):
            self._list.insertWidget(index, card)
        self._cards = new | self._cards if upward else self._cards | new
        self._show_rest(*((part.earlier, None) if upward else (None, part.later)))

    def _show_rest(self, earlier: int | None, later: int | None) -> None:
        for more, count in ((self._earlier, earlier), (self._later, later)):
            if count is not None:
                more.setVisible(count > 0)

    def _hold(self, card: QWidget, from_top: int) -> None:
        self._anchor = card, from_top
        self._settling.start()
        QTimer.singleShot(0, self, self._keep_anchor)

    def _keep_anchor(self) -> None:
        if self._anchor and self._settling.isActive() and self._anchor[0] in self._cards.values():
            card, from_top = self._anchor
            self._scroll.verticalScrollBar().setValue(card.y() - from_top)

    def _card(self, turn: Turn, part: Transcript) -> QFrame:
        when = label(wording.day_and_time(turn.time), "secondary")
        heading = row(ElidedLabel(turn.speaker, "strong"), when, STRETCH)
        earlier = [each.id for each in part.turns if each.id < turn.id][-1:]
        shown_above = (
            part.note_ids.get(earlier[0], ()) if earlier and turn.id != self.turn_id else ()
        )
        for note_id in (i for i in part.note_ids.get(turn.id, ()) if i not in shown_above):
            heading.addWidget(
                button("Open its note", partial(self._state.select, [note_id]), "link")
            )
        lit = self._passage if turn.id == self.turn_id else ""
        lines = column(heading, *markdown_block(turn.text, lit), gap=6, margins=(16, 10, 12, 12))
        return frame("source" if turn.id == self.turn_id else "card", lines)
