"""Embedding and draft notes: all that is done to a turn without the language model."""

import time
from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, count

from amem_desktop.arrays import Vectors
from amem_desktop.errors import EmbedderUnavailableError
from amem_desktop.jobs.kinds import JobKind
from amem_desktop.jobs.progress import ProgressMeter, QueueState, QueueStatus
from amem_desktop.jobs.scheduler import Scheduler, Urgency
from amem_desktop.jobs.task import Task
from amem_desktop.jobs.worker import Worker
from amem_desktop.notes import note_store
from amem_desktop.notes.drafting import run_store
from amem_desktop.notes.drafting.links import (
    LINKS_A_DRAFT,
    batch_links,
    similarity_links,
    still_live,
    unlinked,
    written_links,
)
from amem_desktop.notes.drafting.segment_drafts import TurnRun, plan_drafts
from amem_desktop.notes.events import DraftingProgress, EmbedderChanged
from amem_desktop.notes.indexes.embeddings import Embeddings
from amem_desktop.notes.indexes.keyword_index import KeywordIndex
from amem_desktop.notes.indexes.note_vectors import Match
from amem_desktop.notes.indexes.vector_space import TEXTS_BETWEEN_PAUSES, stored_space_name
from amem_desktop.notes.records import Note
from amem_desktop.notes.saving import save_notes
from amem_desktop.operations import Effect, operation
from amem_desktop.sources import turn_store
from amem_desktop.sources.records import Turn
from amem_desktop.text.strings import counted
from amem_desktop.vault import job_queue
from amem_desktop.vault.changes import Actor, Cause, ChangeKind
from amem_desktop.vault.events import Changed, Event
from amem_desktop.vault.vault import Transaction, Vault

# In the order done.
_KINDS = (JobKind.LINK, JobKind.EMBED, JobKind.DRAFT, JobKind.VECTOR, JobKind.PASSAGES)
# A batch has a price of its own in queries, but an edited note waits for the one under way.
_MOST_TURNS_A_BATCH, _MOST_CHARACTERS_A_BATCH = 1024, 250_000
_CHARACTERS_EMBEDDED = 1000  # of a long turn, at first
_FIRST_BATCH = 64  # a small one puts a graph on the screen sooner


class Drafts:
    def __init__(self, vault: Vault, embeddings: Embeddings, keywords: KeywordIndex) -> None:
        self._vault, self._embeddings, self._keywords = vault, embeddings, keywords
        self._one_step = Scheduler()
        self._meter = ProgressMeter(
            lambda status: vault.events.publish(DraftingProgress(status)), None
        )
        self.worker = Worker("drafts", self._background_step, self._show_blocked, vault.pacer)
        vault.events.listen(self._on_event)

    @operation(Effect.READS)
    def status(self) -> QueueStatus:
        return self._meter.status

    @operation(Effect.ADDS)
    def finish(self, task: Task) -> None:
        """Embed and draft everything that waits for it."""
        self._embeddings.follow_language(())  # also after an import that added nothing
        total = self._left()
        while left := self._left():
            total = max(total, left)
            task.report("Embedding", total - left, total)
            self._step(task)

    @operation(Effect.ADDS)
    def finish_notes(self, task: Task) -> None:
        """Only the notes that were typed or edited, and if the embedder cannot load, not those."""
        with suppress(EmbedderUnavailableError):  # a search says so, and goes by keywords
            while self._left(JobKind.LINK, JobKind.EMBED):
                self._step(task)

    def embed_notes(self, note_ids: Sequence[int]) -> None:
        """Give these notes the vectors of their present text."""
        with self._vault.read() as session:
            embedded = note_store.get(session, note_ids)
        space = self._embeddings.space()
        space.vectors_of([note.embedded_parts for note in embedded.values()])
        with self._vault.write() as session:
            if space.name != stored_space_name(session):
                return
            now = note_store.get(session, note_ids)
            unchanged = [i for i in note_ids if now.get(i) == embedded.get(i)]
            job_queue.finish(session, JobKind.EMBED, unchanged)

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Changed | EmbedderChanged):
            self.worker.wake()

    def _background_step(self, task: Task) -> bool:
        return self._vault.events.subscriber_choice is not None and self._step(task)

    def _show_blocked(self, reason: str) -> None:
        self._meter.show(QueueState.WAITING, self._left(), reason)

    def _left(self, *kinds: JobKind) -> int:
        with self._vault.read() as session:
            return job_queue.count(session, *(kinds or _KINDS))

    def _step(self, task: Task) -> bool:
        with self._one_step.turn(Urgency.BACKGROUND, task):
            kind, subjects = self._next_jobs()
            if not subjects:
                self._meter.show(QueueState.IDLE, 0)
                return False
            if kind is JobKind.LINK:
                self._link_typed_note(subjects[0])
            elif kind is JobKind.EMBED:
                self.embed_notes(subjects[:TEXTS_BETWEEN_PAUSES])
            else:
                self._work_on_turns(kind, subjects, task)
            if kind in (JobKind.LINK, JobKind.EMBED):  # a note that had no vector can be placed now
                self._vault.events.publish(DraftingProgress(self._meter.status))
            return True

    def _next_jobs(self) -> tuple[JobKind, list[int]]:
        with self._vault.read() as session:
            for kind in _KINDS:
                if subjects := job_queue.next_subjects(session, kind, _MOST_TURNS_A_BATCH):
                    break
        return kind, subjects

    def _work_on_turns(self, kind: JobKind, turn_ids: list[int], task: Task) -> None:
        if self._meter.status.state is not QueueState.WAITING:
            self._meter.show(QueueState.RUNNING, self._left())
        if kind is JobKind.PASSAGES:
            turn_ids = turn_ids[:TEXTS_BETWEEN_PAUSES]
        elif not self._meter.status.done:
            turn_ids = turn_ids[:_FIRST_BATCH]
        batch = self._batch_of(turn_ids)
        self._embeddings.follow_language(turn.text[:200] for turn in batch)
        self._embeddings.space().embedder.load()
        started = time.monotonic()
        if kind is JobKind.DRAFT:
            self._draft(sorted(batch, key=lambda turn: turn.id), task)
        elif kind is JobKind.VECTOR:
            self._embed_first_passages(batch, task)
            with self._vault.write() as session:
                job_queue.finish(session, kind, [turn.id for turn in batch])
        else:
            self._embed_later_passages(batch, task)
        self._meter.finished(len(batch), time.monotonic() - started)
        self._meter.show(QueueState.RUNNING, self._left())

    def _batch_of(self, turn_ids: list[int]) -> list[Turn]:
        with self._vault.read() as session:
            found = turn_store.get(session, turn_ids)
        turns = [found[turn_id] for turn_id in turn_ids if turn_id in found]
        work = accumulate(min(len(turn.text), _CHARACTERS_EMBEDDED) for turn in turns)
        return turns[: bisect_right([*work], _MOST_CHARACTERS_A_BATCH)]

    def _embed_first_passages(self, batch: list[Turn], task: Task) -> None:
        self._embeddings.space().vectors_of([(turn.text,) for turn in batch], task)

    def _draft(self, batch: list[Turn], task: Task) -> None:
        self._embed_first_passages(batch, task)
        space = self._embeddings.space()
        long_turns = [
            turn.id
            for turn in batch
            if len(turn.text) > job_queue.SHORT_TURN_CHARACTERS and space.later_passages(turn.text)
        ]
        with self._vault.read() as session:
            runs = run_store.runs(session, batch, extending=True)
        self._keywords.catch_up()
        drafts, left_waiting = plan_drafts(runs, space, self._keywords.rarity(), task)
        done = {turn.id for turn in batch} - left_waiting
        vectors = space.vectors_of([draft.embedded_parts for draft in drafts], task)
        similar = space.nearest_notes(vectors, LINKS_A_DRAFT + 1) if drafts else []
        with self._vault.transaction() as transaction:
            session = transaction.session
            extended = {run.extends.id: run.extends for run in runs if run.extends}
            if len(job_queue.lookup(session, JobKind.DRAFT, done)) < len(done) or (
                extended and note_store.get(session, extended) != extended
            ):
                return  # undone or edited meanwhile; what is still owed is drafted next
            if drafts:
                _save_drafts(transaction, runs, drafts, vectors, similar, min(done))
            job_queue.finish(session, JobKind.DRAFT, done)
            job_queue.add(session, JobKind.PASSAGES, done.intersection(long_turns))

    def _embed_later_passages(self, batch: list[Turn], task: Task) -> None:
        for turn in batch:
            self._embeddings.space().embed_later_passages(turn.text, task)
        with self._vault.write() as session:
            job_queue.finish(session, JobKind.PASSAGES, [turn.id for turn in batch])

    def _link_typed_note(self, note_id: int) -> None:
        with self._vault.read() as session:
            if (note := note_store.get(session, [note_id]).get(note_id)) is None:
                return
        self._embeddings.follow_language([note.content[:200]])
        space = self._embeddings.space(note.content)
        [similar] = space.nearest_notes(space.vectors_of([note.embedded_parts]), LINKS_A_DRAFT + 1)
        with self._vault.transaction() as transaction:
            if note_store.get(transaction.session, [note_id]).get(note_id) != note:
                return  # changed meanwhile; if it is still live, its job is too
            [similar] = still_live(transaction.session, [similar])
            new_links = similarity_links(note_id, unlinked(transaction.session, note_id, similar))
            if new_links and not note.is_inside_a_note:
                summary = f"Linked a note to {counted(len(new_links), 'similar note')}"
                group = note_store.versions(transaction.session, [note_id])[-1][1]
                cause = Cause(ChangeKind.DRAFT, Actor.APP, summary, note_id, group=group)
                save_notes(transaction, cause, (), new_links)
            job_queue.finish(transaction.session, JobKind.LINK, [note_id])


def _save_drafts(
    transaction: Transaction,
    runs: list[TurnRun],
    drafts: list[Note],
    vectors: Vectors,
    similar: list[list[Match]],
    first_turn_id: int,
) -> None:
    """A draft that was extended keeps its links and gets no more."""
    session = transaction.session
    new = [at for at, draft in enumerate(drafts) if not draft.id]
    new_ids = count(note_store.next_id(session))
    drafts = [replace(draft, id=draft.id or next(new_ids)) for draft in drafts]
    similar = still_live(session, [similar[at] for at in new])
    links = batch_links([drafts[at] for at in new], vectors[new], similar) if new else []
    conversation_of = {
        t.id: t.conversation_id for run in runs if run.is_document for t in run.turns
    }
    if documents := {
        conversation_of[i]: d.id for d in drafts if (i := d.turn_ids[0]) in conversation_of
    }:
        links += written_links(session, documents)
    summary = f"Drafted {counted(len(new), 'note')}" if new else "Added later turns"
    group = turn_store.import_seqs(session, [first_turn_id])[first_turn_id]
    save_notes(transaction, Cause(ChangeKind.DRAFT, Actor.APP, summary, group=group), drafts, links)
