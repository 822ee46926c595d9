"""The question before an export that holds keys or passwords."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from amem_desktop.errors import HoldsSecretsError
from amem_desktop.text.secrets import MASK
from amem_desktop.ui.dialogs.dialog import Dialog
from amem_desktop.ui.language import counted, tr
from amem_desktop.ui.widgets.basics import button, label
from amem_desktop.vault.export_records import Exported, Secrets


def ask_about_secrets(
    parent: QWidget, found: HoldsSecretsError, export: Callable[[Secrets], object]
) -> None:
    def choose(wish: Secrets) -> None:
        dialog.accept()
        export(wish)

    about = tr(
        "{} Masking puts {} in their place in the export. The vault keeps them.", found, MASK
    )
    actions = (
        button(tr("Keep them"), lambda: choose(Secrets.KEEP)),
        button(tr("Mask them"), lambda: choose(Secrets.MASK), "primary"),
    )
    dialog = Dialog(
        parent, tr("Mask the secrets in this export?"), label(about, wrap=True), actions=actions
    )
    dialog.open()


def exported_sentence(exported: Exported, unit: str, path: object, wish: Secrets) -> str:
    what, secrets = counted(exported.count, unit), counted(exported.secrets, "secret")
    if not exported.secrets:
        return tr("Exported {} to {}.", what, path)
    if wish is Secrets.MASK:
        return tr("Exported {} to {}, with {} masked.", what, path, secrets)
    return tr("Exported {} to {}, with {} in it.", what, path, secrets)
