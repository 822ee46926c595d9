"""The question before an export that holds keys or passwords."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from amem_desktop.errors import HoldsSecretsError
from amem_desktop.text.secrets import MASK
from amem_desktop.text.strings import counted
from amem_desktop.ui.dialogs.dialog import Dialog
from amem_desktop.ui.widgets.basics import button, label
from amem_desktop.vault.export_records import Exported, Secrets


def ask_about_secrets(
    parent: QWidget, found: HoldsSecretsError, export: Callable[[Secrets], object]
) -> None:
    def choose(wish: Secrets) -> None:
        dialog.accept()
        export(wish)

    about = f"{found} Masking puts {MASK} in their place in the export. The vault keeps them."
    actions = (
        button("Keep them", lambda: choose(Secrets.KEEP)),
        button("Mask them", lambda: choose(Secrets.MASK), "primary"),
    )
    dialog = Dialog(
        parent, "Mask the secrets in this export?", label(about, wrap=True), actions=actions
    )
    dialog.open()


def exported_sentence(exported: Exported, unit: str, path: object, wish: Secrets) -> str:
    state = " masked" if wish is Secrets.MASK else " in it"
    secrets = f", with {counted(exported.secrets, 'secret')}{state}" if exported.secrets else ""
    return f"Exported {counted(exported.count, unit)} to {path}{secrets}."
