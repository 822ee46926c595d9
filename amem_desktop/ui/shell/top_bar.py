"""The bar above the screens: back and forward, the vault, search, filters and the main actions."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from amem_desktop.text.strings import one_line
from amem_desktop.ui.language import counted, tr
from amem_desktop.ui.shell.actions import Actions
from amem_desktop.ui.shell.filters import offer_filters
from amem_desktop.ui.shell.navigation import Navigation
from amem_desktop.ui.shell.palette import Palette
from amem_desktop.ui.shell.setup import Setup
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import (
    STRETCH,
    button,
    closable_chip,
    live_menu,
    row,
    set_button_text,
)


class TopBar(QFrame):
    def __init__(
        self, window: QWidget, state: State, actions: Actions, setup: Setup, navigation: Navigation
    ) -> None:
        super().__init__()
        self.setObjectName("topBar")
        self._state, self._navigation = state, navigation
        self.search = QLineEdit(placeholderText=tr("Search, ask or run a command      Ctrl+K"))
        self.search.setAccessibleName(tr("Search"))
        self.search.setMaximumWidth(460)
        self.search.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.search.textChanged.connect(state.search)
        self.finder = Palette(window, self.search, state, actions)
        self.chip = closable_chip("", self.search.clear)
        self.chip.hide()
        self.search.setLayout(row(STRETCH, self.chip, margins=3))
        self._steps = {
            -1: button(tr("Back"), actions.runner("back"), "icon", "caret-left"),
            1: button(tr("Forward"), actions.runner("forward"), "icon", "caret-right"),
        }
        vault = button("", None, "quiet", "caret-down")
        vault.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        set_button_text(vault, one_line(setup.vault_name, 24))
        vault.setMenu(setup.vault_menu())
        filters = button(tr("Filter"), None, "icon", "funnel-simple")
        filters.setMenu(live_menu(filters, partial(offer_filters, state, self.finder.open)))
        self.refine = button(tr("Refine"), None, icon="sparkle")
        self.refine.setMenu(actions.menu("refine_selection", "refine_all", "", "refine_stop"))
        sidebar = button(tr("Show or hide the sidebar"), actions.runner("sidebar"), "icon", "list")
        self._worded = (
            button(tr("New note"), actions.runner("new"), icon="plus"),
            self.refine,
            button(tr("Import"), actions.runner("import"), "primary", "download-simple"),
        )
        layout = row(
            row(sidebar, *self._steps.values(), vault, gap=0),
            STRETCH,
            self.search,
            filters,
            STRETCH,
            *self._worded,
            button(tr("Show or hide the inspector"), actions.runner("inspector"), "icon", "info"),
            margins=(12, 8, 12, 8),
        )
        layout.setStretchFactor(self.search, 6)
        self.setLayout(layout)
        state.search_changed.connect(self._show_count)
        navigation.changed.connect(self._show_steps)

    def _show_count(self) -> None:
        results = self._state.results
        self.chip.setVisible(results is not None)
        if results:
            noun = "note" if results.is_listing else "match"
            set_button_text(
                self.chip, counted(results.count, noun) if results.count else tr("No match")
            )
        self.search.setTextMargins(0, 0, self.chip.sizeHint().width() if results else 0, 0)

    def set_narrow(self, is_narrow: bool) -> None:
        """The buttons give their words up, so that the search box keeps its room."""
        for widget in self._worded:
            name = widget.accessibleName()
            widget.setText("" if is_narrow else f" {name}")
            widget.setToolTip(name if is_narrow else "")

    def _show_steps(self) -> None:
        for step, arrow in self._steps.items():
            arrow.setEnabled(self._navigation.can_step(step))
