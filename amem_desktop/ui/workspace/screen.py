"""The Workspace screen: what is true now, and how the model came to it."""

from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from amem_desktop.jobs.task import Task
from amem_desktop.service.api import EngineApi
from amem_desktop.ui.language import counted, local, tr
from amem_desktop.ui.setup.controls import Segments
from amem_desktop.ui.shell.actions import Actions
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    ElidedLabel,
    Item,
    button,
    column,
    label,
    refill,
    row,
    scrolled,
    set_button_text,
)
from amem_desktop.ui.widgets.task_line import TaskLine
from amem_desktop.ui.wording import joined
from amem_desktop.ui.workspace import entries, records
from amem_desktop.ui.workspace.options import choose_options
from amem_desktop.vault.events import Event, is_by_user
from amem_desktop.workspace.records import (
    Budget,
    Finding,
    LoopStep,
    Overview,
    StrategyVersion,
    Tool,
    WorkspaceChanged,
)

_TABS = _ENTRIES, _STEPS, _CHECKS, _STRATEGY = (
    tr("Entries"),
    tr("Steps"),
    tr("Checks"),
    tr("Strategy"),
)
_PAGE = 60
_NO_ENTRIES = tr(
    "Notes record what was said. Here the model keeps what is true now, and every entry "
    "cites its turns. Update lets it read what is new."
)
_ON_STRATEGY = tr(
    "The model may rewrite its own strategy from the feedback on its steps. A new "
    "version is adopted only if its workspace answers more probe questions."
)


class WorkspaceScreen(QWidget):
    def __init__(self, state: State, actions: Actions) -> None:
        super().__init__()
        self._state = state
        self._reviewing = Task()
        self._shown: object = None
        self._most = _PAGE
        self._figures = ElidedLabel(role="secondary")
        self.task_line = TaskLine(state.bridge, actions, tr("Stopped. Update goes on from here."))
        self.task_line.busy_changed.connect(self._on_busy)
        self._update = button(tr("Update"), self.update_or_stop, "primary")
        self._tabs = Segments(_TABS, 0)
        self._tabs.group.idClicked.connect(self._on_tab)
        self._filter = QLineEdit(placeholderText=tr("Filter"))
        self._filter.setAccessibleName(tr("Filter the entries"))
        self._filter.setMaximumWidth(200)
        self._filter.textChanged.connect(self._load)
        self._list = column(gap=6)
        self._scroll = scrolled(column(self._list, STRETCH, margins=(28, 4, 20, 24)))
        options = button(tr("What to remember"), partial(choose_options, self, state))
        titles = column(label(tr("Workspace"), "title"), self._figures, gap=2)
        head = column(
            row(titles, STRETCH, options, self._update),
            self.task_line,
            row(self._tabs, STRETCH, self._filter),
            gap=10,
            margins=(28, 0, 24, 0),
        )
        self.setLayout(column(head, self._scroll, gap=12, margins=(0, 16, 4, 0)))
        self.setFocusProxy(self._scroll)
        state.bridge.event_received.connect(self._on_event)

    def update_or_stop(self) -> None:
        if self.task_line.task:
            self.task_line.task.cancel()
        else:
            choice = self._state.bridge.choice
            self.task_line.start(lambda e, task: e.workspace.run(Budget(), choice, task).sentence)

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self._shown is not None:
            self._shown = None
            self._load()

    @property
    def _tab(self) -> str:
        return _TABS[self._tabs.group.checkedId()]

    def _refine_strategy(self) -> None:
        choice = self._state.bridge.choice
        self.task_line.start(
            lambda e, task: f"{local(e.workspace.refine_strategy(choice, task).verdict)}."
        )

    def _on_busy(self, is_busy: bool) -> None:
        set_button_text(self._update, tr("Stop") if is_busy else tr("Update"))
        self._load()

    def _on_event(self, event: Event) -> None:
        if (isinstance(event, WorkspaceChanged) or is_by_user(event)) and self.isVisible():
            self._load()

    def _on_tab(self, _: int) -> None:
        self._most, self._shown = _PAGE, None
        self._filter.setVisible(self._tab == _ENTRIES)
        refill(self._list)
        self._load()

    def _show_more(self) -> None:
        self._most += _PAGE
        self._load()

    def _load(self, *_: object) -> None:
        tab, most = self._tab, self._most
        self._reviewing.cancel()  # its result would be out of date
        self._reviewing = reviewing = Task()

        def load(
            engine: EngineApi,
        ) -> tuple[Overview, list[LoopStep], list[Finding], list[StrategyVersion]]:
            kept, wants_steps = engine.workspace, tab in (_STEPS, _CHECKS)
            return (
                kept.overview(),
                kept.steps(most, Tool.TEST if tab == _CHECKS else None) if wants_steps else [],
                kept.review(reviewing) if tab == _CHECKS else [],
                kept.strategies() if tab == _STRATEGY else [],
            )

        self._state.bridge.call(load, partial(self._show, tab), key="workspace")

    def _show(
        self,
        tab: str,
        loaded: tuple[Overview, list[LoopStep], list[Finding], list[StrategyVersion]],
    ) -> None:
        overview, steps, findings, strategies = loaded
        count, total = len(overview.entries), overview.read + overview.unread
        size = tr("1 entry") if count == 1 else tr("{} entries", f"{count:,}")
        self._figures.setText(
            joined(size, tr("{} of {} read", f"{overview.read:,}", counted(total, "turn")))
        )
        shown = (
            (overview.entries, self._filter.text(), self._most) if tab == _ENTRIES else loaded[1:]
        )
        if tab != self._tab or shown == self._shown:
            return
        self._shown, state, has_more = shown, self._state, len(steps) == self._most
        cards: list[Item] = [records.step_card(state, step) for step in steps]
        if tab == _ENTRIES:
            items, left_out = entries.sections(state, overview, self._filter.text(), self._most)
            items, has_more = (
                items or _lead(tr("No entry has those words.") if count else _NO_ENTRIES),
                left_out > 0,
            )
        elif tab == _STEPS:
            items = cards or _lead(
                tr("Each action that the model chooses appears here, with its feedback.")
            )
        elif tab == _CHECKS:
            faults: list[Item] = [records.finding_card(state, each) for each in findings[:_PAGE]]
            items = [
                label(tr("REVIEW · {}", len(findings)), "section"),
                *(
                    faults
                    or _lead(tr("No entry is unsupported, contradictory, stale or a duplicate."))
                ),
                12,
                label(tr("SELF-TESTS"), "section"),
                *(cards or _lead(tr("The model has not tested the workspace yet."))),
            ]
        else:
            rewrite = button(tr("Try a new strategy"), self._refine_strategy, icon="sparkle")
            heading = row(label(_ON_STRATEGY, "secondary", wrap=True), rewrite, gap=16)
            heading.setStretch(0, 1)
            items = [heading, 4, *records.strategy_cards(strategies)]
        more = [row(STRETCH, button(tr("Show more"), self._show_more), STRETCH)] if has_more else []
        refill(self._list, *items, *more)


def _lead(text: str) -> list[Item]:
    return [label(text, "lead", wrap=True)]
