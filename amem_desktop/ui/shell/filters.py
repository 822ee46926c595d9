"""Choosing filters, and the bar of chips that shows and clears them."""

import math
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

import numpy as np
from PySide6.QtWidgets import QFrame, QMenu

from amem_desktop.ask.records import SUMMARISE, Scope
from amem_desktop.maps.records import FacetKind, Graph
from amem_desktop.text.strings import one_line
from amem_desktop.text.wall_clock import DAY
from amem_desktop.ui import wording
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.lens import Lens
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import add_choice, button, closable_chip, label, row
from amem_desktop.ui.widgets.chips import Flow

_NAMES_OFFERED = 20
_YEARS_OFFERED = 12
PREFIXES = {FacetKind.TAG: "#", FacetKind.SPEAKER: "@"}  # which find the rest in the palette


def offer_filters(state: State, find: Callable[[str], object], menu: QMenu) -> None:
    if state.scene is None:
        return
    graph, lens = state.scene.whole, state.lens
    for kind, facet in graph.facets.items():
        names = menu.addMenu(local(kind.title()))
        names.setEnabled(bool(facet.names))
        counts = np.bincount(facet.codes).tolist()
        for name, count in zip(facet.names[:_NAMES_OFFERED], counts, strict=False):
            toggle = partial(state.set_lens, lens.toggled((kind, name)))
            text = f"{wording.menu_text(name)}\t{count:,}"
            add_choice(names, text, (kind, name) in lens.terms, toggle)
        if len(facet.names) > _NAMES_OFFERED:
            names.addSeparator()
            names.addAction(
                tr("Find among all {}…", f"{len(facet.names):,}"),
                partial(find, PREFIXES.get(kind, "#")),
            )
    dates = menu.addMenu(tr("Date"))
    for name, span in _spans(graph).items():
        chosen = replace(lens, span=None if span == lens.span else span)
        add_choice(dates, name, span == lens.span, partial(state.set_lens, chosen))
    dates.addSeparator()
    dates.addAction(tr("Drag on the timeline for any other")).setEnabled(False)


def _spans(graph: Graph) -> dict[str, tuple[float, float]]:
    dated = graph.wall_clock[np.isfinite(graph.epoch)]
    today = datetime.now().replace(tzinfo=UTC).timestamp() // DAY * DAY
    spans = {tr("Last {} days", days): (today - days * DAY, math.inf) for days in (7, 30, 90)}
    years = np.unique(dated.astype("datetime64[s]").astype("datetime64[Y]"))
    for year in years[::-1][:_YEARS_OFFERED]:
        start, stop = np.array([year, year + 1], "datetime64[s]").astype(float).tolist()
        spans[str(year)] = start, stop - 1
    return spans


class FilterBar(QFrame):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.setObjectName("filterBar")
        self._state = state
        self._chips, self._count = Flow(), label(role="secondary")
        clear = button(tr("Clear all"), lambda: state.set_lens(state.lens.cleared()), "link")
        summarise = button(
            tr("Summarise"), lambda: state.scope_chosen.emit(Scope(), SUMMARISE), "link"
        )
        self.setLayout(
            layout := row(self._chips, self._count, summarise, clear, margins=(12, 6, 12, 6))
        )
        layout.setStretch(0, 1)
        state.lens_changed.connect(self._show_chips)
        state.scene_changed.connect(self._show_count)
        self.hide()

    def _show_chips(self) -> None:
        state = self._state
        ways_out = _without_each(state.lens)
        self._chips.set_items(
            closable_chip(name, partial(state.set_lens, lens)) for name, lens in ways_out.items()
        )
        self.setVisible(bool(ways_out))

    def _show_count(self) -> None:
        if (scene := self._state.scene) is not None:
            self._count.setText(
                tr("{} of {} notes", f"{len(scene):,}", f"{len(scene.whole.ids):,}")
            )


def _without_each(lens: Lens) -> dict[str, Lens]:
    """Each filter's name, and the lens without it."""
    ways = {
        f"{local(kind.title())}: {one_line(name, 32)}": lens.toggled((kind, name))
        for kind, name in lens.terms
    }
    if lens.span:
        ways[wording.span(*lens.span)] = replace(lens, span=None)
    if lens.at:
        ways[tr("The vault on {}", wording.instant(lens.at.time))] = replace(lens, at=None)
    if lens.hidden_links:
        ways[tr("Links hidden: {}", ", ".join(map(local, sorted(lens.hidden_links))))] = replace(
            lens, hidden_links=frozenset()
        )
    return ways
