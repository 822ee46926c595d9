"""First run, the model, settings and vaults: the commands and the welcome screen."""

from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMainWindow, QMenu

from amem_desktop.ui.shell.actions import Actions, Command
from amem_desktop.ui.state import State
from amem_desktop.ui.widgets.basics import button
from amem_desktop.ui.widgets.notices import EmptyState


class Setup(QObject):
    def __init__(self, window: QMainWindow, state: State, actions: Actions, vault: Path) -> None:
        super().__init__(window)
        self._actions = actions
        self.vault_name = vault.name
        self.welcome = EmptyState(
            "Bring your conversations",
            "Drop a ChatGPT export or a transcript here. It stays on this computer.",
            button("Import", actions.runner("import"), "primary", "download-simple"),
            button("Write a note", actions.runner("new"), icon="plus"),
        )

    def commands(self) -> list[Command]:
        return []

    def vault_menu(self) -> QMenu:
        """The menu under the vault's name in the top bar."""
        return self._actions.menu("import", "new", "", "theme", "keys", "", "quit")
