"""Conversation logs in and out."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from amem_desktop.domain.errors import InvalidRequestError, VaultError
from amem_desktop.domain.files import replacing
from amem_desktop.domain.history import Actor, Cause, ChangeKind
from amem_desktop.domain.logs import ImportReceipt, LoggedConversation
from amem_desktop.domain.task import Task
from amem_desktop.domain.text import clean_text, counted
from amem_desktop.domain.views import Transcript
from amem_desktop.engine.core import Core
from amem_desktop.engine.identity import Ledger
from amem_desktop.engine.scheduler import Scheduler, Urgency
from amem_desktop.engine.staging import StagedImport
from amem_desktop.formats.amem_log import log_lines
from amem_desktop.formats.reading import read_logs
from amem_desktop.store import jobs, notes, turns


class Logs:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._one_import = Scheduler()

    def import_files(self, paths: list[str], task: Task) -> ImportReceipt:
        with self._one_import.turn(Urgency.INTERACTIVE, task):
            try:
                receipt = self._import([Path(path) for path in paths], task)
            except OSError as error:
                raise VaultError(f"The import could not be stored ({error}).") from error
        task.report("Indexing")
        self._core.keywords.catch_up()
        return receipt

    def export_turns(self, path: str, task: Task) -> int:
        written = 0

        def conversations() -> Iterator[LoggedConversation]:
            with self._core.database.read() as session:
                for conversation in turns.logged_conversations(session):
                    task.raise_if_cancelled()
                    task.report("Exporting", written)
                    yield conversation

        if Path(path).resolve().parent == self._core.cache.parent.resolve():
            raise InvalidRequestError("Export to a folder other than the vault's own.")
        with replacing(Path(path)) as file:
            for line in log_lines(conversations()):
                file.write(f"{line}\n".encode())
                written += 1
        return written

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

    def _import(self, paths: list[Path], task: Task) -> ImportReceipt:
        with self._core.database.read() as session:
            next_conversation_id, next_turn_id = turns.next_ids(session)
            ledger = Ledger(turns.identities(session), next_conversation_id)
        self._core.cache.mkdir(exist_ok=True)
        names = [clean_text(path.name) for path in paths]
        with tempfile.TemporaryFile(dir=self._core.cache) as file:
            staged = StagedImport(file, ledger, next_conversation_id, next_turn_id)
            for path, name in zip(paths, names, strict=True):
                ledger.begin_file()
                for item in read_logs(path, task):
                    staged.take(item, name)
            task.raise_if_cancelled()
            if staged.added:
                task.report("Storing")
                self._store(staged, names[0] if len(names) == 1 else counted(len(names), "file"))
        return staged.receipt()

    def _store(self, staged: StagedImport, source: str) -> None:
        summary = f"Imported {counted(staged.added, 'turn')} from {source}"
        with self._core.writer.transaction() as transaction:
            seq = transaction.apply(Cause(ChangeKind.IMPORT, Actor.USER, summary)).seq
            conversations = list(staged.new_conversations.values())
            turns.add(transaction.session, conversations, staged.turns(), seq)
            jobs.add_drafting(transaction.session, seq)
