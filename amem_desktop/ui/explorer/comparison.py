"""Raw turns beside refined notes: does the model's description sort them better?"""

from collections.abc import Callable

from PySide6.QtWidgets import QLabel, QWidget

from amem_desktop.errors import AmemError
from amem_desktop.jobs.task import Progress, Task
from amem_desktop.maps.records import View
from amem_desktop.service.api import EngineApi
from amem_desktop.ui.canvas.scene import Scene
from amem_desktop.ui.explorer.pane import Pane
from amem_desktop.ui.language import counted, local, tr
from amem_desktop.ui.lens import ColorBy
from amem_desktop.ui.shell.actions import Actions
from amem_desktop.ui.state import State
from amem_desktop.ui.tasks import unless_cancelled, watched_task
from amem_desktop.ui.widgets.basics import STRETCH, button, column, frame, label, row

_ABOUT = tr(
    "The same {notes} on both sides, by their own words and with the model's. Cluster "
    "quality is the silhouette of their vectors: from −1 to 1, and higher when clusters "
    "stand apart."
)
_Side = tuple[Scene, float | None]


class ComparisonView(QWidget):
    def __init__(self, state: State, actions: Actions, on_close: Callable[[], object]) -> None:
        super().__init__()
        self._state = state
        self._task = Task()
        self.sides = [Pane(state, actions, has_topics=False) for _ in range(2)]
        self._figures: list[QLabel] = []
        for pane, name in zip(self.sides, (tr("Raw turns"), tr("Refined notes")), strict=True):
            self._figures.append(figure := label(role="secondary"))
            pane.overlay(frame("", column(label(name, "title"), figure, gap=0, margins=4)))
            pane.note_opened.connect(lambda _, pane=pane: pane.frame_selection())
        divider = frame("divider", row())
        divider.setFixedWidth(1)
        self._about = label(role="secondary", wrap=True)
        footer = row(self._about, STRETCH, button(tr("Back to the map"), on_close), margins=12)
        footer.setStretchFactor(self._about, 100)
        both = row(self.sides[0], divider, self.sides[1], gap=0)
        self.setLayout(layout := column(both, frame("strip", footer), gap=0))
        layout.setStretch(0, 1)

    def start(self, view: View) -> None:
        self._task = task = watched_task(self._state.bridge, self._show_progress)
        self._show_progress(Progress(tr("Comparing")))

        def compare(engine: EngineApi) -> list[_Side]:
            found = engine.maps.compare(view, task)
            sides = (found.raw, found.raw_quality), (found.refined, found.refined_quality)
            return [(Scene(graph, graph, ColorBy.TOPIC), quality) for graph, quality in sides]

        failed = unless_cancelled(task, self._show_failure)
        self._state.bridge.call(compare, self._show, failed, key="compare")

    def cancel(self) -> None:
        self._task.cancel()

    def _show_progress(self, progress: Progress) -> None:
        self._say(f"{local(progress.stage)}…")

    def _show_failure(self, error: AmemError) -> None:
        self._say("")
        self._about.setText(local(error))

    def _say(self, notice: str) -> None:
        for pane in self.sides:
            pane.say(notice)

    def _show(self, sides: list[_Side]) -> None:
        for pane, figure, (scene, quality) in zip(self.sides, self._figures, sides, strict=True):
            pane.canvas.follows_scene = True
            pane.show_scene(scene)
            figure.setText(
                tr("Too few to measure")
                if quality is None
                else tr("Cluster quality {}", f"{quality:.3f}")
            )
        notes = len(sides[0][0])
        self._about.setText(_ABOUT.format(notes=counted(notes, "refined note")) if notes else "")
        self._say("" if notes else tr("Refine some notes first."))
