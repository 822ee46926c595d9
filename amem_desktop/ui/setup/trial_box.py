"""Trying the chosen model on one turn."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QProgressBar

from amem_desktop.engine.model_records import OfferedModel
from amem_desktop.errors import AmemError
from amem_desktop.jobs.task import Progress, Task
from amem_desktop.notes.refining.records import Trial
from amem_desktop.text.prose import plain_line
from amem_desktop.text.strings import one_line
from amem_desktop.text.times import readable_duration
from amem_desktop.ui.bridge import Bridge
from amem_desktop.ui.language import counted, local, tr
from amem_desktop.ui.setup.controls import Glyph
from amem_desktop.ui.tasks import unless_cancelled, watched_task
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    Item,
    button,
    column,
    label,
    refill,
    row,
    scrolled,
)
from amem_desktop.ui.widgets.chips import Flow
from amem_desktop.ui.wording import joined

_NOTES_FOR_SCALE = 1000


class TrialBox(QFrame):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self.setObjectName("inset")
        self._bridge = bridge
        self._model: OfferedModel | None = None
        self._task: Task | None = None
        self._trials: dict[str, Trial] = {}  # kept, so that models can be compared
        self._body = column(margins=16)
        self._projection = column(gap=2)
        self.setLayout(column(scrolled(self._body), self._projection, gap=0))
        self._show_resting()

    def set_model(self, model: OfferedModel | None) -> None:
        if model != self._model:
            self._model = model
            self.stop()

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None
        self._show_resting()

    def _start(self) -> None:
        assert self._model
        choice = replace(self._bridge.choice, model=self._model.name)
        task = watched_task(self._bridge, self._show_progress)
        self._task = task
        self._show_progress(Progress(tr("Waiting for the model")))
        self._bridge.call(
            lambda engine: engine.models.try_out(choice, task),
            unless_cancelled(task, self._done),
            unless_cancelled(task, self._failed),
        )

    def _done(self, trial: Trial) -> None:
        self._trials[trial.model] = trial
        self.stop()

    def _failed(self, error: AmemError) -> None:
        self._task = None
        self._centre(_centred(local(error), "error"), _middle(button(tr("Try again"), self._start)))

    def _show_progress(self, progress: Progress) -> None:
        bar = QProgressBar(textVisible=False, maximum=0)
        bar.setFixedWidth(160)
        stop = button(tr("Stop the trial"), self.stop, "link")
        self._centre(
            _centred(f"{local(progress.stage)}…", "secondary"), _middle(bar), _middle(stop)
        )

    def _show_resting(self) -> None:
        if self._model is None:
            self._centre(_centred(tr("Choose a model to see what it writes."), "secondary"))
        elif trial := self._trials.get(self._model.name):
            self._show_trial(trial)
        else:
            caveat = (
                tr("That turn leaves this computer.")
                if self._model.remote
                else tr("No note is changed.")
            )
            self._centre(
                _middle(Glyph("sparkle", "model", 24)),
                _centred(
                    tr("See what it writes about one turn, and how fast.\n{}", caveat), "secondary"
                ),
                4,
                _middle(button(tr("Try this model"), self._start)),
            )

    def _show_trial(self, trial: Trial) -> None:
        source = tr("from the sample") if trial.from_sample else tr("from this vault")
        written = trial.description
        terms = [
            label(one_line(term, 32), role)
            for role, some in (("keyword", written.keywords), ("tag", written.tags))
            for term in some
        ]
        refill(
            self._body,
            label(joined(one_line(trial.speaker, 30) or tr("A note"), source), "strong"),
            label(plain_line(trial.text, 240), "secondary", wrap=True),
            4,
            label(tr("{} wrote", trial.model), "model", wrap=True),
            label(written.context, wrap=True),
            Flow(terms),
            STRETCH,
        )
        footer = label(_projection(trial), "projection", wrap=True)
        refill(self._projection, footer)

    def _centre(self, *items: Item) -> None:
        refill(self._body, STRETCH, *items, STRETCH)
        refill(self._projection)


def _projection(trial: Trial) -> str:
    count, each = trial.drafts_left or _NOTES_FOR_SCALE, trial.seconds_a_note
    what = tr("your {}", counted(count, "draft")) if trial.drafts_left else counted(count, "note")
    speed = tr("Roughly {} s", f"{each:.0f}") if each >= 1 else tr("Under a second")
    return tr("{} a note: {} for {}.", speed, local(readable_duration(each * count)), what)


def _centred(text: str, role: str) -> QLabel:
    line = label(text, role, wrap=True)
    line.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return line


def _middle(item: Item) -> Item:
    return row(STRETCH, item, STRETCH)
