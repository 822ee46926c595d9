"""One question as it is worked on: its evidence first, then its answer."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from amem_desktop.ask.records import (
    UNSUPPORTED_WARNING,
    AnswerOutcome,
    Evidence,
    Exchange,
    News,
    Scope,
)
from amem_desktop.errors import AmemError, CancelledError, ModelUnavailableError
from amem_desktop.jobs.task import Progress, Task
from amem_desktop.ui.ask.answer_buttons import answer_buttons
from amem_desktop.ui.ask.answer_text import claims_of, said_answer, shown_title
from amem_desktop.ui.ask.evidence_card import evidence_card
from amem_desktop.ui.ask.why_not import WhyNotDialog
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.relevance.stages import show_stages
from amem_desktop.ui.shell.actions import Actions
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
    restyle,
    row,
    set_progress,
    wrappable,
)
from amem_desktop.ui.wording import funnel, joined

_CARDS_AT_FIRST = 8


class ExchangeView(QWidget):
    busy_changed = Signal()

    def __init__(
        self, state: State, actions: Actions, question: str, follows: int | None, scope: Scope
    ) -> None:
        super().__init__()
        self.exchange: Exchange | None = None
        self.task: Task | None = None
        self.news: News | None = None  # if it answers a pinned question again
        self._state, self._actions = state, actions
        self._question, self._follows, self._scope = question, follows, scope
        self._is_open = False  # all its evidence shows, and not only the first of what was cited
        self.shown: tuple[Evidence, ...] = ()
        self.answer = label(role="answer", wrap=True)
        self.answer.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedHeight(4)
        self.progress.hide()
        self._claims, self._remarks = column(gap=6), column(gap=4)
        self._footer, self._cards = column(), column(gap=6)
        parts = self.answer, self.progress, self._claims, self._remarks
        box = frame("source", column(*parts, margins=(16, 12, 12, 10)))
        asked = label(shown_title(question, scope, 600), "title", wrap=True)
        self.setLayout(column(asked, box, self._footer, self._cards))

    def start(self) -> None:
        """Do what is still to do: gather the evidence, or answer from it."""
        if self.task:
            return
        bridge, question = self._state.bridge, self._question
        follows, scope = self._follows, self._scope
        self.task = task = bridge.task(self._on_progress)
        refill(self._claims)
        refill(self._remarks)
        self._on_progress(Progress(tr("Searching")))
        if exchange := self.exchange:
            self._show_footer(exchange)
            self._show_evidence(exchange.evidence, _CARDS_AT_FIRST)
            bridge.call(
                lambda e: e.ask.answer(exchange.id, bridge.choice, task),
                self._on_answer,
                self._on_failed,
            )
        else:
            bridge.call(
                lambda e: e.ask.preview_evidence(question, follows, scope),
                self._on_preview,
                lambda _: None,
            )
            bridge.call(
                lambda e: e.ask.gather(question, follows, bridge.choice, task, scope),
                self._on_gathered,
                self._on_failed,
            )
        self.busy_changed.emit()

    def show_exchange(self, exchange: Exchange, *, is_open: bool, why: Sequence[Item] = ()) -> None:
        """`why` says why no model has answered, and what to do about it."""
        self.exchange, self._is_open = exchange, is_open
        is_long = exchange.form.is_long and exchange.outcome is AnswerOutcome.ANSWERED
        self._say(said_answer(exchange), "answer")
        self.answer.setVisible(bool(exchange.answer) and not is_long)
        refill(self._claims, *claims_of(self._state, exchange))
        remarks: list[Item] = (
            [label("\n".join(map(local, self.news.lines)), "notice", wrap=True)]
            if self.news
            else []
        )
        remarks += (
            [label(local(exchange.warning), "secondary", wrap=True)] if exchange.warning else []
        )
        if exchange.outcome is AnswerOutcome.UNSUPPORTED:
            remarks.append(label(UNSUPPORTED_WARNING, "notice", wrap=True))
        remarks += why or self._offer_of_the_model(exchange)
        if exchange.outcome is not AnswerOutcome.NOTED:
            about = joined(local(exchange.coverage), exchange.scope.name, exchange.model)
            buttons = answer_buttons(self, self._state, exchange)
            remarks.append(row(ElidedLabel(about, "secondary"), STRETCH, *buttons, gap=2))
        refill(self._remarks, *remarks)
        self._show_footer(exchange)
        self._show_evidence(exchange.evidence if is_open else self._main_evidence(exchange))

    def refresh(self, exchange: Exchange) -> None:
        if not self.task and self.exchange and exchange != self.exchange:
            self.show_exchange(exchange, is_open=self._is_open)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            refill(self._cards, *(evidence_card(self._state, each) for each in self.shown))
            if self.exchange and not self.task:
                refill(self._claims, *claims_of(self._state, self.exchange))

    def _on_preview(self, evidence: list[Evidence]) -> None:
        if self.exchange is None and self.task:
            self._show_evidence(evidence, _CARDS_AT_FIRST)

    def _on_gathered(self, exchange: Exchange) -> None:
        if exchange.awaits_model and self.task and not self.task.cancelled:
            self.exchange, self.task = exchange, None
            self.start()
        else:
            self._on_answer(exchange)

    def _on_progress(self, progress: Progress) -> None:
        if self.task:
            is_long = self.exchange is not None and self.exchange.form.is_long
            role = "lead" if is_long or not progress.text else "answer"
            self._say(progress.text.strip() or f"{local(progress.stage)}…", role)
            self.progress.setVisible(progress.total > 1)
            set_progress(self.progress, 2 * progress.done + 1, 2 * progress.total)

    def _on_answer(self, exchange: Exchange) -> None:
        self._end()
        self.show_exchange(exchange, is_open=len(exchange.evidence) <= _CARDS_AT_FIRST)
        self.busy_changed.emit()

    def _on_failed(self, error: AmemError) -> None:
        self._end()
        reason = tr("Stopped.") if isinstance(error, CancelledError) else local(error)
        ways = [button(tr("Try again"), self.start, "link")]
        if isinstance(error, ModelUnavailableError):
            ways.append(button(tr("Set up a model"), self._actions.runner("model"), "link"))
        if exchange := self.exchange:
            said = label(
                tr("These are lines from your history. {}", reason), "secondary", wrap=True
            )
            is_open = len(exchange.evidence) <= _CARDS_AT_FIRST
            self.show_exchange(exchange, is_open=is_open, why=[4, said, row(*ways, STRETCH)])
        else:
            self._say(reason, "lead")
            refill(self._remarks, row(*ways, STRETCH))
        self.busy_changed.emit()

    def _end(self) -> None:
        self.task = None
        self.progress.hide()

    def _say(self, text: str, role: str) -> None:
        self.answer.setText(wrappable(text))
        self.answer.show()
        if role != self.answer.property("role"):
            restyle(self.answer, "role", role)

    def _offer_of_the_model(self, exchange: Exchange) -> list[Item]:
        is_quoted = exchange.form.is_long and exchange.outcome is AnswerOutcome.ANSWERED
        if exchange.model or not exchange.evidence or is_quoted:
            return []
        title = tr("Answer now") if exchange.awaits_model else tr("Ask the model anyway")
        return [row(button(title, self.start, "link"), STRETCH)]

    def _main_evidence(self, exchange: Exchange) -> Sequence[Evidence]:
        """Where every line is a citation already, cards would only repeat them."""
        return () if len(exchange.sources) > _CARDS_AT_FIRST else exchange.sources

    def _show_footer(self, exchange: Exchange) -> None:
        state, sent, cited = self._state, len(exchange.evidence), len(exchange.citations)
        items: list[Item] = [STRETCH]
        if exchange.query.found or exchange.model:
            show = partial(show_stages, self, state, exchange.id)
            stages = button(funnel(exchange.query, sent, cited), show, "key")
            stages.setToolTip(tr("How the evidence was ranked, and the exact prompt"))
            items.insert(0, stages)
        if sent > len(self._main_evidence(exchange)) and not self.task:
            fold = partial(self.show_exchange, exchange, is_open=not self._is_open)
            items.append(button(tr("Less") if self._is_open else tr("All evidence"), fold, "key"))
        if exchange.query.found:
            why = button(
                tr("Why not this note?"), lambda: WhyNotDialog(self, state, exchange).open(), "key"
            )
            items.append(why)
        refill(self._footer, row(*items, gap=4))

    def _show_evidence(self, evidence: Sequence[Evidence], most: int | None = None) -> None:
        best = sorted(evidence, key=lambda each: each.place)[:most]
        ordered = tuple(sorted(best, key=lambda each: (not each.quote, each.number)))
        if ordered != self.shown:
            self.shown = ordered
            refill(self._cards, *(evidence_card(self._state, each) for each in ordered))
