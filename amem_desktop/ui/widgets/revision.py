"""What changed between two versions of a note."""

from PySide6.QtWidgets import QWidget

from amem_desktop.notes.records import Note
from amem_desktop.ui.widgets.basics import markup_label
from amem_desktop.ui.wording import diff_markup


def revision(before: Note, after: Note) -> list[QWidget]:
    """A word diff for each field that differs."""
    lines = []
    for name, old, new in (
        ("Title: ", before.given_title, after.given_title),
        ("", before.content, after.content),
        ("", before.context, after.context),
        ("Keywords: ", ", ".join(before.keywords), ", ".join(after.keywords)),
        ("Tags: ", ", ".join(before.tags), ", ".join(after.tags)),
        ("Type: ", before.memory_type.value, after.memory_type.value),
    ):
        if old != new:
            lines.append(markup_label(diff_markup(name + old, name + new)))
    return [*lines]
