"""Importing conversation logs."""

import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from amem_desktop.errors import InvalidRequestError, VaultError
from amem_desktop.jobs.scheduler import Scheduler, Urgency
from amem_desktop.jobs.task import Task
from amem_desktop.operations import Effect, operation
from amem_desktop.sources import tombstones, turn_store, wikilink_store
from amem_desktop.sources.attachments import store as attachment_store
from amem_desktop.sources.attachments.records import FilesAttached
from amem_desktop.sources.attachments.staging import StagedFiles
from amem_desktop.sources.erased_filter import ErasedFilter
from amem_desktop.sources.files.disk import shown_name
from amem_desktop.sources.formats.log_format import LogItem
from amem_desktop.sources.formats.reading import read_logs
from amem_desktop.sources.intake import Intake
from amem_desktop.sources.previews import ImportOptions, ImportPreview
from amem_desktop.sources.records import ImportReceipt, LoggedConversation
from amem_desktop.sources.repeats.deduplicator import Deduplicator
from amem_desktop.sources.source_store import watched_account
from amem_desktop.sources.staging import StagedImport
from amem_desktop.system.folders import scratch_folder
from amem_desktop.text.strings import clean_text, counted
from amem_desktop.vault import job_queue
from amem_desktop.vault.changes import OWNER, Actor, Caller, Cause, ChangeKind
from amem_desktop.vault.storage import memory_limit
from amem_desktop.vault.storage.session import Session
from amem_desktop.vault.vault import Transaction, Vault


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
        self.one_import = Scheduler()

    @operation(Effect.READS)
    def preview(self, paths: list[str], options: ImportOptions, task: Task) -> ImportPreview:
        """What importing these files would do. Nothing is stored."""
        files = _given(paths)
        with _storing():
            if archive := self._restorer.archive_among(files):
                return self._restorer.preview(archive, task)
        deduplicator, erased = self._deduplicator()[0], self._erased(options)
        return Intake(_logs(files, options, task), options, deduplicator, erased).preview()

    @operation(Effect.ADDS)
    def import_files(
        self, paths: list[str], options: ImportOptions, task: Task, caller: Caller = OWNER
    ) -> ImportReceipt:
        """Store what is new in these files, all or nothing, and make it keyword-searchable.
        An archive is restored, if the vault is empty."""
        files = _given(paths)
        with self.one_import.turn(Urgency.INTERACTIVE, task), _storing():
            if archive := self._restorer.archive_among(files):
                receipt = self._restorer.restore(archive, task)
            else:
                receipt = self._import(files, options, task, caller)
        task.report("Indexing")
        self._index()
        return receipt

    def take_in(
        self,
        folder: Path,
        items: Iterable[LogItem],
        task: Task,
        on_stored: Callable[[Session], object],
        only_about: Sequence[LoggedConversation] | None = None,
    ) -> ImportReceipt:
        """Store what is new in a watched folder's logs. With `only_about`, the time does not grow
        with the vault: they are compared only with the stored turns that have their ids."""
        with self.one_import.turn(Urgency.BACKGROUND, task), _storing():
            deduplicator, *next_ids = self._deduplicator(only_about)
            erased = self._erased(options := ImportOptions())
            intake = Intake([(folder, items)], options, deduplicator, erased)
            with self._staged(intake, next_ids, task, watched_account(folder)) as staged:
                if (receipt := staged.with_files(intake.receipt(may_be_empty=True))).added:
                    summary = f"Took in {counted(receipt.added, 'turn')} from {shown_name(folder)}"
                    with self._vault.transaction() as transaction:
                        cause = Cause(ChangeKind.IMPORT, Actor.APP, summary)
                        self._store(transaction, cause, staged, intake, task)
                        on_stored(transaction.session)
        if receipt.added:
            self._index()
        return receipt

    def _deduplicator(
        self, only_about: Sequence[LoggedConversation] | None = None
    ) -> tuple[Deduplicator, int, int]:
        """What the vault has, and the next free conversation id and turn id."""
        with self._vault.read() as session:
            next_ids = turn_store.next_ids(session)
            stored = turn_store.identities(session, only_about)
            return Deduplicator(stored, next_ids[0], self._texts), *next_ids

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
        intake = Intake(_logs(paths, options, task), options, deduplicator, erased)
        with self._staged(intake, next_ids, task) as staged:
            if (receipt := staged.with_files(intake.receipt())).added:
                is_named = len(paths) == 1 and not erased.turns  # or its name may have been erased
                source = clean_text(paths[0].name) if is_named else counted(len(paths), "file")
                summary = f"Imported {counted(receipt.added, 'turn')} from {source}"
                with self._vault.transaction(caller) as transaction:
                    cause = Cause(ChangeKind.IMPORT, Actor.USER, summary)
                    self._store(transaction, cause, staged, intake, task)
                    tombstones.lift(transaction.session, erased.lifted)
            elif staged.files:
                with self._vault.write() as session:
                    staged.files.store(session, self._vault.folder)
                self._vault.events.publish(FilesAttached())
        return receipt

    @contextmanager
    def _staged(
        self, intake: Intake, next_ids: list[int], task: Task, account: str = ""
    ) -> Iterator[StagedImport]:
        self._vault.cache.mkdir(exist_ok=True)
        (scratch := scratch_folder(self._vault.folder)).mkdir(mode=0o700, exist_ok=True)
        with (
            tempfile.TemporaryFile(dir=self._vault.cache) as file,
            tempfile.TemporaryDirectory(dir=scratch) as for_files,
        ):
            files = StagedFiles(Path(for_files))
            staged = StagedImport(file, files, next_ids[0], next_ids[1], account)
            for arrival in intake.arrivals():
                staged.take(arrival)
            if files.is_wanted:
                with self._vault.read() as session:
                    known = attachment_store.known(session)
                files.copy(known, task)
            task.raise_if_cancelled()
            yield staged

    def _store(
        self,
        transaction: Transaction,
        cause: Cause,
        staged: StagedImport,
        intake: Intake,
        task: Task,
    ) -> None:
        session, seq = transaction.session, transaction.record(cause).seq
        memory_limit.make_room(session, "turns", staged.heaviest_rows)
        turn_store.add(session, staged.new_conversations(session), staged.turns(task), seq)
        task.raise_if_cancelled()
        staged.files.store(session, self._vault.folder)
        wikilink_store.add(session, intake.wikilinks)
        job_queue.add_drafting(session, seq)


def _logs(
    paths: list[Path], options: ImportOptions, task: Task
) -> list[tuple[Path, Iterable[LogItem]]]:
    return [(path, read_logs(path, task, options.reading)) for path in paths]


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
