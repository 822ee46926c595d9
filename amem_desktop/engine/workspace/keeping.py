"""The vault as the loop sees it: a transcript to read, and a book to write in."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from amem_desktop.domain.events import WorkspaceChanged
from amem_desktop.domain.history import Actor, Cause, ChangeKind
from amem_desktop.domain.notes import Note, Turn
from amem_desktop.domain.search import Signal
from amem_desktop.domain.task import Task
from amem_desktop.domain.work import JobKind
from amem_desktop.domain.workspace import ASSISTANTS_OWN, Step, Table, Tool
from amem_desktop.engine.core import Core
from amem_desktop.engine.retriever import Retriever
from amem_desktop.memory.drafts import is_substantive, statistical_keywords
from amem_desktop.memory.selfmem.writing import RefusedError, Write
from amem_desktop.store import jobs, notes, read_only_sql, turns, workspace
from amem_desktop.store.session import Session

_LOOKED_AHEAD = 32
_SUMMARIES = {
    Tool.ADD: "Added to the workspace",
    Tool.RECORD: "Recorded an exact fact",
    Tool.REPLACE: "Replaced a changed fact",
    Tool.MERGE: "Merged workspace entries",
    Tool.REFINE: "Reworded a workspace entry",
    Tool.ARCHIVE: "Archived a workspace entry",
}


def facts(session: Session) -> list[Note]:
    return [entry for entry in workspace.entries(session) if entry.section not in ASSISTANTS_OWN]


class VaultTranscript:
    """With `among`, only those turns count as unread."""

    def __init__(
        self, core: Core, retriever: Retriever, task: Task, among: Collection[int] | None = None
    ) -> None:
        self._core, self._retriever, self._task, self._among = core, retriever, task, among

    def unread(self, count: int) -> list[Turn]:
        """Small talk is marked as read on the way, without a step."""
        while True:
            self._task.raise_if_cancelled()
            with self._core.database.read() as session:
                ids = workspace.unread(session, _LOOKED_AHEAD, self._among)
                found = turns.get(session, ids)
                speakers = turns.speakers(
                    session, {turn.conversation_id for turn in found.values()}
                )
            worth = [
                i for i in ids if is_substantive(found[i].text, speakers[found[i].conversation_id])
            ]
            if len(worth) < len(ids):
                with self._core.database.write() as session:
                    workspace.mark_read(session, set(ids) - set(worth))
            if worth or not ids:
                return [found[i] for i in worth[:count]]

    def turns(self, ids: Collection[int]) -> dict[int, Turn]:
        with self._core.database.read() as session:
            found = turns.get(session, turns.live(session, ids))
        return {i: found[i] for i in ids if i in found}

    def search(self, text: str, count: int) -> list[Turn]:
        """By keywords, which is quick enough for a review to search once for each entry."""
        self._task.raise_if_cancelled()
        ranked = self._retriever.retrieve(text, 3 * count, {Signal.KEYWORDS, Signal.SPEAKER}, None)
        return list(self.turns([key for key, _ in ranked if key > 0][:count]).values())

    def sql(self, query: str, most_rows: int) -> Table:
        return read_only_sql.run(
            self._core.database, self._core.cache, query, most_rows, self._task
        )


class VaultBook:
    def __init__(self, core: Core, task: Task) -> None:
        self._core, self._task = core, task

    def entries(self) -> list[Note]:
        with self._core.database.read() as session:
            return facts(session)

    def commit(
        self, step: Step, writes: Sequence[Write], read: Sequence[int], call_id: int | None
    ) -> None:
        rarity = self._core.keywords.rarity()
        with self._core.writer.transaction() as transaction:
            session = transaction.session
            if writes and step.tool:
                _require_unchanged(session, writes)
                new_id, written = notes.next_id(session), []
                for entry in (write.after for write in writes):
                    words = statistical_keywords(entry.content, [entry.speaker], rarity)
                    keywords = entry.keywords if "keywords" in entry.locked else words
                    written.append(replace(entry, id=entry.id or new_id, keywords=keywords))
                step = replace(step, note_id=written[0].id)
                cause = Cause(
                    ChangeKind.WORKSPACE,
                    Actor.MODEL,
                    _SUMMARIES[step.tool or Tool.ADD],
                    step.note_id,
                    call_id=call_id,
                )
                transaction.apply(cause, written)
                jobs.add(session, JobKind.LINK, [new_id] if step.note_id == new_id else [])
            workspace.mark_read(session, read)
            workspace.add_step(session, step)
            done, left = workspace.progress(session)
        self._task.report("Reading", done, done + left)
        self._core.hub.publish(WorkspaceChanged())


def _require_unchanged(session: Session, writes: Sequence[Write]) -> None:
    before = [write.before for write in writes if write.before]
    current = notes.get(session, (each.id for each in before))
    if any(current.get(each.id) != each for each in before):
        raise RefusedError("That entry was changed meanwhile.")
    if not before and any(each.content == writes[0].after.content for each in facts(session)):
        raise RefusedError("The workspace says that already.")
    cited = {each.turn_id for each in writes[0].after.citations}
    if cited and not (writes[0].after.archived or turns.live(session, cited)):
        raise RefusedError("That message has left the vault.")
