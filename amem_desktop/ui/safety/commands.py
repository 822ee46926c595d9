"""The commands for backing up, checking, restoring and erasing."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from amem_desktop.erasure.records import Erasure
from amem_desktop.service.api import EngineApi
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.safety.backups import BackupsDialog
from amem_desktop.ui.safety.erasing import Choices, ChoosingDialog, ErasingDialog
from amem_desktop.ui.shell.actions import Command
from amem_desktop.ui.state import State
from amem_desktop.vault.events import BackupFailed, Event


class Safety(QObject):
    maintenance_wanted = Signal(object)
    backup_failed = Signal(str)

    def __init__(self, window: QWidget, state: State, vault: Path, erasable: Choices) -> None:
        super().__init__(window)
        self._window, self._state, self._vault = window, state, vault
        self._erasable = erasable
        state.bridge.connected.connect(self._ask_after_backups)
        state.bridge.event_received.connect(self._on_event)

    def commands(self) -> list[Command]:
        state, window, start = self._state, self._window, self.maintenance_wanted.emit
        backups = partial(BackupsDialog, window, state.bridge, self._vault, start)
        choosing = partial(ChoosingDialog, window, state.bridge, self._erasable, self.preview)
        return [
            Command("backups", tr("Backups…"), lambda: backups().open()),
            Command("check", tr("Check the vault"), self._check),
            Command("erase", tr("Erase from the vault…"), lambda: choosing().open()),
            Command(
                "erase_selection",
                tr("Erase for good…"),
                lambda: self.preview(Erasure(note_ids=state.selection)),
                available=lambda: bool(state.selection),
            ),
        ]

    def preview(self, erasure: Erasure) -> None:
        start = self.maintenance_wanted.emit
        ErasingDialog(self._window, self._state.bridge, self._vault, start, erasure).open()

    def _on_event(self, event: Event) -> None:
        if isinstance(event, BackupFailed):
            self._ask_after_backups()

    def _ask_after_backups(self) -> None:
        self._state.bridge.call(lambda engine: engine.vault.backup_failure(), self._tell_of)

    def _tell_of(self, failure: str) -> None:
        if failure:
            self.backup_failed.emit(failure)

    def _check(self) -> None:
        self._state.message.emit(tr("Checking the vault…"))
        self._state.bridge.call(_checked, self._state.message.emit, key="check")


def _checked(engine: EngineApi) -> str:
    if not (found := engine.vault.check()):
        return tr("The vault is sound.")
    repaired = engine.vault.repair()
    if left := [local(each.what) for each in found if each not in repaired]:
        return tr("The vault has {}, which cannot be rebuilt; restore a backup.", left[0])
    return tr(
        "Repaired {}. The vault is sound.", tr(" and ").join(local(each.what) for each in repaired)
    )
