"""The Relevance screen."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from amem_desktop.search.reranking.records import (
    RelevanceChanged,
    RelevanceMatrix,
    RelevanceSummary,
    SearchItem,
)
from amem_desktop.service.api import EngineApi
from amem_desktop.ui.language import counted, tr
from amem_desktop.ui.relevance.forgetting import ForgettingDialog
from amem_desktop.ui.relevance.heatmap import Heatmap
from amem_desktop.ui.relevance.legend import legend
from amem_desktop.ui.relevance.stages import show_stages
from amem_desktop.ui.relevance.verdict import Verdict
from amem_desktop.ui.setup.controls import Segments
from amem_desktop.ui.shell.actions import Actions
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    ElidedLabel,
    button,
    column,
    frame,
    label,
    menu_button,
    row,
)
from amem_desktop.ui.widgets.notices import EmptyState
from amem_desktop.ui.wording import joined
from amem_desktop.vault.events import Event, is_by_user

_LATEST, _ALL = (20, 40), (2000, None)  # questions and memories
_ZOOM_STEP = 1.5


class RelevanceScreen(QStackedWidget):
    def __init__(self, state: State, actions: Actions) -> None:
        super().__init__()
        self._state = state
        self._shown_scope: tuple[int, int | None] | None = None
        self.heatmap, self.verdict = Heatmap(state), Verdict(state)
        self._figures = ElidedLabel(role="secondary")
        self._figures.setToolTip(
            "<qt>A judge scores some of each question's candidates, and the rest are estimated "
            "from earlier questions. The error is that of estimates which were then judged.</qt>"
        )
        self._scope = Segments((tr("Latest"), tr("All")), 0)
        self._scope.group.idClicked.connect(self._load)
        heading = row(
            label(tr("Relevance"), "title"),
            STRETCH,
            self._scope,
            4,
            button(tr("Zoom out"), partial(self.heatmap.zoom, 1 / _ZOOM_STEP), "icon", "minus"),
            button(tr("Zoom in"), partial(self.heatmap.zoom, _ZOOM_STEP), "icon", "plus"),
            menu_button(tr("More"), self._offer_more, "icon"),
            gap=2,
        )
        parts = column(heading, self._figures, gap=0), self.heatmap, legend(), self.verdict
        self._body = frame("", layout := column(*parts, margins=(28, 16, 16, 12)))
        layout.setStretch(1, 1)
        self._empty = EmptyState(
            tr("Nothing learned yet"),
            tr(
                "Each question adds a column here: the memories it found, and how relevant "
                "they were."
            ),
            button(tr("Ask a question"), actions.runner("Ask"), "primary"),
        )
        for page in (QWidget(), self._body, self._empty):
            self.addWidget(page)
        self.setFocusProxy(self.heatmap)
        self.heatmap.cell_chosen.connect(self.verdict.explain)
        self.heatmap.memory_chosen.connect(self._open_memory)
        self.heatmap.query_opened.connect(partial(show_stages, self, state))
        self.heatmap.zoomed_past_all.connect(self._scope.group.button(1).click)
        self.verdict.explained.connect(state.light)
        state.bridge.event_received.connect(self._on_event)

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def _on_event(self, event: Event) -> None:
        if (is_by_user(event) or isinstance(event, RelevanceChanged)) and self.isVisible():
            self._load()

    def _load(self, *_: object) -> None:
        scope = _ALL if self._scope.group.checkedId() else _LATEST

        def load(engine: EngineApi) -> tuple[RelevanceMatrix, RelevanceSummary]:
            return engine.relevance.matrix(*scope), engine.relevance.summary()

        self._state.bridge.call(load, partial(self._show, scope), key="relevance")

    def _show(
        self, scope: tuple[int, int | None], loaded: tuple[RelevanceMatrix, RelevanceSummary]
    ) -> None:
        matrix, summary = loaded
        had_focus = self.heatmap.hasFocus()
        self.setCurrentWidget(self._body if matrix.queries else self._empty)
        if had_focus:
            self.heatmap.setFocus()
        self.heatmap.show_matrix(matrix, fit=None if scope == self._shown_scope else scope == _ALL)
        self._shown_scope = scope
        error = summary.estimate_error
        self._figures.setText(
            joined(
                counted(summary.queries, "question"),
                tr("the latest {} shown", f"{_ALL[0]:,}") if len(matrix.queries) == _ALL[0] else "",
                tr(
                    "{} memories judged for each, of {} found",
                    f"{summary.judged / max(summary.queries, 1):.0f}",
                    f"{summary.candidates / max(summary.queries, 1):.0f}",
                ),
                "" if error is None else tr("estimates are off by {} on average", f"{error:.2f}"),
            )
        )

    def _open_memory(self, memory: SearchItem) -> None:
        self._state.light(memory)
        if memory.note_id is None:
            self._state.turn_wanted.emit(memory.turn_id)

    def _offer_more(self, menu: QMenu) -> None:
        menu.addAction(
            tr("Forget every question…"), lambda: ForgettingDialog(self, self._state, None).open()
        )
