"""The time slider. It goes by when things were said, or by when the vault changed."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from amem_desktop.arrays import Floats
from amem_desktop.maps.records import Graph
from amem_desktop.ui import theme, wording
from amem_desktop.ui.explorer.histogram import Histogram
from amem_desktop.ui.lens import Moment
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import add_choice, button, menu_button, row, set_button_text
from amem_desktop.vault.timeline import Timeline

_REPLAY_STEPS = 120
_STEP_MILLISECONDS = 90
_MOST_TICKS = 12


class ReplayBar(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._wants_changes = False
        self._whole: Graph | None = None
        self._dates: Floats = np.empty(0)  # ascending
        self._changes = Timeline(np.empty(0, np.int64), np.empty(0))
        self._playhead = 0.0
        self._timer = QTimer(self, interval=_STEP_MILLISECONDS)
        self._timer.timeout.connect(self._advance)
        self.histogram = Histogram()
        self._play = button("Replay", self.toggle_replay, "icon", "play")
        self._mode = menu_button("By date", self._offer_modes)
        self.setLayout(row(self._play, self.histogram, self._mode))
        self.histogram.pointed.connect(self._on_pointed)
        self.histogram.dragged.connect(self._on_dragged)
        state.scene_changed.connect(self._on_scene)
        state.lens_changed.connect(self._on_lens)

    @property
    def is_playing(self) -> bool:
        return self._timer.isActive()

    def toggle_replay(self) -> None:
        if self.is_playing:
            self._set_playing(False)
            return
        chosen = self._chosen()
        self._playhead = chosen[1] if chosen and chosen[0] == 0 and chosen[1] < 1 else 0
        self._go_to(self._playhead)
        self._set_playing(True)

    def showEvent(self, event: QShowEvent) -> None:
        self._on_scene()

    def hideEvent(self, event: QHideEvent) -> None:
        self._set_playing(False)

    @property
    def _by_change(self) -> bool:
        has_dates = len(self._dates) > 0 and self._dates[0] < self._dates[-1]
        return self._wants_changes or not has_dates

    def _on_scene(self) -> None:
        scene = self._state.scene
        if scene is not None and scene.whole is not self._whole and self.isVisible():
            self._whole = scene.whole
            self._dates = np.sort(scene.whole.wall_clock[np.isfinite(scene.whole.epoch)])
            self._load()

    def _load(self) -> None:
        if self._by_change:
            bridge, key = self._state.bridge, f"timeline{id(self)}"
            bridge.call(lambda engine: engine.history.timeline(), self._on_changes, key=key)
        else:
            self._draw()

    def _on_changes(self, changes: Timeline) -> None:
        self._changes = changes
        self._draw()

    def _draw(self) -> None:
        set_button_text(self._mode, "By change" if self._by_change else "By date")
        if self._by_change:
            first = [(0.0, wording.moment(time)) for time in self._changes.times[:1].tolist()]
            self.histogram.show_values(None, [*first, (1.0, "Now")])
        else:
            ticks = _calendar_ticks(self._dates[0], self._dates[-1])
            shares = (self._dates - self._dates[0]) / np.ptp(self._dates)
            self.histogram.show_values(shares, [(self._share(at), text) for at, text in ticks])
        self.histogram.show_chosen(self._chosen())

    def _on_lens(self) -> None:
        if (chosen := self._chosen()) is None:  # the chip was cleared
            self._set_playing(False)
        self.histogram.show_chosen(chosen)

    def _chosen(self) -> tuple[float, float] | None:
        lens, seqs = self._state.lens, self._changes.seqs
        if not self._by_change:
            return lens.span and (self._share(lens.span[0]), self._share(lens.span[1]))
        if lens.at is None:
            return None
        return 0, int(np.searchsorted(seqs, lens.at.seq)) / max(len(seqs) - 1, 1)

    def _on_pointed(self, share: float) -> None:
        self._set_playing(False)
        self._go_to(share)

    def _on_dragged(self, start: float, stop: float) -> None:
        if self._by_change:
            self._on_pointed(stop)
            return
        self._set_playing(False)
        span = self._date(min(start, stop)), self._date(max(start, stop))
        self._state.set_lens(replace(self._state.lens, span=span))

    def _advance(self) -> None:
        steps = 4 * len(self._changes.seqs) + 4 if self._by_change else _REPLAY_STEPS
        self._playhead += 1 / min(steps, _REPLAY_STEPS)
        self._go_to(self._playhead)

    def _go_to(self, share: float) -> None:
        """Show the graph as it had grown by this point. The far end is the present."""
        lens, changes = self._state.lens, self._changes
        if not self._by_change:
            span = (-math.inf, self._date(share)) if share < 1 else None
            self._state.set_lens(replace(lens, span=span))
            return
        index = round(share * (len(changes.seqs) - 1))
        is_past = 0 <= index < len(changes.seqs) - 1
        at = Moment(int(changes.seqs[index]), float(changes.times[index])) if is_past else None
        self._state.set_lens(replace(lens, at=at))
        if at is None:
            self._set_playing(False)

    def _set_playing(self, playing: bool) -> None:
        self._timer.start() if playing and self._chosen() else self._timer.stop()
        theme.set_icon(self._play, "pause" if self.is_playing else "play")
        set_button_text(self._play, "Pause the replay" if self.is_playing else "Replay")

    def _offer_modes(self, menu: QMenu) -> None:
        def choose(by_change: bool) -> None:
            self._wants_changes = by_change
            self._state.set_lens(replace(self._state.lens, span=None, at=None))
            self._load()

        for by_change, text in (
            (False, "By date: as it was said"),
            (True, "By change: as the vault grew"),
        ):
            add_choice(menu, text, by_change == self._by_change, partial(choose, by_change))

    def _share(self, epoch: float) -> float:
        return float(np.interp(epoch, self._dates[[0, -1]], [0, 1]))

    def _date(self, share: float) -> float:
        return float(np.interp(share, [0, 1], self._dates[[0, -1]]))


def _calendar_ticks(first: float, last: float) -> list[tuple[float, str]]:
    """Round dates within the range: years, months, days or hours."""
    start, stop = (np.datetime64(int(epoch), "s") for epoch in (first, last))
    for unit, pattern in (("Y", "%Y"), ("M", "%b"), ("D", "%d %b"), ("h", "%H:%M")):
        kind = f"datetime64[{unit}]"
        marks = np.arange(start.astype(kind) + 1, stop.astype(kind) + 1)
        if len(marks) >= 3:
            epochs = marks[:: -(-len(marks) // _MOST_TICKS)].astype("datetime64[s]").astype(float)
            ticks, year = [], None
            for epoch in epochs.tolist():
                date = wording.date_at(epoch)
                says_year = unit in "MD" and date.year != year
                ticks.append(
                    (epoch, f"{date:{pattern}} {date.year}" if says_year else f"{date:{pattern}}")
                )
                year = date.year
            return ticks
    return [(first, wording.day_at(first))]
