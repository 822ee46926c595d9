"""What changed between two versions of a note."""

from PySide6.QtWidgets import QWidget

from amem_desktop.notes.records import Note
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.widgets.basics import markup_label
from amem_desktop.ui.wording import diff_markup


def revision(before: Note, after: Note) -> list[QWidget]:
    """A word diff for each field that differs."""
    lines = []
    for name, old, new in (
        (tr("Title: "), before.given_title, after.given_title),
        ("", before.content, after.content),
        ("", before.context, after.context),
        (tr("Keywords: "), ", ".join(before.keywords), ", ".join(after.keywords)),
        (tr("Tags: "), ", ".join(before.tags), ", ".join(after.tags)),
        (tr("Type: "), local(before.memory_type), local(after.memory_type)),
    ):
        if old != new:
            lines.append(markup_label(diff_markup(name + old, name + new)))
    return [*lines]
