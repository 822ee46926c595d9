"""Cards for the loop's steps, the review's findings and the strategy's versions."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from amem_desktop.text.strings import one_line
from amem_desktop.ui import wording
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    ClickableRow,
    ElidedLabel,
    Item,
    button,
    column,
    frame,
    label,
    markup_label,
    row,
)
from amem_desktop.ui.workspace.entries import entry_row
from amem_desktop.workspace.records import Finding, LoopStep, StrategyVersion, Tool


def step_card(state: State, step: LoopStep) -> QWidget:
    name = (
        tr("Self-test")
        if step.tool is Tool.TEST
        else local((step.tool or tr("No action")).capitalize())
    )
    tool = label(name, "tag" if step.note_id else "keyword")
    cost = label(
        wording.joined(tr("{} tokens", f"{step.tokens:,}"), f"{step.seconds:.0f} s"), "secondary"
    )
    feedback = one_line(step.feedback, 400)
    role = "secondary" if step.succeeded else "model"
    said = ElidedLabel(step.text) if step.text else ElidedLabel(feedback, role)
    said.setToolTip(wording.tooltip(step.text or feedback))
    lines = column(row(tool, said, STRETCH, cost), gap=4, margins=(10, 8, 12, 8))
    if step.text:
        lines.addLayout(row(label(feedback, role, wrap=True), margins=(2, 0, 0, 0)))
    if step.note_id is None:
        return frame("card", lines)
    card = ClickableRow(f"{name}: {step.text}", lines, partial(state.select, [step.note_id]))
    card.setProperty("role", "card")
    return card


def finding_card(state: State, finding: Finding) -> QWidget:
    reason = label(one_line(local(finding.reason), 300), "secondary", wrap=True)
    heading = row(label(local(finding.flaw.title()), "caution"), reason, margins=(8, 6, 4, 2))
    heading.setStretchFactor(reason, 1)
    if finding.turn_id:
        heading.addWidget(
            button(tr("Read"), partial(state.turn_wanted.emit, finding.turn_id), "link")
        )
    rows = (entry_row(state, entry, {}) for entry in finding.entries)
    return frame("card", column(heading, *rows, gap=0, margins=4))


def strategy_cards(versions: Sequence[StrategyVersion]) -> list[Item]:
    """Newest first, each as a diff against the one that was in use then."""
    cards: list[Item] = []
    in_use, last_adopted = versions[0], [each for each in versions if each.adopted][-1]
    for number, version in enumerate(versions, 1):
        heading: list[Item] = [label(tr("Version {}", number), "strong")]
        heading += [label(tr("In use"), "tag")] if version is last_adopted else []
        lines = column(
            row(*heading, STRETCH, label(local(version.verdict), "secondary")),
            markup_label(wording.diff_markup(in_use.text, version.text)),
            gap=6,
            margins=(16, 10, 12, 12),
        )
        if version.feedback:
            lines.addWidget(label(tr("Written from: {}", version.feedback), "secondary", wrap=True))
        cards.insert(0, frame("card", lines))
        in_use = version if version.adopted else in_use
    return cards
