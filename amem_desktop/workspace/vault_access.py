"""The vault as the loop sees it: a transcript to read, and entries to write."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from amem_desktop.jobs.kinds import JobKind
from amem_desktop.jobs.task import Task
from amem_desktop.notes import note_store
from amem_desktop.notes.drafting.keywords import is_substantive, statistical_keywords
from amem_desktop.notes.indexes.keyword_index import KeywordIndex
from amem_desktop.notes.records import Note
from amem_desktop.notes.saving import save_notes
from amem_desktop.search.records import SearchOptions, Signal
from amem_desktop.search.retriever import Retriever
from amem_desktop.sources import turn_store
from amem_desktop.sources.records import Turn
from amem_desktop.vault import job_queue
from amem_desktop.vault.changes import Actor, Cause, ChangeKind
from amem_desktop.vault.storage.session import Session
from amem_desktop.vault.vault import Vault
from amem_desktop.workspace import read_only_sql, workspace_store
from amem_desktop.workspace.records import LoopStep, Table, Tool, WorkspaceChanged
from amem_desktop.workspace.selfmem.writing import MOST_ENTRIES, RefusedError, Write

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
    """The loop's own, and the latest of those inside notes, so that a step's work is bounded."""
    found = workspace_store.entries(session, most_inside_notes=MOST_ENTRIES)
    return [entry for entry in found if entry.is_fact]


class VaultTranscript:
    """With `among`, only those turns count as unread."""

    def __init__(
        self, vault: Vault, retriever: Retriever, task: Task, among: Collection[int] | None = None
    ) -> None:
        self._vault = vault
        self._retriever, self._task, self._among = retriever, task, among

    def unread(self, count: int) -> list[Turn]:
        """Small talk is marked as read on the way, without a step."""
        while True:
            self._task.raise_if_cancelled()
            with self._vault.read() as session:
                ids = workspace_store.unread(session, _LOOKED_AHEAD, self._among)
                found = turn_store.get(session, ids)
                speakers = turn_store.speakers(
                    session, {turn.conversation_id for turn in found.values()}
                )
            worth = [
                i for i in ids if is_substantive(found[i].text, speakers[found[i].conversation_id])
            ]
            if len(worth) < len(ids):
                with self._vault.write() as session:
                    workspace_store.mark_read(session, set(ids) - set(worth))
            if worth or not ids:
                return [found[i] for i in worth[:count]]

    def turns(self, ids: Collection[int]) -> dict[int, Turn]:
        with self._vault.read() as session:
            found = turn_store.get(session, turn_store.live(session, ids))
        return {i: found[i] for i in ids if i in found}

    def search(self, text: str, count: int) -> list[Turn]:
        """By keywords, which is quick enough for a review to search once for each entry."""
        self._task.raise_if_cancelled()
        options = SearchOptions(frozenset({Signal.KEYWORDS, Signal.SPEAKER}), has_syntax=False)
        ranked = self._retriever.retrieve(text, options, None).ranked(3 * count)
        turn_ids = [item.turn_id for item, _ in ranked if item.turn_id]
        return list(self.turns(turn_ids[:count]).values())

    def sql(self, query: str, most_rows: int) -> Table:
        return read_only_sql.run(
            self._vault.database, self._vault.cache, query, most_rows, self._task
        )


class VaultEntries:
    def __init__(self, vault: Vault, keywords: KeywordIndex, task: Task) -> None:
        self._vault, self._keywords = vault, keywords
        self._task = task

    def entries(self) -> list[Note]:
        with self._vault.read() as session:
            return facts(session)

    def commit(
        self, step: LoopStep, writes: Sequence[Write], read: Sequence[int], call_id: int | None
    ) -> None:
        rarity = self._keywords.rarity()
        with self._vault.transaction() as transaction:
            session = transaction.session
            if writes and step.tool:
                _require_unchanged(session, writes)
                new_id, written = note_store.next_id(session), []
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
                save_notes(transaction, cause, written)
                job_queue.add(session, JobKind.LINK, [new_id] if step.note_id == new_id else [])
            workspace_store.mark_read(session, read)
            workspace_store.add_step(session, step)
            done, left = workspace_store.progress(session)
        self._task.report("Reading", done, done + left)
        self._vault.events.publish(WorkspaceChanged())


def _require_unchanged(session: Session, writes: Sequence[Write]) -> None:
    before = [write.before for write in writes if write.before]
    current = {each.id: each for each in facts(session)}
    if any(current.get(each.id) != each for each in before):
        raise RefusedError("That entry was changed meanwhile.")
    if not before and any(each.content == writes[0].after.content for each in current.values()):
        raise RefusedError("The workspace says that already.")
    cited = {each.turn_id for each in writes[0].after.citations}
    if cited and not (writes[0].after.archived or turn_store.live(session, cited)):
        raise RefusedError("That message has left the vault.")
