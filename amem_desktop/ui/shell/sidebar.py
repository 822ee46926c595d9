"""The list of screens."""

from collections.abc import Mapping

from PySide6.QtWidgets import QFrame

from amem_desktop.text.strings import counted
from amem_desktop.ui import theme
from amem_desktop.ui.shell.actions import Actions
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import STRETCH, button, column, label, row


class Sidebar(QFrame):
    def __init__(self, state: State, actions: Actions, icons: Mapping[str, str]) -> None:
        super().__init__()
        self.setObjectName("sidebar")
        self.setFixedWidth(220)
        self._state = state
        self._icons = icons
        self.buttons = {
            name: button(name, actions.runner(name), "nav", icons[name]) for name in icons
        }
        for entry in self.buttons.values():
            entry.setCheckable(True)
        self._counts = label(role="secondary", wrap=True)
        counts = row(self._counts, margins=(12, 0, 0, 4))
        self.setLayout(
            column(*self.buttons.values(), STRETCH, counts, gap=2, margins=(8, 12, 8, 12))
        )
        state.scene_changed.connect(self._show_counts)

    def mark(self, current: str) -> None:
        for name, entry in self.buttons.items():
            entry.setChecked(name == current)
            theme.set_icon(
                entry, self._icons[name], "selection" if name == current else "secondary"
            )

    def _show_counts(self) -> None:
        counts = self._state.counts
        if counts and (counts.turns or counts.notes):
            notes = f"{counted(counts.notes, 'note')}, {counted(counts.links, 'link')}"
            turns = f"{counted(counts.turns, 'turn')} in {counted(counts.conversations, 'chat')}"
            self._counts.setText(f"{notes}\n{turns}")
