"""What the import dialog asks when a file leaves something open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from amem_desktop.sources.records import ColumnQuestion, ColumnRole, DateOrder, DateQuestion
from amem_desktop.text.strings import one_line
from amem_desktop.ui import wording
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    ElidedLabel,
    add_choice,
    button,
    column,
    frame,
    label,
    menu_button,
    row,
)

_ROWS_SHOWN = 3
_NONE = tr("None")
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute


def date_choice(
    question: DateQuestion, chosen: DateOrder | None, choose: Callable[[DateOrder], object]
) -> QWidget:
    asked = tr(
        "Which day is “{}” in {}?", one_line(question.example, 30), one_line(question.where, 50)
    )
    choices = []
    for order, time in question.readings.items():
        choices.append(choice := button(wording.day(time), partial(choose, order), "choice"))
        choice.setCheckable(True)
        choice.setChecked(order is chosen)
    line = row(sentence := label(asked, wrap=True), *choices, margins=(12, 8, 8, 8))
    line.setStretchFactor(sentence, 1)
    return frame("inset", line)


def column_mapper(
    question: ColumnQuestion, choose: Callable[[dict[ColumnRole, str]], object]
) -> QWidget:
    """A menu for each role, over the first cells that the role would get."""
    headings = question.headings
    current = {role: _position(headings, question.columns.get(role, "")) for role in ColumnRole}

    def pick(role: ColumnRole, position: int | None) -> None:
        chosen = {each: None if at == position else at for each, at in current.items()}
        chosen[role] = position
        choose({each: _name(headings, at) for each, at in chosen.items()})

    def offer(role: ColumnRole, menu: QMenu) -> None:
        for position, heading in enumerate(headings):
            text = wording.menu_text(heading) or tr("Column {}", position + 1)
            add_choice(menu, text, position == current[role], partial(pick, role, position))
        if role is not ColumnRole.TEXT:
            add_choice(menu, _NONE, current[role] is None, partial(pick, role, None))

    grid = QGridLayout()
    grid.setVerticalSpacing(4)
    for index, (role, position) in enumerate(current.items()):
        name = _NONE if position is None else one_line(headings[position], 14)
        chooser = menu_button(name, partial(offer, role), "")
        chooser.setAccessibleName(tr("{} column", local(role.title())))
        grid.addWidget(label(local(role).upper(), "section"), 0, index)
        grid.addWidget(chooser, 1, index, _LEFT)
        grid.setColumnStretch(index, 2 if role is ColumnRole.TEXT else 1)
        for line, cells in enumerate(question.rows[:_ROWS_SHOWN], 2):
            cell = cells[position] if position is not None and position < len(cells) else ""
            grid.addWidget(ElidedLabel(one_line(cell, 32), "secondary"), line, index)
    where = one_line(question.where, 50)
    if question.unsure:
        confirm = button(tr("Use these"), lambda: pick(ColumnRole.TEXT, current[ColumnRole.TEXT]))
        confirm.setEnabled(current[ColumnRole.TEXT] is not None)
        heading = row(
            ElidedLabel(tr("Which columns of {} hold what?", where), "model"), STRETCH, confirm
        )
    else:
        heading = row(ElidedLabel(tr("The columns of {}", where)))
    return frame("inset", column(heading, grid, margins=12))


def _position(headings: tuple[str, ...], name: str) -> int | None:
    if name and name in headings:
        return headings.index(name)
    return int(name) - 1 if name.isdecimal() and 0 < int(name) <= len(headings) else None


def _name(headings: tuple[str, ...], position: int | None) -> str:
    """The heading, so that it fits other tables too, unless only its number tells it apart."""
    if position is None:
        return ""
    heading = headings[position]
    return heading if heading and headings.count(heading) == 1 else str(position + 1)
