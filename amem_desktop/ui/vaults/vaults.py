"""Choosing another vault. The application, which owns the window, then opens it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QWidget

from amem_desktop.errors import AmemError
from amem_desktop.system.folders import default_vault, sample_vault
from amem_desktop.text.strings import one_line
from amem_desktop.ui.dialogs.dialog import Dialog
from amem_desktop.ui.dialogs.files import ask_for_folder
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.setup import preferences
from amem_desktop.ui.setup.background_calls import BackgroundCalls
from amem_desktop.ui.vaults import sample, vault_folders
from amem_desktop.ui.vaults.new_vault import NewVaultDialog
from amem_desktop.ui.vaults.vault_folders import display_name, display_path
from amem_desktop.ui.widgets.basics import button, label

_ADDITIONS_NAMED = 3


class Vaults(QObject):
    chosen = Signal(object)
    reset_confirmed = Signal()
    message = Signal(str)

    def __init__(self, window: QWidget, current: Path) -> None:
        super().__init__(window)
        self._window, self._current = window, current
        self._background = BackgroundCalls(self)

    def new(self) -> None:
        dialog = NewVaultDialog(self._window)
        dialog.created.connect(self.chosen)
        dialog.open()

    def browse(self) -> None:
        ask_for_folder(self._window, tr("Open a vault"), self.open)

    def open(self, folder: Path) -> None:
        self._go_to(partial(vault_folders.existing, folder), folder)

    def explore_sample(self) -> None:
        self.message.emit(tr("Opening the sample…"))
        self._go_to(sample.unpack)

    def leave_sample(self) -> None:
        self._go_to(vault_folders.own_vault)

    def confirm_reset(self, additions: list[str]) -> None:
        body = [label(tr("Edits, links and refinements made in the sample are undone."), wrap=True)]
        if additions:
            named = "\n".join(one_line(each, 70) for each in additions[:_ADDITIONS_NAMED])
            body = [
                label(tr("You added text of your own to the sample:"), wrap=True),
                label(named + ("\n…" if additions[_ADDITIONS_NAMED:] else ""), "notice", wrap=True),
                label(
                    tr(
                        "Nothing is deleted. The sample as it is now becomes a vault of its "
                        "own, listed in the vault menu, and a fresh one opens."
                    ),
                    wrap=True,
                ),
            ]
        reset = button(tr("Reset the sample"), None, "primary")
        dialog = Dialog(self._window, tr("Reset the sample?"), *body, actions=(reset,))
        reset.clicked.connect(dialog.accept)
        dialog.accepted.connect(self.reset_confirmed)
        dialog.open()

    def offer_recent(self, menu: QMenu) -> None:
        """The default vault is always there, since it is the one that commands use."""
        vaults = dict.fromkeys([*preferences.recent_vaults(sample_vault()), default_vault()])
        for vault in (each for each in vaults if each != self._current):
            where = display_path(vault.parent)
            where = where if len(where) <= 40 else f"…{where[-39:]}"
            title = f"{one_line(display_name(vault), 32)}\t{where}".replace("&", "&&")
            menu.addAction(title, partial(self.open, vault))
        menu.setEnabled(not menu.isEmpty())

    def _go_to(self, find: Callable[[], Path], folder: Path | None = None) -> None:
        self._background.run(find, self.chosen.emit, partial(self._explain, folder))

    def _explain(self, folder: Path | None, error: AmemError) -> None:
        actions = []
        if folder and folder in preferences.recent_vaults(self._current):
            forget = partial(preferences.forget_vault, folder)
            actions.append(button(tr("Remove from the list"), forget, "primary"))
        reason = label(local(error), wrap=True)
        dialog = Dialog(self._window, tr("Nothing was opened"), reason, actions=tuple(actions))
        for action in actions:
            action.clicked.connect(dialog.accept)
        dialog.open()
