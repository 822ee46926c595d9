"""The list of screens: the everyday ones, and the rest under More."""

from PySide6.QtWidgets import QFrame

from amem_desktop.ui import theme
from amem_desktop.ui.language import counted, local, tr, translatable
from amem_desktop.ui.shell.actions import Actions
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import STRETCH, button, column, label, row

_EVERYDAY = {
    translatable("Home"): "house",
    translatable("Conversations"): "chats",
    translatable("Graph"): "share-network",
    translatable("Map"): "map-trifold",
    translatable("Notes"): "note",
    translatable("Pages"): "address-book",
    translatable("Ask"): "chat-circle-text",
}
_MORE = {
    translatable("Relevance"): "grid-four",
    translatable("Activity"): "activity",
    translatable("Workspace"): "notebook",
    translatable("Episodes"): "path",
    translatable("Connect"): "robot",
}
SCREEN_ICONS = _EVERYDAY | _MORE
SCREEN_KEYS = {name: f"Ctrl+{n}" for n, name in zip(range(1, 10), SCREEN_ICONS, strict=False)}
_WIDTH, _NARROW_WIDTH = 220, 60


class Sidebar(QFrame):
    def __init__(self, state: State, actions: Actions) -> None:
        super().__init__()
        self.setObjectName("sidebar")
        self.setFixedWidth(_WIDTH)
        self._state = state
        self._is_unfolded = False
        self.buttons = {
            name: button(local(name), actions.runner(name), "nav", icon)
            for name, icon in SCREEN_ICONS.items()
        }
        for entry in self.buttons.values():
            entry.setCheckable(True)
        self._more = button(
            tr("More"), lambda: self._unfold(not self._is_unfolded), "nav", "caret-right"
        )
        self._counts = label(role="secondary", wrap=True)
        everyday, rest = ([self.buttons[name] for name in names] for names in (_EVERYDAY, _MORE))
        counts = row(self._counts, margins=(12, 0, 0, 4))
        self.setLayout(
            column(*everyday, 8, self._more, *rest, STRETCH, counts, gap=2, margins=(8, 12, 8, 12))
        )
        self._unfold(False)
        state.scene_changed.connect(self._show_counts)

    def mark(self, current: str) -> None:
        if current in _MORE:
            self._unfold(True)
        for name, entry in self.buttons.items():
            entry.setChecked(name == current)
            theme.set_icon(
                entry, SCREEN_ICONS[name], "selection" if name == current else "secondary"
            )

    def set_narrow(self, is_narrow: bool) -> None:
        """Icons alone."""
        self.setFixedWidth(_NARROW_WIDTH if is_narrow else _WIDTH)
        self._counts.setVisible(not is_narrow)
        for entry in (*self.buttons.values(), self._more):
            name = entry.accessibleName()
            entry.setText("" if is_narrow else f"  {name}")
            entry.setToolTip(name if is_narrow else "")

    def _unfold(self, is_unfolded: bool) -> None:
        self._is_unfolded = is_unfolded
        theme.set_icon(self._more, "caret-down" if is_unfolded else "caret-right")
        for name in _MORE:
            self.buttons[name].setVisible(is_unfolded)

    def _show_counts(self) -> None:
        counts = self._state.counts
        if counts and (counts.turns or counts.notes):
            notes = f"{counted(counts.notes, 'note')}, {counted(counts.links, 'link')}"
            turns = tr(
                "{} in {}", counted(counts.turns, "turn"), counted(counts.conversations, "chat")
            )
            self._counts.setText(f"{notes}\n{turns}")
