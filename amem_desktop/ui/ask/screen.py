"""The Ask screen: one conversation with the vault, or the list of earlier ones."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from amem_desktop.ask.records import SUMMARISE, Exchange, Pinned, Scope, Thread
from amem_desktop.search.reranking.records import RelevanceChanged
from amem_desktop.ui.ask.exchange_view import ExchangeView
from amem_desktop.ui.ask.rows import pinned_card, thread_row
from amem_desktop.ui.ask.scope_bar import ScopeBar
from amem_desktop.ui.dialogs.dialog import typed_text
from amem_desktop.ui.language import tr
from amem_desktop.ui.relevance.forgetting import ForgettingDialog
from amem_desktop.ui.shell.actions import Actions
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    Item,
    button,
    column,
    label,
    refill,
    row,
    scrolled,
    set_button_text,
)
from amem_desktop.ui.workspace.options import choose_options
from amem_desktop.vault.events import Event, is_by_user

_PAGE = 30
_INTRODUCTION = tr(
    "Ask for a fact, a list, a summary or how something changed, in English or Korean. "
    "Every line of the answer has a source that you can open."
)


class AskScreen(QWidget):
    def __init__(self, state: State, actions: Actions) -> None:
        super().__init__()
        self.views: list[ExchangeView] = []
        self._state, self._actions = state, actions
        self._listed = _PAGE
        self._list = column(gap=0)
        self._scroll = scrolled(column(self._list, STRETCH, margins=(28, 4, 20, 16)))
        self._scroll.verticalScrollBar().rangeChanged.connect(self._follow)
        self._follows_latest = False
        self._scroll.verticalScrollBar().actionTriggered.connect(self._stop_following)
        self.box = QLineEdit()
        self.box.setAccessibleName(tr("Question"))
        self.box.setProperty("role", "composer")
        self.box.returnPressed.connect(self._submit)
        self.box.textEdited.connect(lambda _: state.warm_up())
        self._send = button(tr("Ask"), self._submit_or_stop, "primary")
        self._new = button(tr("New question"), self.start_afresh, icon="plus")
        self._forget = button(
            tr("Forget this conversation"), self._confirm_forgetting, "icon", "trash"
        )
        options = button(
            tr("What to remember"),
            partial(choose_options, self, state),
            "icon",
            "sliders-horizontal",
        )
        heading = row(
            label(tr("Ask"), "title"),
            STRETCH,
            options,
            self._forget,
            self._new,
            margins=(28, 0, 24, 0),
        )
        heading.addStrut(32)
        composer = row(self.box, self._send, margins=(28, 0, 24, 0))
        self.scope_bar = ScopeBar(state, self._summarise)
        self.setLayout(
            column(heading, self._scroll, self.scope_bar, composer, gap=8, margins=(0, 16, 4, 16))
        )
        self.setFocusProxy(self.box)
        state.bridge.event_received.connect(self._on_event)
        self._show_controls()

    def ask(self, question: str) -> None:
        """In the conversation that is open, if there is one."""
        known = self._exchanges()
        follows = known[-1].id if known else None
        view = ExchangeView(self._state, self._actions, question, follows, self.scope_bar.scope)
        self._add(view)
        view.start()
        self._follows_latest = True
        QTimer.singleShot(0, self, self._follow)

    def start_afresh(self, scope: Scope | None = None) -> None:
        self._clear()
        self.scope_bar.choose(scope or Scope())
        self._load_threads()
        self.box.setFocus()

    def open_thread(self, exchange_id: int) -> None:
        self._state.bridge.call(lambda e: e.ask.thread(exchange_id), self._show_thread)

    def showEvent(self, event: QShowEvent) -> None:
        self._load_threads()

    def _submit(self) -> None:
        if (question := typed_text(self.box).strip()) and not self._is_busy():
            self.box.clear()
            self.ask(question)

    def _summarise(self) -> None:
        if not self._is_busy():
            self.ask(SUMMARISE)

    def _submit_or_stop(self) -> None:
        self._stop() if self._is_busy() else self._submit()

    def _is_busy(self) -> bool:
        return any(view.task for view in self.views)

    def _exchanges(self) -> list[Exchange]:
        return [view.exchange for view in self.views if view.exchange]

    def _stop(self) -> None:
        for view in self.views:
            if view.task:
                view.task.cancel()

    def _clear(self) -> None:
        self._stop()
        self.views, self._follows_latest = [], False
        refill(self._list)
        self._show_controls()

    def _add(self, view: ExchangeView) -> None:
        self._list.addSpacing(28) if self.views else refill(self._list)
        self.views.append(view)
        self._list.addWidget(view)
        view.busy_changed.connect(self._show_controls)
        self._show_controls()

    def _follow(self, *_: object) -> None:
        """Keep the latest question at the top as its evidence comes, until the user scrolls."""
        if self._follows_latest and self.views:
            self._scroll.verticalScrollBar().setValue(self.views[-1].y() - 4)

    def _stop_following(self, *_: object) -> None:
        self._follows_latest = False

    def _show_controls(self) -> None:
        set_button_text(self._send, tr("Stop") if self._is_busy() else tr("Ask"))
        self.box.setPlaceholderText(tr("Ask a follow-up") if self.views else tr("Ask your history"))
        self._new.setVisible(bool(self.views))
        self._forget.setVisible(bool(self._exchanges()))

    def _on_event(self, event: Event) -> None:
        if not (isinstance(event, RelevanceChanged) or is_by_user(event)):
            return
        if known := self._exchanges():
            first = known[0]
            self._state.bridge.call(
                lambda e: e.ask.thread(first.id), partial(self._keep_up, first), key="thread"
            )
        elif self.isVisible():
            self._load_threads()

    def _keep_up(self, first: Exchange, thread: list[Exchange]) -> None:
        if not thread and first.id in (each.id for each in self._exchanges()):
            self._clear()
            self._load_threads()
        current = {exchange.id: exchange for exchange in thread}
        for view in self.views:
            if view.exchange and view.exchange.id in current:
                view.refresh(current.pop(view.exchange.id))
        for exchange in current.values():  # a pinned question has been answered again
            if exchange.is_pinned and exchange.repeats and not self._is_busy():
                self._add_stored(exchange, thread, is_open=False)

    def _load_threads(self, more: int = 0) -> None:
        self._listed = count = self._listed + more
        if not self.views:
            self._state.bridge.call(
                lambda e: (e.keeping.pinned(), e.ask.threads(count)),
                lambda found: self._show_threads(*found),
                key="threads",
            )

    def _show_threads(self, pinned: list[Pinned], threads: list[Thread]) -> None:
        if self.views:
            return
        items: list[Item] = [label(_INTRODUCTION, "lead", wrap=True)]
        items += [24, label(tr("PINNED"), "section")] if pinned else []
        for each in pinned:
            items += [6, pinned_card(each, partial(self.open_thread, each.exchange.id))]
        if threads:
            rows = (thread_row(each, partial(self.open_thread, each.id)) for each in threads)
            items += [24, label(tr("EARLIER QUESTIONS"), "section"), 6, *rows]
        if len(threads) == self._listed:
            more = button(tr("Show earlier"), partial(self._load_threads, _PAGE), "link")
            items.append(row(more, STRETCH))
        refill(self._list, *items)

    def _show_thread(self, exchanges: list[Exchange]) -> None:
        self._clear()
        for exchange in exchanges:
            is_open = exchange is exchanges[-1] and not exchange.form.is_long
            self._add_stored(exchange, exchanges, is_open=is_open)
        self.scope_bar.choose(exchanges[-1].scope if exchanges else Scope())
        self._follows_latest = bool(exchanges and exchanges[-1].repeats)
        self._scroll.verticalScrollBar().setValue(0)
        self.box.setFocus()

    def _add_stored(self, exchange: Exchange, thread: list[Exchange], *, is_open: bool) -> None:
        view = ExchangeView(self._state, self._actions, exchange.question, None, exchange.scope)
        earlier = next((each for each in thread if each.id == exchange.repeats), None)
        view.news = exchange.news_since(earlier) if earlier else None
        view.show_exchange(exchange, is_open=is_open)
        self._add(view)

    def _confirm_forgetting(self) -> None:
        ForgettingDialog(self, self._state, self._exchanges()[0].id).open()
