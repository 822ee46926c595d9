"""The vault as a whole."""

from collections.abc import Callable

from amem_desktop.domain.events import ModelsChanged
from amem_desktop.domain.settings import Settings, checked
from amem_desktop.domain.work import Problem, VaultStatus
from amem_desktop.engine.core import Core
from amem_desktop.engine.vector_space import space_name
from amem_desktop.store.check import find_problems
from amem_desktop.store.status import vault_status


class Vault:
    def __init__(self, core: Core, on_settings_changed: Callable[[], None]) -> None:
        self._core = core
        self._on_settings_changed = on_settings_changed

    def status(self) -> VaultStatus:
        with self._core.database.read() as session:
            return vault_status(session)

    def check(self) -> list[Problem]:
        with self._core.database.read() as session:
            return find_problems(session, space_name(self._core.settings.embedder or ""))

    def settings(self) -> Settings:
        return self._core.settings

    def set_settings(self, settings: Settings) -> None:
        chosen = vars(checked(settings)).items()
        elsewhere = "embedder", "embedder_is_chosen", "paused"
        self._core.update_settings(**{k: v for k, v in chosen if k not in elsewhere})
        self._on_settings_changed()
        self._core.hub.publish(ModelsChanged())
