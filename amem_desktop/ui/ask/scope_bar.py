"""What the next question is asked of: a chosen part of the vault, and the window's filter."""

import math
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from amem_desktop.ask.records import Scope
from amem_desktop.text.strings import one_line
from amem_desktop.ui import wording
from amem_desktop.ui.language import counted, tr
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    ElidedLabel,
    Item,
    button,
    closable_chip,
    label,
    refill,
    row,
)


class ScopeBar(QWidget):
    def __init__(self, state: State, summarise: Callable[[], object]) -> None:
        super().__init__()
        self._state, self._summarise = state, summarise
        self._chosen = Scope()
        self._line = row(gap=6, margins=(30, 0, 24, 0))
        self.setLayout(self._line)
        state.filter_changed.connect(self._show)
        state.lens_changed.connect(self._show)
        self._show()

    @property
    def scope(self) -> Scope:
        """A filter of days alone stays a period, so a pinned question takes in what comes later."""
        lens, shown, scope = self._state.lens, self._state.filtered_notes, self._chosen
        if not lens.hides_notes:
            return scope
        if lens.span and not (lens.terms or lens.at or scope.period):
            narrowed = replace(scope, period=_as_period(*lens.span))
        else:
            kept = set(shown or ()).intersection(scope.note_ids or shown or ())
            narrowed = replace(scope, note_ids=tuple(sorted(kept)))
        if narrowed == scope:
            return scope
        return replace(narrowed, name=wording.joined(scope.name, self._filter_name()))

    def choose(self, scope: Scope) -> None:
        self._chosen = scope
        self._show()

    def _filter_name(self) -> str:
        lens = self._state.lens
        names = [one_line(name, 32) for _, name in lens.terms]
        names += [wording.span(*lens.span)] if lens.span else []
        return ", ".join(names) or counted(len(self._state.filtered_notes or ()), "note")

    def _show(self) -> None:
        items: list[Item] = [label(tr("Asking"), "secondary")]
        if not self._chosen.is_everything:
            chip = closable_chip(one_line(self._chosen.name, 48), lambda: self.choose(Scope()))
            chip.setToolTip(tr("Ask everything instead"))
            items.append(chip)
        if self._state.lens.hides_notes:
            items.append(ElidedLabel(tr("within the filter: {}", self._filter_name()), "secondary"))
        elif self._chosen.is_everything:
            items = [label(tr("Asking everything"), "secondary")]
        refill(self._line, *items, STRETCH, button(tr("Summarise"), self._summarise, "link"))


def _as_period(start: float, stop: float) -> str:
    first, last = (f"{wording.date_at(each).date()}" for each in (start, stop))
    if start == -math.inf:
        return tr("until {}", last)
    return tr("since {}", first) if stop == math.inf else f"{first}..{last}"
