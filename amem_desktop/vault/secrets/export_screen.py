"""Counting the secrets in an export, and masking them if the user wants that."""

from pathlib import Path
from typing import TypeVar

from amem_desktop.errors import HoldsSecretsError, InvalidRequestError
from amem_desktop.text.record_texts import map_texts, texts_in
from amem_desktop.text.secrets import secrets_in
from amem_desktop.text.strings import counted
from amem_desktop.vault.export_records import Exported, Secrets
from amem_desktop.vault.secrets.masking import VaultSecrets

T = TypeVar("T")


class ExportScreen:
    def __init__(self, vault_secrets: VaultSecrets, policy: Secrets) -> None:
        self._policy = policy
        self._found: set[str] = set()
        # Also while asking, since the unfinished file may lie in a folder that is synced.
        self.mask = None if policy is Secrets.KEEP else vault_secrets.masker()

    def count_in(self, text: str) -> None:
        self._found |= secrets_in(text)

    def passed(self, record: T) -> T:
        self.count_in(whole := "\n\n".join(texts_in(record)))
        return map_texts(self.mask, record) if self.mask and self.mask(whole) != whole else record

    def result(self, count: int) -> Exported:
        """Call it before the file is put in its place."""
        if self._found and self._policy is Secrets.ASK:
            raise HoldsSecretsError(
                f"It would hold {counted(len(self._found), 'secret')} (keys, tokens or passwords)."
            )
        return Exported(count, len(self._found))


def checked_target(path: str, vault: Path) -> Path:
    """An export replaces what is there, which in the vault could be the database or a backup."""
    if Path(path).resolve().is_relative_to(vault.resolve()):
        raise InvalidRequestError("Export to a folder other than the vault's own.")
    return Path(path)
