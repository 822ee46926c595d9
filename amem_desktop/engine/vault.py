"""The vault as a whole."""

from amem_desktop.domain.settings import Settings
from amem_desktop.domain.work import Problem, VaultStatus
from amem_desktop.engine.core import Core
from amem_desktop.engine.vector_space import space_name
from amem_desktop.store.check import find_problems
from amem_desktop.store.status import vault_status


class Vault:
    def __init__(self, core: Core) -> None:
        self._core = core

    def status(self) -> VaultStatus:
        with self._core.database.read() as session:
            return vault_status(session)

    def check(self) -> list[Problem]:
        with self._core.database.read() as session:
            return find_problems(session, space_name(self._core.settings.embedder or ""))

    def settings(self) -> Settings:
        return self._core.settings
