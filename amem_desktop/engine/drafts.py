"""Embedding and draft notes: all that is done to a turn without the language model."""

import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from amem_desktop.domain.errors import EmbedderUnavailableError
from amem_desktop.domain.events import Changed, DraftingProgress, EmbedderChanged, Event
from amem_desktop.domain.history import Actor, Cause, ChangeKind
from amem_desktop.domain.notes import Note, Turn
from amem_desktop.domain.task import Task
from amem_desktop.domain.text import counted
from amem_desktop.domain.work import JobKind, QueueState, QueueStatus
from amem_desktop.engine.core import Core
from amem_desktop.engine.draft_links import (
    LINKS_A_DRAFT,
    batch_links,
    similarity_links,
    still_live,
    unlinked,
    written_links,
)
from amem_desktop.engine.pace import Pace
from amem_desktop.engine.scheduler import Scheduler, Urgency
from amem_desktop.engine.vector_space import stored_space_name
from amem_desktop.engine.worker import Worker
from amem_desktop.memory.drafts import is_substantive, statistical_keywords
from amem_desktop.store import jobs, notes, turns, wikilinks

# In the order done.
_KINDS = (JobKind.LINK, JobKind.EMBED, JobKind.DRAFT, JobKind.VECTOR, JobKind.PASSAGES)
_TURNS_A_BATCH = 256
_TEXTS_BETWEEN_PAUSES = 32  # a search or a cancellation waits for at most this many


class Drafts:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._one_step = Scheduler()
        self._pace = Pace(lambda status: core.hub.publish(DraftingProgress(status)), None)
        self.worker = Worker("drafts", self._background_step, self._show_blocked)
        core.hub.listen(self._on_event)

    def status(self) -> QueueStatus:
        return self._pace.status

    def finish(self, task: Task) -> None:
        self._core.follow_language(())  # also after an import that added nothing
        total = self._left()
        while left := self._left():
            total = max(total, left)
            task.report("Embedding", total - left, total)
            self._step(task)

    def finish_notes(self, task: Task) -> None:
        with suppress(EmbedderUnavailableError):  # a search says so, and goes by keywords
            while self._left(JobKind.LINK, JobKind.EMBED):
                self._step(task)

    def embed_notes(self, note_ids: Sequence[int]) -> None:
        """Give these notes the vectors of their present text."""
        with self._core.database.read() as session:
            embedded = notes.get(session, note_ids)
        space = self._core.space()
        space.vectors_of([note.embedded_parts for note in embedded.values()])
        with self._core.database.write() as session:
            if space.name != stored_space_name(session):
                return
            now = notes.get(session, note_ids)
            unchanged = [i for i in note_ids if now.get(i) == embedded.get(i)]
            jobs.finish(session, JobKind.EMBED, unchanged)

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Changed | EmbedderChanged):
            self.worker.wake()

    def _background_step(self, task: Task) -> bool:
        return self._core.hub.attending_choice is not None and self._step(task)

    def _show_blocked(self, reason: str) -> None:
        self._pace.show(QueueState.WAITING, self._left(), reason)

    def _left(self, *kinds: JobKind) -> int:
        with self._core.database.read() as session:
            return jobs.count(session, *(kinds or _KINDS))

    def _step(self, task: Task) -> bool:
        with self._one_step.turn(Urgency.BACKGROUND, task):
            kind, subjects = self._next_jobs()
            if not subjects:
                self._pace.show(QueueState.IDLE, 0)
                return False
            if kind is JobKind.LINK:
                self._link_typed_note(subjects[0])
            elif kind is JobKind.EMBED:
                self.embed_notes(subjects[:_TEXTS_BETWEEN_PAUSES])
            else:
                self._work_on_turns(kind, subjects, task)
            if kind in (JobKind.LINK, JobKind.EMBED):  # a note that had no vector can be placed now
                self._core.hub.publish(DraftingProgress(self._pace.status))
            return True

    def _next_jobs(self) -> tuple[JobKind, list[int]]:
        with self._core.database.read() as session:
            for kind in _KINDS:
                if subjects := jobs.next_subjects(session, kind, _TURNS_A_BATCH):
                    break
        return kind, subjects

    def _work_on_turns(self, kind: JobKind, turn_ids: list[int], task: Task) -> None:
        if self._pace.status.state is not QueueState.WAITING:
            self._pace.show(QueueState.RUNNING, self._left())
        if not self._pace.status.done:  # a small first batch puts a graph on the screen sooner
            turn_ids = turn_ids[: _TURNS_A_BATCH // 4]
        with self._core.database.read() as session:
            batch = list(turns.get(session, turn_ids).values())
        self._core.follow_language(turn.text[:200] for turn in batch)
        self._core.space().embedder.load()
        started = time.monotonic()
        if kind is JobKind.DRAFT:
            self._draft(sorted(batch, key=lambda turn: turn.id), task)
        elif kind is JobKind.VECTOR:
            self._embed_first_passages(batch, task)
            with self._core.database.write() as session:
                jobs.finish(session, kind, [turn.id for turn in batch])
        else:
            batch = batch[:_TEXTS_BETWEEN_PAUSES]
            self._embed_later_passages(batch, task)
        self._pace.finished(len(batch), time.monotonic() - started)
        self._pace.show(QueueState.RUNNING, self._left())

    def _embed_first_passages(self, batch: list[Turn], task: Task) -> None:
        by_length = sorted(batch, key=lambda turn: len(turn.text))  # less padding
        for start in range(0, len(batch), _TEXTS_BETWEEN_PAUSES):
            task.raise_if_cancelled()
            some = by_length[start : start + _TEXTS_BETWEEN_PAUSES]
            self._core.space().vectors_of([(turn.text,) for turn in some])

    def _draft(self, batch: list[Turn], task: Task) -> None:
        self._embed_first_passages(batch, task)
        space = self._core.space()
        long_turns = [
            turn.id
            for turn in batch
            if len(turn.text) > jobs.SHORT_TURN_CHARACTERS and space.later_passages(turn.text)
        ]
        with self._core.database.read() as session:
            conversations = {turn.conversation_id for turn in batch}
            speakers = defaultdict(list, turns.speakers(session, conversations))
            whole_notes = wikilinks.written_as_notes(session, conversations)
        self._core.keywords.catch_up()
        rarity = self._core.keywords.rarity()
        kept = [
            turn
            for turn in batch
            if turn.conversation_id in whole_notes
            or is_substantive(turn.text, speakers[turn.conversation_id])
        ]
        keywords = [statistical_keywords(t.text, speakers[t.conversation_id], rarity) for t in kept]
        vectors = space.vectors_of([(turn.text,) for turn in kept])
        similar = space.nearest_notes(vectors, LINKS_A_DRAFT) if kept else []
        with self._core.writer.transaction() as transaction:
            session = transaction.session
            if len(jobs.lookup(session, JobKind.DRAFT, (t.id for t in batch))) < len(batch):
                return  # an import was undone meanwhile; what is still owed is drafted next
            similar = still_live(session, similar)
            first_id = notes.next_id(session)
            drafts = [
                Note(first_id + i, turn.text, turn.speaker, turn.time, words, turn_ids=(turn.id,))
                for i, (turn, words) in enumerate(zip(kept, keywords, strict=True))
            ]
            if drafts:
                group = turns.import_seqs(session, [batch[0].id])[batch[0].id]
                summary = f"Drafted {counted(len(drafts), 'note')}"
                cause = Cause(ChangeKind.DRAFT, Actor.APP, summary, group=group)
                drafted = {t.conversation_id: d.id for t, d in zip(kept, drafts, strict=True)}
                written = written_links(session, drafted) if whole_notes else []
                transaction.apply(cause, drafts, batch_links(drafts, vectors, similar) + written)
            jobs.finish(session, JobKind.DRAFT, [turn.id for turn in batch])
            jobs.add(session, JobKind.PASSAGES, long_turns)

    def _embed_later_passages(self, batch: list[Turn], task: Task) -> None:
        space = self._core.space()
        for turn in batch:
            passages = space.later_passages(turn.text)
            documents = [(turn.text[passage.start : passage.stop],) for passage in passages]
            embedded = []
            for start in range(0, len(documents), _TEXTS_BETWEEN_PAUSES):
                task.raise_if_cancelled()
                embedded.append(space.embedder.embed(documents[start:][:_TEXTS_BETWEEN_PAUSES]))
            if embedded:
                space.add_passages(passages, np.concatenate(embedded))
        with self._core.database.write() as session:
            jobs.finish(session, JobKind.PASSAGES, [turn.id for turn in batch])

    def _link_typed_note(self, note_id: int) -> None:
        with self._core.database.read() as session:
            if (note := notes.get(session, [note_id]).get(note_id)) is None:
                return
        self._core.follow_language([note.content[:200]])
        space = self._core.space(note.content)
        [similar] = space.nearest_notes(space.vectors_of([note.embedded_parts]), LINKS_A_DRAFT + 1)
        with self._core.writer.transaction() as transaction:
            if notes.get(transaction.session, [note_id]).get(note_id) != note:
                return  # changed meanwhile; if it is still live, its job is too
            [similar] = still_live(transaction.session, [similar])
            new_links = similarity_links(note_id, unlinked(transaction.session, note_id, similar))
            if new_links:
                summary = f"Linked a note to {counted(len(new_links), 'similar note')}"
                group = notes.versions(transaction.session, [note_id])[-1][1]
                cause = Cause(ChangeKind.DRAFT, Actor.APP, summary, note_id, group=group)
                transaction.apply(cause, (), new_links)
            jobs.finish(transaction.session, JobKind.LINK, [note_id])
