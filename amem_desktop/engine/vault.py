"""The vault as a whole."""

import threading
import time
from collections.abc import Callable

from amem_desktop.domain.backups import Backup, Reason, last_failure, list_backups, record_failure
from amem_desktop.domain.errors import VaultError
from amem_desktop.domain.events import BackupFailed, ModelsChanged
from amem_desktop.domain.folders import is_vault
from amem_desktop.domain.settings import Settings, checked
from amem_desktop.domain.work import Problem, VaultStatus
from amem_desktop.engine.core import Core
from amem_desktop.store import backups, check
from amem_desktop.store.failures import missing_file
from amem_desktop.store.status import vault_status

_BACKUP_SECONDS = 24 * 3600
_BROKEN_INDEX = Problem("keyword indexes that are out of step", 1)


class Vault:
    def __init__(self, core: Core, on_settings_changed: Callable[[], None]) -> None:
        self._core = core
        self._on_settings_changed = on_settings_changed
        self._one_backup = threading.Lock()

    def status(self) -> VaultStatus:
        with self._core.database.read() as session:
            return vault_status(session)

    def check(self) -> list[Problem]:
        self.rescue_if_missing()
        with self._core.database.read() as session:
            check.read_everything(session)
            problems = check.find_problems(session, self._core.space_name)
        return problems + [_BROKEN_INDEX] * (not self._core.keywords.is_sound())

    def repair(self) -> list[Problem]:
        if not (found := self.check()):
            return []
        with self._core.database.write() as session:
            check.repair(session, self._core.space_name)
        self._core.reload()  # or the vectors in memory would pass for stored ones
        if _BROKEN_INDEX in found:
            self._core.keywords.rebuild()
        left = {problem.what for problem in self.check()}
        return [problem for problem in found if problem.what not in left]

    def back_up(self) -> Backup:
        with self._one_backup:
            return backups.back_up(self._core.database, Reason.MANUAL)

    def back_up_if_due(self) -> None:
        """Once a day, if anything has happened since the last."""
        database = self._core.database
        self.rescue_if_missing()
        try:
            with self._one_backup:
                latest = max((each.at for each in list_backups(database.vault)), default=0)
                with database.read() as session:
                    active_at = backups.last_activity(session) or 0
                if latest < min(active_at, time.time() - _BACKUP_SECONDS):
                    backups.back_up(database, Reason.AUTOMATIC)
                    backups.rotate(database.vault)
        except VaultError as error:
            record_failure(database.vault, str(error))
            self._core.hub.publish(BackupFailed())
            raise

    def backup_failure(self) -> str:
        return last_failure(self._core.database.vault)

    def settings(self) -> Settings:
        return self._core.settings

    def set_settings(self, settings: Settings) -> None:
        elsewhere = "embedder", "embedder_is_chosen", "paused", "host_changed_at"
        changes = {k: v for k, v in vars(checked(settings)).items() if k not in elsewhere}
        if changes["host"] != self._core.settings.host:
            changes["host_changed_at"] = time.time()
        self._core.update_settings(**changes)
        self._on_settings_changed()
        self._core.hub.publish(ModelsChanged())

    def rescue_if_missing(self) -> None:
        """A file that is deleted while it is open can still be read, but only until it closes."""
        database = self._core.database
        if database.vault.is_dir() and not is_vault(database.vault):
            with self._one_backup:
                backups.back_up(database, Reason.RESCUE)
                backups.rotate(database.vault)
            database.broken.set()
            raise missing_file(database.vault)
