"""A panel that explains how one memory ranked for one question, and lets the user correct it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from amem_desktop.errors import AmemError
from amem_desktop.jobs.task import Task
from amem_desktop.notes.records import ItemId
from amem_desktop.search.reranking.records import Explanation, Mark, RelevanceChanged
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    ElidedLabel,
    button,
    column,
    label,
    row,
    set_button_text,
)
from amem_desktop.ui.wording import joined, memory_origin
from amem_desktop.vault.events import Event, is_by_user


class Verdict(QFrame):
    explained = Signal(object)  # the memory, once, after each `explain`

    def __init__(self, state: State) -> None:
        super().__init__()
        self.setObjectName("card")
        self.shown: Explanation | None = None
        self._state = state
        self._cell: tuple[int, ItemId] | None = None
        self._judging: Task | None = None
        self._question, self._memory = ElidedLabel(role="strong"), ElidedLabel()
        self._stage, self._reason = label(role="tag"), label(role="secondary", wrap=True)
        self._judge = button(tr("Judge now"), self._judge_now)
        self._choices = {
            True: button(tr("Relevant"), partial(self._correct, True), "choice", "thumbs-up"),
            False: button(
                tr("Not relevant"), partial(self._correct, False), "choice", "thumbs-down"
            ),
        }
        for choice in self._choices.values():
            choice.setCheckable(True)
            choice.setToolTip(tr("Changes the ranking for later questions like this one."))
        self.setLayout(
            column(
                row(self._question, STRETCH, self._stage),
                self._memory,
                self._reason,
                row(self._judge, *self._choices.values(), STRETCH, gap=6),
                gap=6,
                margins=(16, 10, 12, 12),
            )
        )
        state.bridge.event_received.connect(self._on_event)
        self.hide()

    def explain(self, query_id: int, item: ItemId) -> None:
        self._cell = query_id, item
        self._load()

    def _on_event(self, event: Event) -> None:
        if (isinstance(event, RelevanceChanged) or is_by_user(event)) and self.isVisible():
            self._load()

    def _load(self) -> None:
        if cell := self._cell:
            self._state.bridge.call(
                lambda e: e.relevance.explain(*cell),
                self._show,
                self._on_gone,
                f"why-{id(self)}",
            )

    def _show(self, found: Explanation) -> None:
        memory, marks = found.placing.memory, found.placing.marks
        is_new = self.shown is None or (self.shown.query.id, self.shown.placing.memory.id) != (
            found.query.id,
            memory.id,
        )
        self.shown = found
        self._question.setText(found.query.title)
        self._memory.setText(joined(memory_origin(memory), memory.text))
        self._stage.setText(local(found.stage.heading))
        stale = tr(" Its text has changed since it was judged.") if marks & Mark.STALE else ""
        self._reason.setText(local(found.reason) + stale)
        self._judge.setEnabled(bool(found.query.judge and (stale or not marks & Mark.JUDGED)))
        self._choices[True].setChecked(bool(marks & Mark.RELEVANT))
        self._choices[False].setChecked(bool(marks & Mark.NOT_RELEVANT))
        self.show()
        if is_new:
            self.explained.emit(memory)

    def _on_gone(self, _: AmemError) -> None:
        self._cell = self.shown = None
        self.hide()

    def _correct(self, relevant: bool) -> None:
        if cell := self._cell:
            said = relevant if self._choices[relevant].isChecked() else None
            self._state.bridge.call(lambda e: e.relevance.correct(*cell, said))

    def _judge_now(self) -> None:
        if self._judging:
            self._judging.cancel()
        elif cell := self._cell:
            self._judging, choice = (task := Task()), self._state.bridge.choice
            set_button_text(self._judge, tr("Stop judging"))
            self._state.bridge.call(
                lambda e: e.relevance.judge(*cell, choice, task), self._on_judged, self._on_judged
            )

    def _on_judged(self, failure: AmemError | None) -> None:
        if failure and self._judging and not self._judging.cancelled:
            self._reason.setText(str(failure))
        self._judging = None
        set_button_text(self._judge, tr("Judge now"))
