"""A note's title that opens the note."""

from PySide6.QtWidgets import QBoxLayout, QPushButton

from amem_desktop.notes.records import Note
from amem_desktop.notes.views import Brief
from amem_desktop.text.strings import one_line
from amem_desktop.ui.language import tr
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import STRETCH, button, label, row
from amem_desktop.ui.wording import tooltip


def note_link(state: State, note: Note) -> QPushButton:
    link = button(one_line(note.title, 34), lambda: state.select([note.id]), "link")
    link.setToolTip(tooltip(Brief.of(note).gist))
    return link


def because_of(state: State, note: Note) -> QBoxLayout:
    return row(label(tr("Because of"), "secondary"), note_link(state, note), STRETCH, gap=0)
