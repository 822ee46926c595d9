"""The Home screen: recent conversations, what changed, and older notes that bear on them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from amem_desktop.ask.records import Pinned
from amem_desktop.library.records import ChangedFact, Conversation, Digest, Reminder
from amem_desktop.notes.views import ActivityEntry
from amem_desktop.search.reranking.records import RelevanceChanged
from amem_desktop.service.api import EngineApi
from amem_desktop.text.strings import one_line
from amem_desktop.ui import wording
from amem_desktop.ui.ask.rows import pinned_card
from amem_desktop.ui.language import counted, local, tr
from amem_desktop.ui.library import conversation_list
from amem_desktop.ui.library.shelf import Shelf
from amem_desktop.ui.shell.actions import Actions
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    ClickableRow,
    ElidedLabel,
    Item,
    button,
    centred,
    column,
    label,
    refill,
    row,
    scrolled,
)
from amem_desktop.ui.widgets.refresher import Refresher

_RECENT, _MOST_PINNED, _LATEST_CHANGES = 6, 4, 3
_WIDEST, _LEAST_WIDTH_OF_TWO_COLUMNS = 1120, 820


@dataclass(frozen=True)
class _Contents:
    pinned: list[Conversation]
    recent: list[Conversation]
    summary: str
    digest: Digest
    activity: list[ActivityEntry]
    questions: list[Pinned]


class HomeScreen(QWidget):
    def __init__(self, state: State, actions: Actions) -> None:
        super().__init__()
        self._state, self._actions = state, actions
        self.contents: _Contents | None = None
        self._summary = label(role="lead", wrap=True)
        self._left, self._right = column(gap=6), column(gap=6)
        self._columns = row(self._left, self._right, gap=28)
        page = column(
            label(tr("Home"), "display"), self._summary, self._columns, STRETCH, gap=4, margins=28
        )
        self._scroll = scrolled(centred(page, _WIDEST))
        self.setLayout(column(self._scroll))
        self.setFocusProxy(self._scroll)
        load = partial(state.bridge.call, _load, self._show, key="home")
        Refresher(self, state.bridge, load)
        state.bridge.event_received.connect(
            lambda event: (
                load() if isinstance(event, RelevanceChanged) and self.isVisible() else None
            )
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_wide, ways = self.width() >= _LEAST_WIDTH_OF_TWO_COLUMNS, QBoxLayout.Direction
        self._columns.setDirection(ways.LeftToRight if is_wide else ways.TopToBottom)
        for index in range(2):
            self._columns.setStretch(index, is_wide)

    def _show(self, contents: _Contents) -> None:
        if contents == self.contents:
            return
        self.contents, digest, go = contents, contents.digest, self._actions.runner
        self._summary.setText(contents.summary)
        refill(
            self._left,
            *_section(tr("Pinned"), [*map(self._conversation, contents.pinned)]),
            *_section(
                tr("Recent conversations"),
                [*map(self._conversation, contents.recent)],
                go("Conversations"),
            ),
            *_section(
                tr("Lately in this vault"), [*map(self._change, contents.activity)], go("Activity")
            ),
            STRETCH,
        )
        changes = _section(tr("What changed"), [*map(self._changed_fact, digest.changes)])
        reminders = _section(tr("From earlier"), [*map(self._reminder, digest.reminders)])
        opened = self._state.exchange_wanted.emit
        cards: list[Item] = [
            pinned_card(e, partial(opened, e.exchange.id)) for e in contents.questions
        ]
        questions = _section(tr("Pinned questions"), cards, go("Ask"))
        refill(
            self._right,
            *questions,
            *changes,
            *reminders,
            *([] if changes else self._invitation()),
            STRETCH,
        )

    def _conversation(self, each: Conversation) -> QWidget:
        title = row(
            ElidedLabel(one_line(each.title, 120), "strong"),
            STRETCH,
            label(wording.day(each.last_time), "secondary"),
        )
        about = ElidedLabel(
            wording.joined(", ".join(each.topics[:2]), conversation_list.about(each)), "secondary"
        )
        return _card(
            each.title, partial(self._state.conversation_wanted.emit, each.id), title, about
        )

    def _changed_fact(self, change: ChangedFact) -> QWidget:
        new, old = (
            label(one_line(change.new.text, 200), wrap=True),
            ElidedLabel(change.old.text, "secondary"),
        )
        font = old.font()
        font.setStrikeOut(True)
        old.setFont(font)
        origin = ElidedLabel(
            wording.joined(wording.day(change.new.time), change.conversation), "secondary"
        )
        read = partial(
            self._state.passage_wanted.emit, change.new.source.turn_id, change.new.source.quote
        )
        return _card(change.new.text, read, new, old, origin)

    def _reminder(self, reminder: Reminder) -> QWidget:
        older = reminder.older
        title = row(
            ElidedLabel(older.title, "strong"), STRETCH, label(wording.day(older.time), "secondary")
        )
        why = wording.joined(
            older.conversation, tr("bears on “{}”", one_line(reminder.recent.title, 80))
        )
        select = partial(self._state.select, [older.id])
        return _card(
            older.title, select, title, ElidedLabel(older.gist), ElidedLabel(why, "secondary")
        )

    def _change(self, entry: ActivityEntry) -> QWidget:
        cause, note = entry.change.cause, entry.after
        what = ElidedLabel(wording.joined(local(cause.summary), note.title if note else ""))
        line = row(
            what,
            STRETCH,
            label(wording.moment(entry.change.at), "secondary"),
            margins=(12, 6, 12, 6),
        )
        show = partial(self._state.select, [note.id]) if note else self._actions.runner("Activity")
        return ClickableRow(local(cause.summary), line, show)

    def _invitation(self) -> list[Item]:
        text = tr(
            "When a later fact replaces an earlier one, such as a new budget or address, "
            "it shows here. Facts come from refining notes."
        )
        refine = button(tr("Refine everything"), self._actions.runner("refine_all"), "link")
        return _section(
            tr("What changed"), [label(text, "secondary", wrap=True), row(refine, STRETCH)]
        )


def _load(engine: EngineApi) -> _Contents:
    every = Shelf().arranged(engine.conversations.listed())
    times = sorted(time for each in every for time in (each.first_time, each.last_time) if time)
    turns = counted(sum(each.turns for each in every), "turn")
    size = tr("{} in {}", turns, counted(len(every), "conversation")) if every else ""
    return _Contents(
        [each for each in every if each.pinned][:_MOST_PINNED],
        [each for each in every if not each.pinned][:_RECENT],
        wording.joined(size, wording.days(times[0], times[-1]) if times else ""),
        engine.conversations.digest(),
        engine.history.activity(_LATEST_CHANGES, None),
        engine.keeping.pinned()[:_MOST_PINNED],
    )


def _section(
    title: str, items: list[Item], see_all: Callable[[], object] | None = None
) -> list[Item]:
    heading = row(name := label(title.upper(), "section"), STRETCH)
    name.setMinimumHeight(24)
    if see_all:
        heading.addWidget(button(tr("See all"), see_all, "link"))
    return [18, heading, *items] if items else []


def _card(name: str, on_click: Callable[[], object], *lines: Item) -> QWidget:
    card = ClickableRow(name, column(*lines, gap=4, margins=(12, 10, 12, 10)), on_click)
    card.setProperty("role", "card")
    return card
