"""One question as it is worked on: its evidence first, then its answer."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtWidgets import QWidget

from amem_desktop.ask.records import UNSUPPORTED_WARNING, AnswerOutcome, Evidence, Exchange
from amem_desktop.errors import AmemError, CancelledError, ModelUnavailableError
from amem_desktop.jobs.task import Progress, Task
from amem_desktop.text.strings import one_line
from amem_desktop.ui.ask.correcting import CorrectionDialog
from amem_desktop.ui.ask.evidence_card import evidence_card, open_source
from amem_desktop.ui.ask.why_not import WhyNotDialog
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
    wrappable,
)
from amem_desktop.ui.wording import funnel, tooltip


class ExchangeView(QWidget):
    busy_changed = Signal()

    def __init__(self, state: State, actions: Actions, question: str, follows: int | None) -> None:
        super().__init__()
        self.exchange: Exchange | None = None
        self.task: Task | None = None
        self._state, self._actions = state, actions
        self._question, self._follows = question, follows
        self._is_open = True  # all its evidence shows, and not only what was cited
        self._shown: tuple[Evidence, ...] = ()
        self.answer = label(role="answer", wrap=True)
        self.answer.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._remarks, self._footer, self._cards = column(gap=4), column(), column(gap=6)
        box = frame("source", column(self.answer, self._remarks, margins=(16, 12, 12, 12)))
        asked = label(one_line(question, 600), "title", wrap=True)
        self.setLayout(column(asked, box, self._footer, self._cards))

    def start(self) -> None:
        """Do what is still to do: gather the evidence, or answer from it."""
        if self.task:
            return
        bridge, question, follows = self._state.bridge, self._question, self._follows
        self.task = task = bridge.task(self._on_progress)
        self._is_open = True
        self._on_progress(Progress("Searching"))
        if exchange := self.exchange:
            self._show_footer(exchange)
            self._show_evidence(exchange.evidence)
            bridge.call(
                lambda e: e.ask.answer(exchange.id, bridge.choice, task),
                self._on_answer,
                self._on_failed,
            )
        else:
            bridge.call(
                lambda e: e.ask.preview_evidence(question, follows),
                self._on_preview,
                lambda _: None,
            )
            bridge.call(
                lambda e: e.ask.gather(question, follows, bridge.choice, task),
                self._on_gathered,
                self._on_failed,
            )
        self.busy_changed.emit()

    def show_exchange(self, exchange: Exchange, *, is_open: bool) -> None:
        self.exchange, self._is_open = exchange, is_open
        outcome = exchange.outcome
        self._say(exchange.answer or "No model has answered this yet.", exchange.answer != "")
        remarks: list[Item] = [label(exchange.warning, "secondary", wrap=True)] * bool(
            exchange.warning
        )
        if outcome is AnswerOutcome.UNSUPPORTED:
            remarks.append(label(UNSUPPORTED_WARNING, "notice", wrap=True))
        if exchange.evidence and not exchange.model:
            title = "Answer now" if exchange.awaits_model else "Ask the model anyway"
            remarks.append(row(button(title, self.start, "link"), STRETCH))
        elif exchange.model:
            cited = map(self._citation, exchange.citations)
            remarks.append(
                row(
                    *cited,
                    STRETCH,
                    ElidedLabel(exchange.model, "secondary"),
                    *self._feedback(exchange),
                    gap=4,
                )
            )
        refill(self._remarks, *remarks)
        self._show_footer(exchange)
        self._show_evidence(exchange.evidence if is_open else exchange.citations)

    def refresh(self, exchange: Exchange) -> None:
        if not self.task and self.exchange and exchange != self.exchange:
            self.show_exchange(exchange, is_open=self._is_open)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            refill(self._cards, *(evidence_card(self._state, each) for each in self._shown))

    def _on_preview(self, evidence: list[Evidence]) -> None:
        if self.exchange is None:
            self._show_evidence(evidence)

    def _on_gathered(self, exchange: Exchange) -> None:
        if exchange.awaits_model and self.task and not self.task.cancelled:
            self.exchange, self.task = exchange, None
            self.start()
        else:
            self._on_answer(exchange)

    def _on_progress(self, progress: Progress) -> None:
        if self.task:
            self._say(progress.text or f"{progress.stage}…", progress.text != "")
            refill(self._remarks)

    def _on_answer(self, exchange: Exchange) -> None:
        self.task = None
        self.show_exchange(exchange, is_open=True)
        self.busy_changed.emit()

    def _on_failed(self, error: AmemError) -> None:
        self.task = None
        has_evidence = "The evidence is below, without an answer. " if self.exchange else ""
        self._say(
            "Stopped." if isinstance(error, CancelledError) else f"{has_evidence}{error}", False
        )
        ways = [button("Try again", self.start, "link")]
        if isinstance(error, ModelUnavailableError):
            ways.append(button("Set up a model", self._actions.runner("model"), "link"))
        refill(self._remarks, row(*ways, STRETCH))
        self.busy_changed.emit()

    def _say(self, text: str, is_answer: bool) -> None:
        self.answer.setText(wrappable(text))
        if (role := "answer" if is_answer else "lead") != self.answer.property("role"):
            restyle(self.answer, "role", role)

    def _feedback(self, exchange: Exchange) -> list[QWidget]:
        state, is_good = self._state, exchange.example_id is not None
        mark = partial(state.bridge.call, lambda e: e.teaching.mark_good(exchange.id, not is_good))
        good = button("A good answer: keep it as an example", mark, "icon", "thumbs-up")
        good.setCheckable(True)
        good.setChecked(is_good)
        good.setEnabled(exchange.outcome is not AnswerOutcome.NOT_FOUND)
        correct = button(
            "Correct how it answers",
            lambda: CorrectionDialog(self, state, exchange.id).open(),
            "icon",
            "pencil-simple",
        )
        return [good, correct]

    def _citation(self, evidence: Evidence) -> QWidget:
        title = f"{evidence.number}  {one_line(evidence.memory.origin, 22)}"
        chip = button(title, partial(open_source, self._state, evidence), "chip")
        chip.setAccessibleName(f"Source {evidence.number}")
        chip.setToolTip(tooltip(evidence.quote))
        return chip

    def _show_footer(self, exchange: Exchange) -> None:
        state, sent, cited = self._state, len(exchange.evidence), len(exchange.citations)
        stages = button(
            funnel(exchange.query, sent, cited),
            partial(show_stages, self, state, exchange.id),
            "key",
        )
        stages.setToolTip("Each stage's scores, and the exact prompt")
        items: list[Item] = [stages, STRETCH]
        if sent > cited and not self.task:
            fold = partial(self.show_exchange, exchange, is_open=not self._is_open)
            items.append(button("Less" if self._is_open else "All evidence", fold, "key"))
        why = button(
            "Why not this note?", lambda: WhyNotDialog(self, state, exchange).open(), "key"
        )
        refill(self._footer, row(*items, why, gap=4))

    def _show_evidence(self, evidence: Sequence[Evidence]) -> None:
        ordered = tuple(sorted(evidence, key=lambda each: (not each.quote, each.number)))
        if ordered != self._shown:
            self._shown = ordered
            refill(self._cards, *(evidence_card(self._state, each) for each in ordered))
