"""The time slider. It goes by when things were said, or by when the vault changed."""

import math
from dataclasses import replace
from datetime import date
from functools import partial

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from amem_desktop.arrays import Floats
from amem_desktop.maps.records import Graph
from amem_desktop.search.exact.syntax import Operator
from amem_desktop.text.date_ranges import DateReader
from amem_desktop.text.wall_clock import DAY
from amem_desktop.ui import theme, wording
from amem_desktop.ui.dialogs.dialog import typed_text
from amem_desktop.ui.explorer.calendar import bar_edges, ticks_between
from amem_desktop.ui.explorer.histogram import Bars, Histogram
from amem_desktop.ui.language import counted, tr
from amem_desktop.ui.lens import Moment
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import add_choice, button, menu_button, row, set_button_text
from amem_desktop.vault.timeline import Timeline

_REPLAY_STEPS = 120
_STEP_MILLISECONDS = 90
_SHORTEST_VIEW = 7 * DAY


class ReplayBar(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._wants_changes = False
        self._whole: Graph | None = None
        self._dates: Floats = np.empty(0)  # ascending
        self._changes = Timeline(np.empty(0, np.int64), np.empty(0))
        self._playhead = 0.0
        self._zoomed: tuple[float, float] | None = None
        self._edges: Floats = np.empty(0)  # of the bars
        self._span_before_click: tuple[float, float] | None = None
        self._timer = QTimer(self, interval=_STEP_MILLISECONDS)
        self._timer.timeout.connect(self._advance)
        self.histogram = Histogram()
        self._play = button(tr("Replay"), self.toggle_replay, "icon", "play")
        self._mode = menu_button(tr("By date"), self._offer_modes)
        self.box = QLineEdit(placeholderText=tr("Type dates"))
        self.box.setAccessibleName(tr("Dates to show"))
        self.box.setFixedWidth(112)
        self.box.setToolTip(tr("Such as 14 March 2025, last 7 days, or May to July"))
        self.box.returnPressed.connect(self._on_typed)
        self._whole_time = button(
            tr("Show all dates"), partial(self._zoom_to, None), "icon", "corners-out"
        )
        self._list = button(
            tr("List what was discussed"), self._list_chosen, "icon", "list-bullets"
        )
        self.setLayout(
            row(
                self._play,
                self.histogram,
                self._whole_time,
                self.box,
                self._list,
                self._mode,
                gap=4,
            )
        )
        self.histogram.opened.connect(self._list_bar)
        self.histogram.entered.connect(self._list_chosen)
        self.histogram.zoomed.connect(self._zoom)
        self.histogram.shifted.connect(self._shift)
        self.histogram.resized.connect(self._draw)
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
        start = 0 if self._by_change else self._share(self._dates[0] + 1)
        self._playhead = chosen[1] if chosen and chosen[0] == 0 and chosen[1] < 1 else start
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

    @property
    def _view(self) -> tuple[float, float]:
        return self._zoomed or (self._dates[0] // DAY * DAY, (self._dates[-1] // DAY + 1) * DAY)

    def _zoom_to(self, view: tuple[float, float] | None) -> None:
        self._zoomed = None
        if view and not self._by_change:
            first, last = self._view
            length = max(view[1] - view[0], _SHORTEST_VIEW)
            start = min(max((view[0] + view[1] - length) / 2, first), last - length)
            self._zoomed = (start, start + length) if length < last - first else None
        self._draw()

    def _zoom(self, factor: float, around: float) -> None:
        if not self._by_change:
            length, fixed = (
                max(float(np.ptp(self._view)) / factor, _SHORTEST_VIEW),
                self._date(around),
            )
            self._zoom_to((fixed - around * length, fixed + (1 - around) * length))

    def _shift(self, share: float) -> None:
        if self._zoomed:
            first, last = self._zoomed
            self._zoom_to((first + share * (last - first), last + share * (last - first)))

    def _on_typed(self) -> None:
        typed, last = typed_text(self.box), wording.date_at(self._dates[-1]).date()
        if days := DateReader(date.today(), min(last, date.today())).whole(typed):
            start, stop = days.seconds
            span = (
                -math.inf if days.first == date.min else start,
                math.inf if days.last == date.max else stop - 1,
            )
            self._state.set_lens(replace(self._state.lens, span=span))
            self._zoom_to((1.5 * start - 0.5 * stop, 1.5 * stop - 0.5 * start))
            self.box.clear()
            self.histogram.setFocus()
        else:
            self._state.message.emit(
                tr("Write dates like 14 March 2025, 2025-03, last 7 days or May to July.")
            )

    def _list_bar(self, share: float) -> None:
        if not self._by_change:
            self._state.set_lens(replace(self._state.lens, span=self._span_before_click))
            bar = int(np.searchsorted(self._edges[1:-1], self._date(share), "right"))
            self._list_between(self._edges[bar], self._edges[bar + 1] - 1)

    def _list_chosen(self) -> None:
        if not self._by_change:
            start, stop = self._state.lens.span or (self._view[0], self._view[1] - 1)
            start = min(self._dates[0], stop) if math.isinf(start) else start
            self._list_between(start, max(self._dates[-1], start) if math.isinf(stop) else stop)

    def _list_between(self, start: float, stop: float) -> None:
        days = dict.fromkeys(str(wording.date_at(each).date()) for each in (start, stop))
        self._state.search_wanted.emit(f"{Operator.ON}:{'..'.join(days)} ")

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
        set_button_text(self._mode, tr("By change") if self._by_change else tr("By date"))
        if self._by_change:
            oldest = [(0.0, wording.moment(time)) for time in self._changes.times[:1].tolist()]
            self.histogram.show_values(None, [*oldest, (1.0, tr("Now"))])
        else:
            first, last = self._view
            self._edges = edges = bar_edges(first, last, self.histogram.most_bars)
            counts = np.diff(np.searchsorted(self._dates, edges))

            def name(bar: int) -> str:
                days = wording.span(edges[bar], edges[bar + 1] - 1)
                return tr(
                    "{}: {}. Double-click to list them.", days, counted(int(counts[bar]), "note")
                )

            ticks = [(self._share(at), text) for at, text in ticks_between(first, last)]
            self.histogram.show_values(Bars((edges - first) / (last - first), counts, name), ticks)
        self._whole_time.setVisible(bool(self._zoomed) and not self._by_change)
        self.box.setVisible(not self._by_change)
        self._list.setVisible(not self._by_change)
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
        self._span_before_click = self._state.lens.span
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
            span = (-math.inf, self._date(share)) if share < 1 or self._zoomed else None
            if share >= 1:
                self._set_playing(False)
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
        set_button_text(self._play, tr("Pause the replay") if self.is_playing else tr("Replay"))

    def _offer_modes(self, menu: QMenu) -> None:
        def choose(by_change: bool) -> None:
            self._wants_changes = by_change
            self._state.set_lens(replace(self._state.lens, span=None, at=None))
            self._load()

        for by_change, text in (
            (False, tr("By date: as it was said")),
            (True, tr("By change: as the vault grew")),
        ):
            add_choice(menu, text, by_change == self._by_change, partial(choose, by_change))

    def _share(self, epoch: float) -> float:
        return float(np.interp(epoch, self._view, [0, 1]))

    def _date(self, share: float) -> float:
        return float(np.interp(share, [0, 1], self._view))
