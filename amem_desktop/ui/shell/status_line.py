"""The line below the screens: which model is used, what it is doing, and how long is left."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QProgressBar

from amem_desktop.jobs.progress import QueueState, QueueStatus
from amem_desktop.jobs.task import Progress, Task
from amem_desktop.notes.events import DraftingProgress, RefiningProgress
from amem_desktop.notes.refining.records import ModelStatus
from amem_desktop.text.strings import one_line
from amem_desktop.text.times import readable_duration
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.setup.controls import Glyph
from amem_desktop.ui.setup.model_watch import ModelWatch
from amem_desktop.ui.shell.actions import Actions
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    ClickableRow,
    ElidedLabel,
    button,
    label,
    row,
    set_button_text,
    set_progress,
)
from amem_desktop.ui.wording import joined, tooltip
from amem_desktop.vault.events import Event


class StatusLine(QFrame):
    def __init__(self, state: State, actions: Actions) -> None:
        super().__init__()
        self.setObjectName("statusLine")
        self.setFixedHeight(36)
        self._state, self._bridge = state, state.bridge
        self._drafting = self._refining = QueueStatus()
        self._tasks: dict[Task, Progress] = {}  # an export may begin during an import
        self._on_action: Callable[[], object] = lambda: None
        self.model = label(tr("Model"), "secondary")
        self._model_glyph = Glyph("circle-dashed", size=14)
        model = row(self._model_glyph, self.model, gap=6, margins=(8, 0, 8, 0))
        self.model_button = ClickableRow(tr("Model set-up"), model, actions.runner("model"))
        self.model_button.setFixedHeight(26)
        self._set_up = button(tr("Set up a model"), actions.runner("model"), "link")
        self.text = ElidedLabel()
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedWidth(120)
        self.action = button("", lambda: self._on_action(), "link")
        self.setLayout(
            row(
                self.model_button,
                self._bar,
                self.text,
                STRETCH,
                self._set_up,
                self.action,
                gap=16,
                margins=(12, 0, 12, 0),
            )
        )
        state.bridge.connected.connect(self._on_connected)
        state.bridge.event_received.connect(self._on_event)
        state.scene_changed.connect(self._refresh)
        ModelWatch(self, state.bridge).changed.connect(self._show_model)
        self._refresh()

    @property
    def has_task(self) -> bool:
        return bool(self._tasks)

    def begin_task(self, stage: str) -> Task:
        """A task whose progress shows here with Cancel, before the queues', until `end_task`."""
        task: Task = self._bridge.task(lambda progress: self._on_progress(task, progress))
        self._tasks[task] = Progress(stage)
        self._refresh()
        return task

    def end_task(self, task: Task) -> None:
        del self._tasks[task]
        self._refresh()

    def _on_progress(self, task: Task, progress: Progress) -> None:
        if task in self._tasks:
            self._tasks[task] = progress
            self._refresh()

    def _on_connected(self) -> None:
        self._bridge.call(lambda e: DraftingProgress(e.drafts.status()), self._on_event)
        self._bridge.call(lambda e: RefiningProgress(e.refinement.status()), self._on_event)

    def _on_event(self, event: Event) -> None:
        if isinstance(event, DraftingProgress):
            self._drafting = event.status
        elif isinstance(event, RefiningProgress):
            self._refining = event.status
        else:
            return
        self._refresh()

    def _show_model(self, model: ModelStatus) -> None:
        where = tr("Remote (text leaves this computer)") if model.remote else tr("Local")
        name = one_line(model.name or "", 40)
        self.model.setText(tr("No model") if model.problem else f"{where}: {name}")
        self._model_glyph.change(*(("cloud", "model") if model.remote else ("cpu",)))
        if model.problem:
            self._model_glyph.change("circle-dashed")
        self.model_button.setToolTip(
            tooltip(tr("{}\nClick to set up.", local(model.problem) or model.host))
        )

    def _refresh(self) -> None:
        drafting, refining, counts = self._drafting, self._refining, self._state.counts
        self._set_up.setVisible(bool(refining.reason) and not self._tasks)
        if self._tasks:
            task, progress = next(reversed(self._tasks.items()))
            self._show(
                local(progress.stage), (progress.done, progress.total), tr("Cancel"), task.cancel
            )
        elif drafting.state is QueueState.WAITING:
            self._show(
                tr("Keyword search works. Drafting notes is waiting. {}", local(drafting.reason))
            )
        elif refining.state is QueueState.WAITING:
            text = tr(
                "Search and the graph work. Writing notes is waiting. {}", local(refining.reason)
            )
            self._show(
                text,
                None,
                tr("Reconnect"),
                lambda: self._bridge.call(lambda e: e.refinement.retry_now()),
            )
        elif refining.state is QueueState.RUNNING:
            also = tr("{} left to embed", f"{drafting.left:,}") if drafting.left else ""
            text = joined(_progress_text(tr("Refined"), refining), also)
            self._show(text, _share(refining), tr("Pause"), lambda: self._set_paused(True))
        elif drafting.state is QueueState.RUNNING and not drafting.done:
            self._show(tr("Loading the embedding model (its first use downloads it)…"), (0, 0))
        elif drafting.state is QueueState.RUNNING:
            self._show(_progress_text(tr("Embedded"), drafting), _share(drafting))
        elif refining.state is QueueState.PAUSED:
            paused = tr("Paused, with {} left to refine", f"{refining.left:,}")
            self._show(
                f"{paused}: {local(refining.reason)}" if refining.reason else paused,
                None,
                tr("Resume"),
                lambda: self._set_paused(False),
            )
        elif counts and counts.notes:
            failed = tr("{} failed", f"{counts.failed:,}") if counts.failed else ""
            text = joined(
                tr("Refined {} of {}", f"{counts.refined:,}", f"{counts.notes:,}"), failed
            )
            self._show(
                text,
                None,
                tr("Refine everything") if counts.refined < counts.notes else "",
                self._state.refine_all,
            )
        else:
            self._show("")

    def _show(
        self,
        text: str,
        share: tuple[int, int] | None = None,
        action: str = "",
        on_action: Callable[[], object] = lambda: None,
    ) -> None:
        self.text.setText(text)
        self.text.setToolTip(tooltip(text))
        self._bar.setVisible(share is not None)
        set_progress(self._bar, *(share or (0, 1)))
        self.action.setVisible(bool(action))
        set_button_text(self.action, action)
        self._on_action = on_action

    def _set_paused(self, paused: bool) -> None:
        self._bridge.call(lambda engine: engine.refinement.set_paused(paused))


def _share(status: QueueStatus) -> tuple[int, int]:
    return status.done, status.done + status.left


def _progress_text(verb: str, status: QueueStatus) -> str:
    text = tr("{} {} of {}", verb, f"{status.done:,}", f"{status.done + status.left:,}")
    return (
        tr("{}, {} left", text, local(readable_duration(status.seconds_left)))
        if status.seconds_left
        else text
    )
