"""An open vault: its database, its settings, and the events that tell of its changes."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from amem_desktop.jobs.pacing import Pacer
from amem_desktop.system.folders import vault_cache
from amem_desktop.vault import history, settings_store
from amem_desktop.vault.backups import backup_files
from amem_desktop.vault.backups.listing import Reason
from amem_desktop.vault.changes import AGENT_PREFIX, OWNER, Actor, Caller, Cause, Change
from amem_desktop.vault.events import Changed, EventHub
from amem_desktop.vault.record_kinds import RecordKind
from amem_desktop.vault.storage.database import Database
from amem_desktop.vault.storage.session import Session


class Transaction:
    def __init__(self, session: Session, caller: Caller) -> None:
        self.session, self.caller = session, caller
        self.changes: list[Change] = []

    def record(self, cause: Cause) -> Change:
        """What a program asks for bears its name, and joins the group of its visit."""
        if cause.actor == Actor.USER and not self.caller.is_owner:
            group = history.group_of(self.session, self.caller.visit)
            cause = replace(cause, actor=AGENT_PREFIX + self.caller.author, group=group)
        self.changes.append(history.record(self.session, cause))
        return self.changes[-1]


class Vault:
    """It knows no feature. Each is handed it, and keeps its own tables in it."""

    def __init__(self, folder: Path, record_kinds: Sequence[RecordKind] = ()) -> None:
        self.record_kinds = record_kinds
        backup_files.clear_scratch(folder)
        back_up = partial(backup_files.back_up, reason=Reason.MIGRATION)
        self.database = Database(folder, before_migrating=back_up)
        self.folder, self.cache = folder, vault_cache(folder)
        self.events, self.pacer = EventHub(), Pacer()
        self.read, self.write = self.database.read, self.database.write
        self._settings_lock = threading.Lock()
        self.reload_settings()

    @contextmanager
    def transaction(self, caller: Caller = OWNER) -> Iterator[Transaction]:
        """A write that is part of the history. Its changes are announced once it has committed."""
        with self.write() as session:
            transaction = Transaction(session, caller)
            yield transaction
        for change in transaction.changes:
            self.events.publish(Changed(change))

    def reload_settings(self) -> None:
        with self._settings_lock, self.read() as session:
            self.settings = settings_store.load(session)

    def update_settings(self, **changes: Any) -> None:
        with self.changing_settings(**changes):
            pass

    @contextmanager
    def changing_settings(self, **changes: Any) -> Iterator[Session]:
        with self._settings_lock:
            updated = replace(self.settings, **changes)
            with self.write() as session:
                settings_store.save(session, updated)
                yield session
            self.settings = updated
