"""The Activity screen: what was changed, by whom and why."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from amem_desktop.notes.views import ActivityEntry
from amem_desktop.text.prose import plain_line
from amem_desktop.ui import wording
from amem_desktop.ui.language import counted, local, tr
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    ElidedLabel,
    Item,
    button,
    column,
    frame,
    label,
    refill,
    row,
    scrolled,
)
from amem_desktop.ui.widgets.note_link import because_of, note_link
from amem_desktop.ui.widgets.revision import revision
from amem_desktop.vault.changes import Actor, ChangeKind
from amem_desktop.vault.events import Changed, Event

_PAGE = 30


class ActivityScreen(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.entries: list[ActivityEntry] = []
        self._cards = column()
        self._nothing = label(
            tr("Imports, and all that the model writes, will appear here."), "lead"
        )
        self._earlier = button(tr("Show earlier"), self._load_earlier)
        self._earlier.hide()
        feed = column(
            self._nothing,
            self._cards,
            row(STRETCH, self._earlier, STRETCH),
            STRETCH,
            margins=(28, 0, 20, 24),
        )
        heading = row(label(tr("Activity"), "title"), margins=(28, 0, 0, 0))
        self.setLayout(column(heading, scrolled(feed), gap=12, margins=(0, 20, 4, 0)))
        state.bridge.event_received.connect(self._on_event)

    def showEvent(self, event: QShowEvent) -> None:
        self._load_latest()

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Changed) and self.isVisible():
            self._load_latest()

    def _load_latest(self) -> None:
        self._state.bridge.call(
            lambda e: e.history.activity(_PAGE, None), self._show_latest, key="activity"
        )

    def _load_earlier(self) -> None:
        before = self.entries[-1].change.seq
        self._state.bridge.call(lambda e: e.history.activity(_PAGE, before), self._show_earlier)

    def _show_latest(self, latest: list[ActivityEntry]) -> None:
        newest_shown = self.entries[0].change.seq if self.entries else 0
        new = [entry for entry in latest if entry.change.seq > newest_shown]
        has_reverted = any(entry.change.cause.reverts for entry in new)  # which marks older cards
        if has_reverted or len(new) == len(latest) or len(self.entries) > 10 * _PAGE:
            self.entries = []
            refill(self._cards)
            self._show_earlier(latest)
            return
        for entry in reversed(new):
            self._cards.insertWidget(0, self._card(entry))
        self.entries = new + self.entries

    def _show_earlier(self, earlier: list[ActivityEntry]) -> None:
        for entry in earlier:
            if not self.entries or entry.change.seq < self.entries[-1].change.seq:
                self.entries.append(entry)
                self._cards.addWidget(self._card(entry))
        self._earlier.setVisible(len(earlier) == _PAGE)
        self._nothing.setVisible(not self.entries)

    def _card(self, entry: ActivityEntry) -> QWidget:
        cause, note = entry.change.cause, entry.after or entry.before
        by_model = cause.actor == Actor.MODEL
        heading: list[Item] = [
            ElidedLabel(
                local(cause.summary), "model" if cause.kind is ChangeKind.EVOLVE else "strong"
            )
        ]
        if note:
            heading.append(note_link(self._state, note))
        links = counted(entry.links, "link") if by_model and entry.links else ""
        when = wording.joined(links, wording.actor(cause.actor), wording.moment(entry.change.at))
        body: list[Item] = []
        if entry.link and entry.linked:
            relation = label(local(entry.link.relation), "secondary")
            body.append(row(relation, note_link(self._state, entry.linked), STRETCH, gap=0))
        elif entry.before and entry.after and cause.kind is not ChangeKind.REFINE:
            body += revision(entry.before, entry.after)
        elif note:
            body.append(label(plain_line(note.context or note.content, 300), wrap=True))
        if entry.caused_by:
            body.append(because_of(self._state, entry.caused_by))
        top = row(*heading, STRETCH, label(when, "secondary"), self._way_back(entry), gap=4)
        return frame("card", column(top, *body, gap=6, margins=(16, 10, 10, 12 if body else 10)))

    def _way_back(self, entry: ActivityEntry) -> QWidget:
        if entry.change.cause.kind is ChangeKind.ERASE:
            return label(tr(" · For good "), "secondary")
        if entry.reverted:
            return label(tr(" · Reverted "), "secondary")
        seq, call = entry.change.seq, self._state.bridge.call
        revert = button(tr("Revert"), lambda: call(lambda e: e.history.revert(seq, None)), "link")
        if entry.change.cause.kind is ChangeKind.IMPORT:
            revert.setToolTip(tr("Take out these turns and their notes. Undo brings them back."))
        return revert
