"""Trying the memory by hand: a state in, experience and a strategy out."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from amem_desktop.episodes.records import Advice, EpisodeQuery
from amem_desktop.jobs.task import Task
from amem_desktop.service.api import EngineApi
from amem_desktop.ui.bridge import Bridge
from amem_desktop.ui.dialogs.dialog import typed_text
from amem_desktop.ui.episodes.timeline import source_rows, strategy_box
from amem_desktop.ui.language import tr
from amem_desktop.ui.setup.controls import Switch
from amem_desktop.ui.widgets.basics import STRETCH, Item, button, column, frame, label, refill, row
from amem_desktop.ui.widgets.task_line import TaskLine

_WARNS = tr("Warn of failed episodes")


class AdvicePane(QWidget):
    source_wanted = Signal(object)
    _found = Signal(object)  # from a bridge thread

    def __init__(self, bridge: Bridge, task_line: TaskLine) -> None:
        super().__init__()
        self._bridge, self._task_line = bridge, task_line
        self._goal = QLineEdit(placeholderText=tr("What is the agent trying to do? (optional)"))
        self._goal.setAccessibleName(tr("Task"))
        self.state = QPlainTextEdit(
            placeholderText=tr("What does it see now?"), tabChangesFocus=True
        )
        self.state.setAccessibleName(tr("State"))
        self.state.setFixedHeight(110)
        self._warns = Switch(_WARNS)
        self._result = column()
        verbs = button(tr("Advise"), self._advise, icon="lightbulb")
        controls = row(self._warns, label(_WARNS), STRETCH, verbs)
        page = self._goal, self.state, controls, 4, self._result, STRETCH
        self.setLayout(column(*page, margins=(0, 0, 20, 20)))
        self._found.connect(self._show)

    def _advise(self) -> None:
        state, goal = typed_text(self.state), typed_text(self._goal)
        wanted = EpisodeQuery(state, goal, with_failures=self._warns.isChecked())
        self._task_line.start(partial(self._work, wanted))

    def _work(self, wanted: EpisodeQuery, engine: EngineApi, task: Task) -> str:
        """Show the recalled steps first, since they need no language model."""
        self._found.emit(Advice("", tuple(engine.episodes.recall(wanted, task))))
        self._found.emit(engine.episodes.advise(wanted, self._bridge.choice, task))
        return ""

    def _show(self, advice: Advice) -> None:
        rows = source_rows(advice.sources, self.source_wanted.emit)
        recalled = label(tr("RECALLED"), "section"), frame("card", column(*rows, gap=0, margins=8))
        written: list[Item] = [strategy_box(advice.strategy), 4] if advice.strategy else []
        refill(self._result, *written, *(recalled if rows else ()))
