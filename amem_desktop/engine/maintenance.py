"""The vault as a whole."""

import threading
import time
from collections.abc import Callable

from amem_desktop.engine import check
from amem_desktop.engine.records import Problem, VaultStatus
from amem_desktop.engine.status import vault_status
from amem_desktop.errors import VaultError
from amem_desktop.notes.indexes.embeddings import Embeddings
from amem_desktop.notes.indexes.keyword_index import KeywordIndex
from amem_desktop.operations import Effect, operation
from amem_desktop.system.folders import is_vault
from amem_desktop.vault.backups import backup_files
from amem_desktop.vault.backups.listing import (
    Backup,
    Reason,
    last_failure,
    list_backups,
    record_failure,
)
from amem_desktop.vault.events import BackupFailed, ModelsChanged
from amem_desktop.vault.settings import Settings, checked
from amem_desktop.vault.storage.failures import missing_file
from amem_desktop.vault.vault import Vault

_BACKUP_SECONDS = 24 * 3600
_BROKEN_INDEX = Problem("keyword indexes that are out of step", 1)


class Maintenance:
    def __init__(
        self,
        vault: Vault,
        embeddings: Embeddings,
        keywords: KeywordIndex,
        on_settings_changed: Callable[[], None],
    ) -> None:
        self._vault, self._embeddings, self._keywords = vault, embeddings, keywords
        self._on_settings_changed = on_settings_changed
        self._one_backup = threading.Lock()

    @operation(Effect.READS)
    def status(self) -> VaultStatus:
        with self._vault.read() as session:
            return vault_status(session, self._vault.record_kinds)

    @operation(Effect.READS)
    def check(self) -> list[Problem]:
        """Read the whole file, and verify the references and the keyword index."""
        self.rescue_if_missing()
        with self._vault.read() as session:
            check.read_everything(session)
            problems = check.find_problems(
                session, self._vault.record_kinds, self._embeddings.space_name
            )
        return problems + [_BROKEN_INDEX] * (not self._keywords.is_sound())

    @operation(Effect.DESTROYS)
    def repair(self) -> list[Problem]:
        """Mend what can be rebuilt from the rest, and return what was mended."""
        if not (found := self.check()):
            return []
        with self._vault.write() as session:
            check.repair(session, self._vault.record_kinds, self._embeddings.space_name)
        self._embeddings.reload()  # or the vectors in memory would pass for stored ones
        if _BROKEN_INDEX in found:
            self._keywords.rebuild()
        left = {problem.what for problem in self.check()}
        return [problem for problem in found if problem.what not in left]

    @operation(Effect.ADDS)
    def back_up(self) -> Backup:
        with self._one_backup:
            return backup_files.back_up(self._vault.database, Reason.MANUAL)

    def back_up_if_due(self) -> None:
        """Once a day, if anything has happened since the last."""
        database = self._vault.database
        self.rescue_if_missing()
        try:
            with self._one_backup:
                latest = max((each.at for each in list_backups(database.vault)), default=0)
                with database.read() as session:
                    active_at = backup_files.last_activity(session) or 0
                if latest < min(active_at, time.time() - _BACKUP_SECONDS):
                    backup_files.back_up(database, Reason.AUTOMATIC)
                    backup_files.rotate(database.vault)
        except VaultError as error:
            record_failure(database.vault, str(error))
            self._vault.events.publish(BackupFailed())
            raise

    @operation(Effect.READS)
    def backup_failure(self) -> str:
        """Why the latest automatic backup was not made, if it was not."""
        return last_failure(self._vault.folder)

    @operation(Effect.READS)
    def settings(self) -> Settings:
        return self._vault.settings

    @operation(Effect.DESTROYS)
    def set_settings(self, settings: Settings) -> None:
        """Store the user's choices. The embedder and the pause are not set through here."""
        elsewhere = {"embedder", "embedder_is_chosen", "paused", "host_changed_at"}
        elsewhere |= {"parallel_found", "parallel_found_at"}
        changes = {k: v for k, v in vars(checked(settings)).items() if k not in elsewhere}
        if changes["host"] != self._vault.settings.host:
            changes["host_changed_at"] = time.time()
        self._vault.update_settings(**changes)
        self._on_settings_changed()
        self._vault.events.publish(ModelsChanged())

    @operation(Effect.READS)
    def note_typing(self) -> None:
        """Background work then pauses for a moment."""
        self._vault.pacer.note_typing()

    def rescue_if_missing(self) -> None:
        """A file that is deleted while it is open can still be read, but only until it closes."""
        database = self._vault.database
        if database.vault.is_dir() and not is_vault(database.vault):
            with self._one_backup:
                backup_files.back_up(database, Reason.RESCUE)
                backup_files.rotate(database.vault)
            database.broken.set()
            raise missing_file(database.vault)
