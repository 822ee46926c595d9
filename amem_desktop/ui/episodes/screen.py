"""The Episodes screen: what an agent did, what it was advised, and whether that helped."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QStackedWidget, QWidget

from amem_desktop.episodes.records import (
    Episode,
    EpisodeBrief,
    EpisodeImport,
    Experience,
    Outcome,
    Playing,
)
from amem_desktop.jobs.task import Task
from amem_desktop.service.api import EngineApi
from amem_desktop.ui.dialogs.files import ask_for_path
from amem_desktop.ui.episodes.advice import AdvicePane
from amem_desktop.ui.episodes.chart import Modes
from amem_desktop.ui.episodes.dialogs import Run, RunDialog
from amem_desktop.ui.episodes.listing import TRAINING, EpisodeList
from amem_desktop.ui.episodes.timeline import StepList
from amem_desktop.ui.episodes.training import TrainingPane
from amem_desktop.ui.language import counted, local, tr, translatable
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
    row,
    set_button_text,
)
from amem_desktop.ui.widgets.notices import EmptyState
from amem_desktop.ui.widgets.task_line import TaskLine
from amem_desktop.ui.wording import joined
from amem_desktop.vault.changes import ChangeKind
from amem_desktop.vault.events import Changed, Event

_TABS = tr("Steps"), tr("Advice"), tr("Modes"), tr("Training")
_FILTERS = tr("Agent logs (*.jsonl *.json *.zip);;All files (*)")
_NOTHING = tr(
    "Import trajectories, or Claude Code, Codex or OpenAI-style logs. What succeeded "
    "becomes advice for the step that an agent is at."
)
_TALLIES = translatable("{} succeeded"), translatable("{} failed"), translatable("{} unmarked")


class EpisodesScreen(QWidget):
    def __init__(self, state: State, actions: Actions) -> None:
        super().__init__()
        self._state, self._bridge = state, state.bridge
        self._briefs: list[EpisodeBrief] | None = None
        self._is_playing = False
        self.task_line = task_line = TaskLine(state.bridge, actions, tr("Stopped."))
        self.list, self.timeline = EpisodeList(), StepList()
        self.advice, self.modes = AdvicePane(state.bridge, task_line), Modes()
        self.training = TrainingPane(state.bridge, task_line)
        self._figures = ElidedLabel(role="secondary")
        self._run = button(tr("Run…"), self._run_or_stop, "primary")
        self._import = button(tr("Import episodes…"), self.choose_files)
        self._tabs = Segments(_TABS, 0)
        self._empty = EmptyState(
            tr("No episodes yet"), _NOTHING, button(tr("Choose a log…"), self.choose_files)
        )
        self._pages = QStackedWidget()
        steps = frame("", row(self.list, self.timeline, gap=16))
        for page in (steps, self.advice, self.modes, self.training, self._empty):
            self._pages.addWidget(page)
        titles = column(label(tr("Episodes"), "title"), self._figures, gap=2)
        head = column(
            row(titles, STRETCH, self._import, self._run),
            task_line,
            row(self._tabs, STRETCH),
            gap=10,
            margins=(0, 0, 20, 0),
        )
        page_layout = column(head, self._pages, gap=12, margins=(28, 16, 4, 0))
        page_layout.setStretch(1, 1)
        self.setLayout(page_layout)
        self.setFocusProxy(self.list.table)

        self._tabs.group.idClicked.connect(self._show_tab)
        task_line.busy_changed.connect(self._on_busy)
        self.list.chosen.connect(self._load_chosen)
        self.list.table.clicked.connect(self._stop_following)
        self.timeline.marked.connect(self._mark)
        self.timeline.removed.connect(self._remove)
        self.timeline.source_wanted.connect(self._go_to_source)
        self.advice.source_wanted.connect(self._go_to_source)
        self.training.steps_wanted.connect(self._show_training_steps)
        state.bridge.event_received.connect(self._on_event)

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def choose_files(self) -> None:
        mode = QFileDialog.FileMode.ExistingFiles
        ask_for_path(
            self.window(), tr("Import episodes"), mode, self.import_files, filters=_FILTERS
        )

    def import_files(self, paths: list[str]) -> None:
        self._state.screen_wanted.emit("Episodes")
        self.task_line.start(partial(_import, paths))

    def _run_or_stop(self) -> None:
        if self.task_line.task:
            self.task_line.task.cancel()
        else:
            RunDialog(self.window(), self._start).open()

    def _start(self, run: Run) -> None:
        self._show_tab(0)
        self.task_line.start(partial(run.perform, self._bridge.choice))

    def _on_busy(self, is_busy: bool) -> None:
        set_button_text(self._run, tr("Stop") if is_busy else tr("Run…"))
        self._import.setEnabled(not is_busy)

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Playing):
            self._show_playing(event.episode)
        elif isinstance(event, Changed) and self.isVisible():
            cause = event.change.cause
            if cause.kind in (ChangeKind.EPISODES, ChangeKind.IMPORT) or cause.reverts:
                self._load()

    def _show_playing(self, episode: Episode | None) -> None:
        """Each game is followed from its start, until the user looks at another episode."""
        if episode and (self._is_playing or not episode.steps):
            self._is_playing = True
            self.list.table.clearSelection()
            self.timeline.show_episode(episode)
            self._show_tab(self._tabs.group.checkedId())
        elif episode is None and self._is_playing:
            self._is_playing, self._briefs = False, None
            self.list.show_briefs([])
            self._load()

    def _stop_following(self) -> None:
        self._is_playing = False
        self._load_chosen()

    def _load(self) -> None:
        self._bridge.call(lambda e: e.episodes.briefs(), self._show_briefs, key="episodes")

    def _show_briefs(self, briefs: list[EpisodeBrief]) -> None:
        if briefs == self._briefs:
            return
        self._briefs, outcomes = briefs, [each.outcome for each in briefs]
        parts = (
            tr(name, f"{outcomes.count(o):,}")
            for o, name in zip(Outcome, _TALLIES, strict=True)
            if o in outcomes
        )
        self._figures.setText(joined(counted(len(briefs), "episode"), *parts))
        self.list.show_briefs(briefs)
        if self._is_playing:
            self.list.table.clearSelection()
        self._show_tab(self._tabs.group.checkedId())

    def _show_tab(self, index: int) -> None:
        self._tabs.group.button(index).setChecked(True)
        has_any = bool(self._briefs) or self._is_playing
        self._tabs.setVisible(has_any)
        self._pages.setCurrentIndex(index if has_any else self._pages.indexOf(self._empty))
        if isinstance(page := self._pages.currentWidget(), Modes | TrainingPane):
            page.show_briefs(self._briefs or [])

    def _load_chosen(self) -> None:
        numbers = self.list.numbers[:1]
        self._bridge.call(
            lambda e: e.episodes.get(numbers[0]) if numbers else None,
            self._show_chosen,
            lambda _: None,  # it has just been removed, and the list follows
            key="episode",
        )

    def _show_chosen(self, episode: Episode | None) -> None:
        if not self._is_playing:
            self.timeline.show_episode(episode)

    def _mark(self, outcome: Outcome) -> None:
        numbers = self.list.numbers
        self._bridge.call(lambda e: e.episodes.mark(numbers, outcome))

    def _remove(self) -> None:
        numbers = self.list.numbers
        self._bridge.call(lambda e: e.episodes.remove(numbers))

    def _go_to_source(self, source: Experience) -> None:
        if self.list.go_to(source.episode_id, source.number):
            self._stop_following()
            self._show_tab(0)
        else:
            self._state.message.emit(tr("That episode is no longer in the vault."))

    def _show_training_steps(self) -> None:
        self.list.show_kind(TRAINING)
        self._show_tab(0)


def _import(paths: list[str], engine: EngineApi, task: Task) -> str:
    receipt = engine.episodes.import_files(paths, EpisodeImport(), task)
    skips = receipt.skipped
    skipped = (
        tr(" Skipped {}, such as {}: {}.", f"{len(skips):,}", skips[0].where, local(skips[0].why))
        if skips
        else ""
    )
    unmarked = tr(" Mark how they ended, and the successes will be recalled.") * bool(
        receipt.unmarked
    )
    return f"{local(receipt.sentence)}{unmarked}{skipped}"
