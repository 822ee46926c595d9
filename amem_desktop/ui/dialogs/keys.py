"""The dialog that lists the keyboard shortcuts."""

from PySide6.QtWidgets import QGridLayout, QWidget

from amem_desktop.ui.dialogs.dialog import Dialog
from amem_desktop.ui.language import tr
from amem_desktop.ui.shell.actions import Actions, native_keys
from amem_desktop.ui.widgets.basics import STRETCH, label, row

_GESTURES = (
    (tr("Add to the selection"), tr("Ctrl+click")),
    (tr("Lasso"), tr("Shift+drag")),
    (tr("Link two notes"), tr("Drag one to the other")),
    (tr("Open a note's neighbours"), tr("Double-click")),
    (tr("Zoom"), tr("Wheel, + or -")),
    (tr("Go from note to note"), tr("Arrows")),
    (tr("Pan"), tr("Shift+arrows")),
    (tr("Go from turn to turn"), tr("Ctrl+Up, Down")),
)


def keys_dialog(parent: QWidget, actions: Actions) -> Dialog:
    keyed = [(each.title, native_keys(each)) for each in actions.commands.values() if each.keys]
    entries = [*keyed, *_GESTURES]
    grid, height = QGridLayout(), (len(entries) + 2) // 3
    grid.setHorizontalSpacing(24)
    for index, (title, keys) in enumerate(entries):
        line = row(label(title.rstrip("…")), STRETCH, label(keys, "keyword"))
        grid.addLayout(line, index % height, index // height)
    return Dialog(parent, tr("Keys"), grid, width=880)
