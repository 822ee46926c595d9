"""Asking for a new vault's name and place."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from amem_desktop.errors import AmemError
from amem_desktop.system.folders import data_folder
from amem_desktop.ui.dialogs.dialog import Dialog, remark, typed_text
from amem_desktop.ui.dialogs.files import ask_for_folder
from amem_desktop.ui.language import local, tr
from amem_desktop.ui.setup.background_calls import BackgroundCalls
from amem_desktop.ui.setup.controls import Glyph
from amem_desktop.ui.vaults import vault_folders
from amem_desktop.ui.widgets.basics import STRETCH, ElidedLabel, button, label, row


class NewVaultDialog(Dialog):
    created = Signal(object)

    def __init__(self, parent: QWidget) -> None:
        name = QLineEdit(placeholderText=tr("A name, such as Work"))
        name.setAccessibleName(tr("Name"))
        place, failure = ElidedLabel(role="secondary"), remark("error")
        change = button(
            tr("Change"), lambda: ask_for_folder(self, tr("Put it in"), self._set_place), "link"
        )
        super().__init__(
            parent,
            tr("New vault"),
            label(
                tr("A vault is a folder with its own notes and settings."), "secondary", wrap=True
            ),
            name,
            row(Glyph("folder"), place, STRETCH, change),
            failure,
            actions=(button(tr("Create"), self._create, "primary"),),
        )
        self._name, self._place_label, self._failure = name, place, failure
        self._background = BackgroundCalls(self)
        self._set_place(data_folder())
        name.setFocus()

    def _set_place(self, folder: Path) -> None:
        self._place = folder
        self._place_label.setText(tr("In {}", vault_folders.display_path(folder)))

    def _create(self) -> None:
        place, name = self._place, typed_text(self._name)
        self._background.run(lambda: vault_folders.create(place, name), self._done, self._failed)

    def _done(self, vault: Path) -> None:
        self.accept()
        self.created.emit(vault)

    def _failed(self, error: AmemError) -> None:
        self.say(self._failure, local(error))
