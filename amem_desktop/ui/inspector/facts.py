"""A fact as a row: its sentence and date, struck through once it no longer holds."""

from functools import partial

from PySide6.QtWidgets import QWidget

from amem_desktop.notes.facts.records import Fact
from amem_desktop.text.strings import one_line
from amem_desktop.ui import wording
from amem_desktop.ui.dialogs.one_line import correct_fact
from amem_desktop.ui.language import tr
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    ClickableRow,
    ElidedLabel,
    button,
    column,
    label,
    row,
)


def fact_row(state: State, fact: Fact, origin: str = "") -> QWidget:
    """A click opens the transcript at its source."""
    sentence = one_line(fact.text, 600)
    text = label(sentence, "" if fact.is_current else "secondary", wrap=True)
    font = text.font()
    font.setStrikeOut(not fact.is_current)
    text.setFont(font)

    def set_holds(holds: bool) -> None:
        state.bridge.call(lambda engine: engine.edits.set_fact_holds(fact.id, holds))

    below = row(ElidedLabel(wording.joined(_when_held(fact), origin), "secondary"), STRETCH, gap=0)
    if fact.is_current:
        correct = button(tr("Correct this fact"), None, "small", "pencil-simple")
        correct.clicked.connect(lambda: correct_fact(correct.window(), state, fact))
        below.addWidget(correct)
        below.addWidget(
            button(tr("No longer true"), partial(set_holds, False), "small", "prohibit")
        )
    else:
        below.addWidget(button(tr("Still true"), partial(set_holds, True), "link"))
    read = partial(state.passage_wanted.emit, fact.source.turn_id, fact.source.quote)
    widget = ClickableRow(sentence, column(text, below, gap=0, margins=(7, 6, 3, 2)), read)
    widget.setToolTip(wording.tooltip(f"“{one_line(fact.source.quote, 300)}”"))
    return widget


def _when_held(fact: Fact) -> str:
    if fact.is_current:
        return wording.day(fact.time)
    until = wording.day(fact.held_until)
    ending = tr("replaced {}", until) if fact.replaced_by else tr("retired {}", until)
    return wording.joined(wording.day(fact.time), ending.strip())
