"""Importing an archive, which makes an empty vault equal to the one that was exported."""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from amem_desktop.agents import sharing_store
from amem_desktop.engine.check import find_problems
from amem_desktop.engine.status import vault_status
from amem_desktop.errors import InvalidRequestError, UnreadableLogError
from amem_desktop.jobs.task import Task
from amem_desktop.notes.indexes.embeddings import Embeddings
from amem_desktop.notes.indexes.vector_space import stored_space_name
from amem_desktop.sources import turn_store
from amem_desktop.sources.attachments import store as attachment_store
from amem_desktop.sources.previews import ARCHIVE_FORMAT, ImportPreview, PreviewedConversation
from amem_desktop.sources.records import ImportReceipt
from amem_desktop.text.times import wall_clock_seconds
from amem_desktop.vault import history, settings_store
from amem_desktop.vault.backups import archive
from amem_desktop.vault.changes import Actor, Cause, Change, ChangeKind
from amem_desktop.vault.events import Changed
from amem_desktop.vault.storage import memory_limit
from amem_desktop.vault.storage.session import Session
from amem_desktop.vault.vault import Vault


class Restorer:
    def __init__(
        self, vault: Vault, embeddings: Embeddings, on_restored: Callable[[], None]
    ) -> None:
        self._vault, self._embeddings = vault, embeddings
        self._on_restored = on_restored

    def archive_among(self, paths: list[Path]) -> Path | None:
        found = next(filter(archive.is_archive, paths), None)
        if found and len(paths) > 1:
            raise InvalidRequestError(f"{found.name} is a whole vault; import it by itself.")
        return found

    def preview(self, path: Path, task: Task) -> ImportPreview:
        with self._opened(path, task) as source:
            listed = (
                PreviewedConversation("", title, count, count, *map(wall_clock_seconds, times))
                for title, count, *times in turn_store.summaries(source)
            )
            return ImportPreview(ARCHIVE_FORMAT, tuple(listed))

    def restore(self, path: Path, task: Task) -> ImportReceipt:
        with self._opened(path, task) as source, self._vault.write() as session:
            _require_empty(session, path)
            task.report("Storing")
            files = attachment_store.files(source)
            targets = (attachment_store.path_of(self._vault.folder, each) for each in files)
            archive.unpack_attachments(path, targets, task)
            archive.copy_tables(source, session, task)
            # A file never decides where the user's text goes, or who may read it.
            settings_store.save(
                session, settings_store.load(session).sending_as(self._vault.settings)
            )
            sharing_store.hide_all(session, self._vault.record_kinds)
            memory_limit.apply(session)
            status, head = vault_status(session, self._vault.record_kinds), history.head(session)
        self._embeddings.reload()
        self._on_restored()
        cause = Cause(ChangeKind.IMPORT, Actor.USER, f"Restored {path.name}")
        self._vault.events.publish(Changed(Change(head, time.time(), cause)))
        return ImportReceipt(
            ARCHIVE_FORMAT, status.conversations, status.turns, status.turns, 0, ()
        )

    @contextmanager
    def _opened(self, path: Path, task: Task) -> Iterator[Session]:
        with self._vault.read() as session:
            _require_empty(session, path)
        self._vault.cache.mkdir(exist_ok=True)
        with (
            tempfile.TemporaryDirectory(dir=self._vault.cache, prefix="restoring-") as scratch,
            archive.unpacked(path, Path(scratch), task) as database,
            database.read() as source,
        ):
            if problems := find_problems(
                source, self._vault.record_kinds, stored_space_name(source)
            ):
                raise UnreadableLogError(f"Cannot restore {path.name}: it has {problems[0].what}.")
            yield source


def _require_empty(session: Session, path: Path) -> None:
    if history.head(session):
        raise InvalidRequestError(
            f"{path.name} is a whole vault with its own history, so it needs an empty vault: "
            "choose “New vault…”, or run “amem --vault NEW import FILE”."
        )
