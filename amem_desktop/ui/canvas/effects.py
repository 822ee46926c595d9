"""What the model is doing, shown on the canvas as it happens. Only real events are animated."""

import time

import numpy as np
from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPen

from amem_desktop.arrays import Floats, Ints, positions_in
from amem_desktop.notes.events import Considering, RefiningProgress
from amem_desktop.ui.canvas.frame import Frame
from amem_desktop.ui.canvas.points import draw_ring
from amem_desktop.ui.canvas.scene import Scene
from amem_desktop.ui.theme import translucent
from amem_desktop.vault.changes import ChangeKind
from amem_desktop.vault.events import Changed, Event

_ARRIVAL_SECONDS = 0.5
_VERDICT_SECONDS = 2.5
_PULSE_SECONDS = 1.8
_MOST_FADED_IN = 300  # a bulk import just appears


class Effects(QObject):
    frame_needed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.working_on: int | None = None
        self.considering: Considering | None = None
        self.pulses: dict[int, float] = {}  # note id to when it evolved
        self._verdicts: list[tuple[Considering, float]] = []
        self._arrived: tuple[Ints, float] | None = None
        self._timer = QTimer(self, interval=33)
        self._timer.timeout.connect(self._tick)

    def on_event(self, event: Event) -> None:
        if isinstance(event, RefiningProgress):
            self.working_on = event.status.note_id
        elif isinstance(event, Considering):
            if self.considering:
                self._verdicts.append((self.considering, time.monotonic()))
            self.considering = event if event.candidate_ids else None
        elif isinstance(event, Changed) and event.change.cause.kind is ChangeKind.EVOLVE:
            self.pulses[event.change.cause.note_id or 0] = time.monotonic()
        else:
            return
        self._timer.start()

    def on_scene(self, old: Scene | None, new: Scene) -> None:
        arrived = new.ids[positions_in(old.ids, new.ids) < 0] if old is not None else new.ids[:0]
        if 0 < len(arrived) <= _MOST_FADED_IN:
            self._arrived = arrived, time.monotonic()
            self._timer.start()

    def opacity(self, scene: Scene) -> Floats | None:
        if self._arrived is None:
            return None
        opacity = np.ones(len(scene))
        opacity[scene.positions(self._arrived[0].tolist())] = _share(
            self._arrived[1], _ARRIVAL_SECONDS
        )
        return opacity

    def draw(self, painter: QPainter, frame: Frame) -> None:
        amber, scene = frame.colors.model, frame.scene
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.considering:
            _draw_candidates(painter, frame, self.considering, 1.0, decided=False)
        for considered, since in self._verdicts:
            _draw_candidates(
                painter, frame, considered, 1 - _share(since, _VERDICT_SECONDS), decided=True
            )
        for position in scene.positions([self.working_on or 0]).tolist():
            draw_ring(painter, frame, position, translucent(amber, 0.9), 4)
        for note_id, since in self.pulses.items():
            share = _share(since, _PULSE_SECONDS)
            for position in scene.positions([note_id]).tolist():
                draw_ring(
                    painter, frame, position, translucent(amber, 1 - share), 2 + 34 * share**0.5
                )

    def _tick(self) -> None:
        self.pulses = {i: t for i, t in self.pulses.items() if _share(t, _PULSE_SECONDS) < 1}
        self._verdicts = [each for each in self._verdicts if _share(each[1], _VERDICT_SECONDS) < 1]
        if self._arrived and _share(self._arrived[1], _ARRIVAL_SECONDS) == 1:
            self._arrived = None
        if not (self.pulses or self._verdicts or self._arrived):
            self._timer.stop()
        self.frame_needed.emit()


def _draw_candidates(
    painter: QPainter, frame: Frame, considered: Considering, opacity: float, *, decided: bool
) -> None:
    """Dotted while the model decides. Then those it accepted are solid and the rest fade."""
    scene = frame.scene
    for position in scene.positions([considered.note_id]).tolist():
        edges = scene.edges_of(np.array([position])) if decided else np.empty(0, np.int64)
        accepted = set(scene.graph.edges[edges[scene.stated[edges]]].ravel().tolist())
        for other in scene.positions(considered.candidate_ids).tolist():
            is_solid = other in accepted
            color = translucent(frame.colors.model, opacity**0.5 if is_solid else opacity**3)
            style = Qt.PenStyle.SolidLine if is_solid else Qt.PenStyle.DotLine
            painter.setPen(QPen(color, 2.5 if is_solid else 1.5, style))
            painter.drawLine(frame.point(position), frame.point(other))


def _share(since: float, seconds: float) -> float:
    return min((time.monotonic() - since) / seconds, 1.0)
