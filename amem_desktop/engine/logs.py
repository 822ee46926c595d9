"""Importing conversation logs, and reading them once they are in."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from amem_desktop.domain.errors import InvalidRequestError, VaultError
from amem_desktop.domain.history import Actor, Cause, ChangeKind
from amem_desktop.domain.logs import ImportReceipt
from amem_desktop.domain.task import Task
from amem_desktop.domain.text import clean_text, counted
from amem_desktop.domain.transfer import ImportOptions, ImportPreview
from amem_desktop.domain.views import Transcript
from amem_desktop.engine.core import Core
from amem_desktop.engine.erased_filter import ErasedFilter
from amem_desktop.engine.identity import Ledger
from amem_desktop.engine.intake import Intake
from amem_desktop.engine.restoring import Restorer
from amem_desktop.engine.scheduler import Scheduler, Urgency
from amem_desktop.engine.staging import StagedImport
from amem_desktop.store import jobs, memory_limit, notes, tombstones, turns, wikilinks


class Logs:
    def __init__(self, core: Core, restorer: Restorer) -> None:
        self._core = core
        self._restorer = restorer
        self._one_import = Scheduler()

    def preview(self, paths: list[str], options: ImportOptions, task: Task) -> ImportPreview:
        files = _given(paths)
        with _storing():
            if archive := self._restorer.archive_among(files):
                return self._restorer.preview(archive, task)
        return Intake(files, options, self._ledger()[0], self._erased(options), task).preview()

    def import_files(self, paths: list[str], options: ImportOptions, task: Task) -> ImportReceipt:
        files = _given(paths)
        with self._one_import.turn(Urgency.INTERACTIVE, task), _storing():
            if archive := self._restorer.archive_among(files):
                receipt = self._restorer.restore(archive, task)
            else:
                receipt = self._import(files, options, task)
        task.report("Indexing")
        self._core.keywords.catch_up()
        return receipt

    def transcript(self, turn_id: int, before: int, after: int) -> Transcript:
        with self._core.database.read() as session:
            said = turns.conversation_of(session, turn_id)
            if turn_id not in said:
                raise InvalidRequestError(f"There is no turn {turn_id} in this vault.")
            start = max(said.index(turn_id) - max(before, 0), 0)
            stop = min(said.index(turn_id) + max(after, 0) + 1, len(said))
            found = turns.get(session, said[start:stop])
            shown = tuple(found[each] for each in said[start:stop])
            return Transcript(shown, notes.of_turns(session, found), start, len(said) - stop)

    def _ledger(self) -> tuple[Ledger, int, int]:
        """What the vault has, and the next free conversation id and turn id."""
        with self._core.database.read() as session:
            next_ids = turns.next_ids(session)
            return Ledger(turns.identities(session), next_ids[0], self._texts), *next_ids

    def _texts(self, conversation_id: int) -> dict[str, str]:
        with self._core.database.read() as session:
            return turns.texts_by_source_id(session, conversation_id)

    def _erased(self, options: ImportOptions) -> ErasedFilter:
        with self._core.database.read() as session:
            found = tombstones.load(session), tombstones.blinded_keys(session)
        return ErasedFilter(*found, lets_back=options.include_erased)

    def _import(self, paths: list[Path], options: ImportOptions, task: Task) -> ImportReceipt:
        ledger, *next_ids = self._ledger()
        erased = self._erased(options)
        intake = Intake(paths, options, ledger, erased, task)
        self._core.cache.mkdir(exist_ok=True)
        with tempfile.TemporaryFile(dir=self._core.cache) as file:
            staged = StagedImport(file, *next_ids)
            for arrival in intake.arrivals():
                staged.take(arrival)
            task.raise_if_cancelled()
            receipt = intake.receipt()
            if receipt.added:
                source = (
                    clean_text(paths[0].name) if len(paths) == 1 else counted(len(paths), "file")
                )
                summary = f"Imported {counted(receipt.added, 'turn')} from {source}"
                with self._core.writer.transaction() as transaction:
                    session = transaction.session
                    seq = transaction.apply(Cause(ChangeKind.IMPORT, Actor.USER, summary)).seq
                    memory_limit.make_room(session, "turns", staged.heaviest_rows)
                    turns.add(session, staged.new_conversations(session), staged.turns(task), seq)
                    task.raise_if_cancelled()
                    wikilinks.add(session, intake.wikilinks)
                    tombstones.lift(session, erased.lifted)
                    jobs.add_drafting(session, seq)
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
