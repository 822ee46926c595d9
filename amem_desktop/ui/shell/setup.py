"""First run, the model, settings and vaults: the commands and the welcome screen."""

from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMainWindow, QMenu

from amem_desktop.system.folders import sample_vault
from amem_desktop.ui.language import tr
from amem_desktop.ui.setup import appearance, preferences
from amem_desktop.ui.setup.model_dialog import ModelDialog
from amem_desktop.ui.setup.settings_dialog import SettingsDialog
from amem_desktop.ui.shell.actions import Actions, Command
from amem_desktop.ui.state import State
from amem_desktop.ui.vaults.export_help import export_help
from amem_desktop.ui.vaults.sample_banner import SampleBanner
from amem_desktop.ui.vaults.vault_folders import display_name
from amem_desktop.ui.vaults.vaults import Vaults
from amem_desktop.ui.vaults.welcome import Welcome
from amem_desktop.ui.widgets.basics import live_menu


class Setup(QObject):
    def __init__(self, window: QMainWindow, state: State, actions: Actions, vault: Path) -> None:
        super().__init__(window)
        self._window, self._bridge, self._actions, self._vault = (
            window,
            state.bridge,
            actions,
            vault,
        )
        self.vault_name = display_name(vault)
        self.vaults = Vaults(window, vault)
        self.vaults.message.connect(state.message)
        recent = preferences.recent_vaults(besides=vault)
        self.welcome = Welcome(window, state.bridge, actions, recent, self.vaults.open)
        self._banner = SampleBanner(state.bridge, actions) if vault == sample_vault() else None
        if self._banner:
            window.setMenuWidget(self._banner)

    def commands(self) -> list[Command]:
        return [
            Command("model", tr("Set up a model…"), self._set_up_model),
            Command("settings", tr("Settings…"), self._open_settings, "Ctrl+,"),
            Command("theme", tr("Switch the theme: light or dark"), appearance.switch_theme),
            Command(
                "export_help", tr("How to get an export…"), lambda: export_help(self._window).open()
            ),
            Command("new_vault", tr("New vault…"), self.vaults.new),
            Command("open_vault", tr("Open a vault…"), self.vaults.browse, "Ctrl+Shift+O"),
            *self._sample_commands(),
        ]

    def vault_menu(self) -> QMenu:
        """The menu under the vault's name in the top bar."""

        def fill(menu: QMenu) -> None:
            self._actions.fill(menu, "import", "import_folder", "watch", "export_help", "new", "")
            self._actions.fill(menu, "export", "export_image", "", "backups", "check", "erase", "")
            self._actions.fill(menu, "new_vault", "open_vault")
            recent.clear()
            self.vaults.offer_recent(recent)
            menu.addMenu(recent)
            self._actions.fill(menu, *(command.name for command in self._sample_commands()))
            self._actions.fill(menu, "", "model", "settings", "theme", "keys", "", "quit")

        recent = QMenu(tr("Recent vaults"), self._window)
        return live_menu(self._window, fill)

    def _sample_commands(self) -> list[Command]:
        if (banner := self._banner) is None:
            return [Command("sample", tr("Explore the sample"), self.vaults.explore_sample)]
        return [
            Command("leave_sample", tr("Back to my vault"), self.vaults.leave_sample),
            Command(
                "reset_sample",
                tr("Reset the sample…"),
                lambda: self.vaults.confirm_reset(banner.additions),
            ),
        ]

    def _set_up_model(self) -> None:
        ModelDialog(self._window, self._bridge, self._open_settings).open()

    def _open_settings(self) -> None:
        SettingsDialog(self._window, self._bridge, self._vault).open()
