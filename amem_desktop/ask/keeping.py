"""Answers that are kept: saved as a note, or pinned and answered again as the vault changes."""

from contextlib import suppress
from dataclasses import replace

from amem_desktop.ask import exchange_store
from amem_desktop.ask.asking import Asking, Question, require_exchange
from amem_desktop.ask.evidence import room
from amem_desktop.ask.records import Exchange, Pinned
from amem_desktop.ask.writing import as_markdown, title_of
from amem_desktop.errors import BadReplyError, InvalidRequestError, ModelUnavailableError
from amem_desktop.jobs.kinds import JobKind
from amem_desktop.jobs.scheduler import Scheduler, Urgency
from amem_desktop.jobs.task import Task
from amem_desktop.jobs.worker import Worker
from amem_desktop.notes import note_store
from amem_desktop.notes.records import ANSWERS, Citation, Note, NoteState
from amem_desktop.notes.saving import save_notes
from amem_desktop.operations import Effect, operation
from amem_desktop.search import item_store
from amem_desktop.search.reranking import score_store
from amem_desktop.search.reranking.records import RelevanceChanged
from amem_desktop.search.reranking.reranker import Reranker
from amem_desktop.text.keys import document_key
from amem_desktop.text.times import now_iso
from amem_desktop.vault import history, job_queue
from amem_desktop.vault.changes import Actor, Cause, ChangeKind
from amem_desktop.vault.events import Changed, Event
from amem_desktop.vault.settings import ModelChoice
from amem_desktop.vault.vault import Transaction, Vault

_QUIET_SECONDS = 2.0  # an import is many changes, and only the last is worth an answer


class Keeping:
    def __init__(self, vault: Vault, asking: Asking, reranker: Reranker) -> None:
        self._vault, self._asking, self._reranker = vault, asking, reranker
        self._one_at_a_time = Scheduler()
        self.worker = Worker("pinned questions", self._background_step, lambda _: None)
        vault.events.listen(self._on_event)

    @operation(Effect.ADDS)
    def save(self, exchange_id: int) -> int:
        """Make a note of an answer and its citations, unless it has one. Returns the note's id."""
        with self._vault.transaction() as transaction:
            exchange = require_exchange(transaction.session, exchange_id)
            if not exchange.can_be_saved:
                raise InvalidRequestError("Only an answer with sources can be saved.")
            note_id = exchange.saved_as or create(
                transaction, _as_note(exchange), "Saved an answer"
            )
            exchange_store.set_saved(transaction.session, exchange_id, note_id)
        self._vault.events.publish(RelevanceChanged())
        return note_id

    @operation(Effect.DESTROYS)
    def pin(self, exchange_id: int, pinned: bool) -> None:
        """A pinned question is answered again whenever its evidence has changed."""
        with self._vault.read() as session:
            exchange = require_exchange(session, exchange_id)
        digest = self._digest(exchange) if pinned else None
        with self._vault.write() as session:
            exchange_store.set_pinned(session, exchange_id, digest)
        self._vault.events.publish(RelevanceChanged())

    @operation(Effect.READS)
    def pinned(self) -> list[Pinned]:
        """The latest first."""
        with self._vault.read() as session:
            pinned = exchange_store.get(session, exchange_store.pinned(session))
            earlier = exchange_store.get(session, [e.repeats for e in pinned if e.repeats])
        before = {each.id: each for each in earlier}
        return [
            Pinned(each, each.news_since(before[each.repeats]) if each.repeats in before else None)
            for each in reversed(pinned)
        ]

    @operation(Effect.ADDS)
    def refresh(self, choice: ModelChoice, task: Task) -> None:
        """Answer again each pinned question whose evidence has changed."""
        self._refresh(choice, task, Urgency.INTERACTIVE)

    def _refresh(self, choice: ModelChoice, task: Task, urgency: Urgency) -> None:
        with self._one_at_a_time.turn(urgency, task):
            with self._vault.read() as session:
                digests = exchange_store.pinned(session)
                pinned = exchange_store.get(session, digests)
            for exchange in pinned:
                with suppress(InvalidRequestError):  # its scope is gone, or it was forgotten
                    if (digest := self._digest(exchange)) != digests[exchange.id]:
                        self._repeat(exchange, digest, choice, task, urgency)

    def _repeat(
        self, earlier: Exchange, digest: int, choice: ModelChoice, task: Task, urgency: Urgency
    ) -> None:
        """The new answer is kept only if it has news."""
        exchange = self._asking.gather(_again(earlier), choice, task)
        self._asking.store(exchange)
        try:
            if exchange.awaits_model:
                with suppress(ModelUnavailableError, BadReplyError):  # its lines show what is new
                    exchange = self._asking.answer(exchange.id, choice, task, urgency)
        except BaseException:
            self._forget(exchange)
            raise
        has_news = bool(exchange.news_since(earlier))
        with self._vault.write() as session:
            if is_still_pinned := earlier.id in exchange_store.pinned(session):
                exchange_store.set_pinned(session, earlier.id, None)
                exchange_store.set_pinned(session, (exchange if has_news else earlier).id, digest)
        if not (has_news and is_still_pinned):
            self._forget(exchange)
        self._vault.events.publish(RelevanceChanged())

    def _forget(self, exchange: Exchange) -> None:
        with self._reranker.changing(), self._vault.write() as session:
            score_store.forget(session, [exchange.id])

    def _digest(self, exchange: Exchange) -> int:
        evidence = self._asking.glance(_again(exchange), room.SMALL, waits=True)
        with self._vault.read() as session:
            versions = item_store.versions(session, [each.memory.id for each in evidence])
        parts = (f"{e.memory.id} {e.superseded} {versions.get(e.memory.id)}" for e in evidence)
        return document_key((" ".join(parts),))

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Changed) and self._vault.events.subscriber_choice:
            self.worker.wake()

    def _background_step(self, task: Task) -> bool:
        with self._vault.read() as session:
            head, has_pins = history.head(session), bool(exchange_store.pinned(session))
        if not has_pins:
            return False
        task.sleep(_QUIET_SECONDS)
        with self._vault.read() as session:
            is_quiet = history.head(session) == head
        if is_quiet and (choice := self._vault.events.subscriber_choice):
            self._refresh(choice, task, Urgency.BACKGROUND)
        return False


def create(transaction: Transaction, note: Note, summary: str) -> int:
    note_id = note_store.next_id(transaction.session)
    cause = Cause(ChangeKind.CREATE, Actor.USER, summary, note_id)
    save_notes(transaction, cause, [replace(note, id=note_id)])
    job_queue.add(transaction.session, JobKind.LINK, [note_id])
    return note_id


def _again(exchange: Exchange) -> Question:
    text, searched = exchange.question, exchange.query.text
    return Question(text, searched, exchange.scope, exchange.thread, exchange.id)


def _as_note(exchange: Exchange) -> Note:
    """It cites every turn that it has words of, so that erasing follows."""
    return Note(
        0,
        as_markdown(exchange),
        time=now_iso(),
        state=NoteState.REFINED,
        locked=("content", "given_title"),
        section=ANSWERS,
        citations=tuple(
            Citation(each.memory.turn_id, each.quote or each.memory.text)
            for each in exchange.sources
            if each.memory.turn_id
        ),
        given_title=title_of(exchange.question, exchange.scope),
    )
