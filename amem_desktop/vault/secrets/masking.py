"""Masking secrets in what leaves the owner's hands: for agents, remote models and exports."""

import threading
from collections.abc import Callable

from amem_desktop.text.secrets import KnownSecrets, secrets_in
from amem_desktop.vault import history
from amem_desktop.vault.secrets import written_texts
from amem_desktop.vault.vault import Vault


class VaultSecrets:
    """The vault is scanned on first use, and after that only what has been added."""

    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._lock = threading.Lock()
        self._known, self._scanned_to = KnownSecrets(), 0

    def masker(self) -> Callable[[str], str]:
        """It knows every secret that the vault holds now."""
        with self._lock, self._vault.read() as session:
            if (head := history.head(session)) > self._scanned_to:
                for text in written_texts.since(
                    session, self._vault.record_kinds, self._scanned_to
                ):
                    self._known.learn(secrets_in(text))
                self._scanned_to = head
        return self._known.mask
