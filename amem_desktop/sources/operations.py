"""Importing conversation logs."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from amem_desktop.errors import InvalidRequestError, VaultError
from amem_desktop.jobs.scheduler import Scheduler, Urgency
from amem_desktop.jobs.task import Task
from amem_desktop.operations import Effect, operation
from amem_desktop.sources import tombstones, turn_store, wikilink_store
from amem_desktop.sources.erased_filter import ErasedFilter
from amem_desktop.sources.intake import Intake
from amem_desktop.sources.previews import ImportOptions, ImportPreview
from amem_desktop.sources.records import ImportReceipt
from amem_desktop.sources.repeats.deduplicator import Deduplicator
from amem_desktop.sources.staging import StagedImport
from amem_desktop.text.strings import clean_text, counted
from amem_desktop.vault import job_queue
from amem_desktop.vault.changes import OWNER, Actor, Caller, Cause, ChangeKind
from amem_desktop.vault.storage import memory_limit
from amem_desktop.vault.vault import Vault


class ArchiveReader(Protocol):
    """An archive is a whole vault, which takes every feature to restore."""

    def archive_among(self, paths: list[Path]) -> Path | None: ...

    def preview(self, path: Path, task: Task) -> ImportPreview: ...

    def restore(self, path: Path, task: Task) -> ImportReceipt: ...


class Imports:
    def __init__(self, vault: Vault, restorer: ArchiveReader, index: Callable[[], object]) -> None:
        self._index = index
        self._vault = vault
        self._restorer = restorer
        self._one_import = Scheduler()

    @operation(Effect.READS)
    def preview(self, paths: list[str], options: ImportOptions, task: Task) -> ImportPreview:
        """What importing these files would do. Nothing is stored."""
        files = _given(paths)
        with _storing():
            if archive := self._restorer.archive_among(files):
                return self._restorer.preview(archive, task)
        return Intake(
            files, options, self._deduplicator()[0], self._erased(options), task
        ).preview()

    @operation(Effect.ADDS)
    def import_files(
        self, paths: list[str], options: ImportOptions, task: Task, caller: Caller = OWNER
    ) -> ImportReceipt:
        """Store what is new in these files, all or nothing, and make it keyword-searchable.
        An archive is restored, if the vault is empty."""
        files = _given(paths)
        with self._one_import.turn(Urgency.INTERACTIVE, task), _storing():
            if archive := self._restorer.archive_among(files):
                receipt = self._restorer.restore(archive, task)
            else:
                receipt = self._import(files, options, task, caller)
        task.report("Indexing")
        self._index()
        return receipt

    def _deduplicator(self) -> tuple[Deduplicator, int, int]:
        """What the vault has, and the next free conversation id and turn id."""
        with self._vault.read() as session:
            next_ids = turn_store.next_ids(session)
            return Deduplicator(turn_store.identities(session), next_ids[0], self._texts), *next_ids

    def _texts(self, conversation_id: int) -> dict[str, str]:
        with self._vault.read() as session:
            return turn_store.texts_by_source_id(session, conversation_id)

    def _erased(self, options: ImportOptions) -> ErasedFilter:
        with self._vault.read() as session:
            found = tombstones.load(session), tombstones.blinded_keys(session)
        return ErasedFilter(*found, lets_back=options.include_erased)

    def _import(
        self, paths: list[Path], options: ImportOptions, task: Task, caller: Caller
    ) -> ImportReceipt:
        deduplicator, *next_ids = self._deduplicator()
        erased = self._erased(options)
        intake = Intake(paths, options, deduplicator, erased, task)
        self._vault.cache.mkdir(exist_ok=True)
        with tempfile.TemporaryFile(dir=self._vault.cache) as file:
            staged = StagedImport(file, *next_ids)
            for arrival in intake.arrivals():
                staged.take(arrival)
            task.raise_if_cancelled()
            receipt = intake.receipt()
            if receipt.added:
                is_named = len(paths) == 1 and not erased.turns  # or its name may have been erased
                source = clean_text(paths[0].name) if is_named else counted(len(paths), "file")
                summary = f"Imported {counted(receipt.added, 'turn')} from {source}"
                with self._vault.transaction(caller) as transaction:
                    session = transaction.session
                    seq = transaction.record(Cause(ChangeKind.IMPORT, Actor.USER, summary)).seq
                    memory_limit.make_room(session, "turns", staged.heaviest_rows)
                    turn_store.add(
                        session, staged.new_conversations(session), staged.turns(task), seq
                    )
                    task.raise_if_cancelled()
                    wikilink_store.add(session, intake.wikilinks)
                    tombstones.lift(session, erased.lifted)
                    job_queue.add_drafting(session, seq)
        return receipt


def _given(paths: list[str]) -> list[Path]:
    if not paths:
        raise InvalidRequestError("Choose a file or a folder to import.")
    return [Path(path) for path in paths]


@contextmanager
def _storing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise VaultError(f"The import could not be stored ({error}).") from error
