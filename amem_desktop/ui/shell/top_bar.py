"""The bar above the screens: the vault, search, and the main actions."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLineEdit

from amem_desktop.domain.text import one_line
from amem_desktop.ui.shell.actions import Actions
from amem_desktop.ui.shell.setup import Setup
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import STRETCH, button, row, set_button_text


class TopBar(QFrame):
    def __init__(self, state: State, actions: Actions, setup: Setup) -> None:
        super().__init__()
        self.setObjectName("topBar")
        self._state = state
        self.search = QLineEdit(placeholderText="Search your memory      Ctrl+K")
        self.search.setAccessibleName("Search")
        self.search.setMaximumWidth(440)
        self.search.textChanged.connect(state.search)
        self.chip = button("", self.search.clear, "chip", "x")
        self.chip.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        self.chip.hide()
        vault = button(one_line(setup.vault_name, 20), None, "quiet", "caret-down")
        vault.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        vault.setMenu(setup.vault_menu())
        self.refine = button("Refine", None, icon="sparkle")
        self.refine.setMenu(actions.menu("refine_selection", "refine_all", "", "refine_stop"))
        self.new_note = button("New note", actions.runner("new"), icon="plus")
        layout = row(
            button("Show or hide the sidebar", actions.runner("sidebar"), "icon", "list"),
            vault,
            STRETCH,
            self.search,
            self.chip,
            STRETCH,
            self.new_note,
            self.refine,
            button("Import", actions.runner("import"), "primary", "download-simple"),
            button("Show or hide the inspector", actions.runner("inspector"), "icon", "info"),
            margins=(12, 8, 12, 8),
        )
        layout.setStretchFactor(self.search, 4)
        self.setLayout(layout)
        state.search_changed.connect(self._show_count)

    def _show_count(self) -> None:
        matches, scene = self._state.matches, self._state.scene
        self.chip.setVisible(matches is not None)
        set_button_text(self.chip, f"\u200e{len(matches or ()):,} of {len(scene or ()):,}")
