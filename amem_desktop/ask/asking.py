"""The way from a question to its stored answer, for the owner, an agent or a pinned question."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from amem_desktop.ask import exchange_store
from amem_desktop.ask.answering import by_code, citing
from amem_desktop.ask.answering.prompting import Guidance
from amem_desktop.ask.answering.writer import Writer
from amem_desktop.ask.evidence import currency, room
from amem_desktop.ask.evidence.gatherer import Gathered, Gatherer, Ranked
from amem_desktop.ask.questions import forms
from amem_desktop.ask.questions.scopes import Reach, Scopes, Shared
from amem_desktop.ask.records import Evidence, Exchange, Form, Scope
from amem_desktop.ask.workspace_context import Recalling, instructions
from amem_desktop.errors import InvalidRequestError, ModelUnavailableError
from amem_desktop.jobs.kinds import JobKind
from amem_desktop.jobs.scheduler import Urgency
from amem_desktop.jobs.task import Task
from amem_desktop.llm.language_models import LanguageModels
from amem_desktop.notes.indexes.vector_space import VectorSpace
from amem_desktop.pages.directory import Directories
from amem_desktop.search.earm.ranking import FIRST_STAGE_WEIGHT
from amem_desktop.search.operations import Search
from amem_desktop.search.records import Rerank, SearchOptions
from amem_desktop.search.reranking import score_store
from amem_desktop.search.reranking.records import Query, RelevanceChanged
from amem_desktop.text.record_texts import map_texts
from amem_desktop.vault import job_queue
from amem_desktop.vault.settings import ModelChoice
from amem_desktop.vault.storage.session import Session
from amem_desktop.vault.vault import Vault

_OUTLINED = Form.SUMMARY, Form.TIMELINE
_UNJUDGED = 40


@dataclass(frozen=True)
class Question:
    text: str
    searched: str  # for a follow-up, with what it takes from the question before
    scope: Scope
    thread: int | None = None
    repeats: int | None = None
    shared: Shared | None = None  # if an agent asks


class Asking:
    def __init__(
        self, vault: Vault, models: LanguageModels, search: Search, directories: Directories
    ) -> None:
        self._vault, self._models, self._search = vault, models, search
        self._recalling = Recalling(vault, search.retriever)
        self._scopes = Scopes(vault, search.retriever, directories)
        self._gatherer = Gatherer(vault, search.retriever, self._recalling)

    def glance(
        self, question: Question, size: room.Room = room.GLANCE, *, waits: bool = False
    ) -> tuple[Evidence, ...]:
        """Evidence without a judge. Unless it `waits`, it also does without the embedder and the
        pages, which may take seconds to load."""
        reading, reach = self._read(question, with_pages=waits)
        space, _ = self._search.loaded_space(wait=waits)
        ranked = self._unjudged(reading, reach, space)
        return self._gatherer.gather(question.text, reading, reach, ranked, size).evidence

    def gather(
        self, question: Question, choice: ModelChoice, task: Task, warning: str = ""
    ) -> Exchange:
        """It is not stored yet. Code has answered it if it could, or declined it."""
        task.report("Searching")
        reading, reach = self._read(question, with_pages=True)
        space, no_meaning = self._search.loaded_space(wait=True)
        ranked, query, not_judged = self._ranked(question, reading, reach, space, choice, task)
        ranked = replace(ranked, embedder=space.embedder if space else None)
        size = self._room(choice, task)
        gathered = self._gatherer.gather(question.text, reading, reach, ranked, size)
        exchange = Exchange(
            replace(query, title=question.text),
            question.thread or query.id,
            question.text,
            gathered.evidence,
            warning=warning or ranked.first_stage.problem or no_meaning or not_judged,
            form=reading.form,
            scope=reach.scope,
            notes_in_scope=gathered.notes_in_scope,
            repeats=question.repeats,
        )
        return _concluded_by_code(exchange, gathered)

    def store(self, exchange: Exchange) -> None:
        with self._vault.write() as session:
            exchange_store.add(session, exchange)
            asked_about = [each.memory.note_id for each in exchange.evidence]
            job_queue.prioritise(session, JobKind.REFINE, filter(None, asked_about), time.time())
        self._vault.events.publish(RelevanceChanged())

    def answer(
        self,
        exchange_id: int,
        choice: ModelChoice,
        task: Task,
        urgency: Urgency = Urgency.INTERACTIVE,
        mask: Callable[[str], str] | None = None,
    ) -> Exchange:
        """With `mask` it is for an agent, and the model sees no secret and none of the user's
        examples or rules."""
        with self._vault.read() as session:
            exchange = require_exchange(session, exchange_id)
            previous = exchange_store.leant_on(session, exchange)
        if not exchange.evidence:
            return self._store_answer(citing.declined(exchange), "")
        task.report("Reading the evidence")
        model = self._models.chosen(choice)
        asker = self._models.asker(model, urgency, task)
        guidance = Guidance() if mask else self._guidance(exchange, previous)
        writer = Writer(asker, guidance, room.for_size(model.identify(task).billions), task)
        try:
            answered = writer.answer(map_texts(mask, exchange) if mask else exchange)
        finally:
            with self._vault.write() as session:
                exchange_store.add_calls(session, exchange_id, asker.call_ids)
        prompts = "\n\n".join(prompt.in_full() for prompt in writer.prompts)
        return self._store_answer(replace(answered, model=asker.model_name), prompts)

    def _read(self, question: Question, *, with_pages: bool) -> tuple[forms.Reading, Reach]:
        scopes = self._scopes
        reading = forms.read(question.text, question.searched, scopes.dates(question.shared))
        reach = scopes.reach(question.scope, question.shared)
        reach = scopes.during(reach, reading.days) if reading.days else reach
        may_have_a_page = with_pages and reading.form in _OUTLINED and reading.has_subject
        if may_have_a_page and (on_page := scopes.about(reach, reading.text)):
            return replace(reading, text="", has_subject=False), on_page
        return reading, reach

    def _unjudged(self, reading: forms.Reading, reach: Reach, space: VectorSpace | None) -> Ranked:
        permitted = reach.shared.permitted if reach.shared else None
        retriever = self._search.retriever
        found = retriever.retrieve(reading.text, SearchOptions(), space, permitted, reach.keys)
        final = {item: FIRST_STAGE_WEIGHT * score for item, score in found.ranked(_UNJUDGED)}
        return Ranked(found, final, space=space)

    def _ranked(
        self,
        question: Question,
        reading: forms.Reading,
        reach: Reach,
        space: VectorSpace | None,
        choice: ModelChoice,
        task: Task,
    ) -> tuple[Ranked, Query, str]:
        """With its stored query, and a warning. A summary needs coverage, and so no judge."""
        if reading.form in _OUTLINED:
            ranked = self._unjudged(reading, reach, space)
            with self._vault.write() as session:
                return ranked, score_store.add_unranked(session, question.searched), ""
        permitted = reach.shared.permitted if reach.shared else None
        least = currency.JUDGED_FOR_NOW * currency.asks_now(question.text)
        found = self._search.reranker.rerank(
            reading.text, 0, Rerank.EARM, space, choice, task, permitted, reach.keys, least
        )
        ranked = Ranked(found.first_stage, dict(found.ranked), found.judged, found.leaning, space)
        return ranked, found.query, found.warning

    def _room(self, choice: ModelChoice, task: Task) -> room.Room:
        with suppress(ModelUnavailableError):
            return room.for_size(self._models.chosen(choice).identify(task).billions)
        return room.SMALL

    def _guidance(self, exchange: Exchange, previous: Exchange | None) -> Guidance:
        """A liked answer carries its own evidence, which may lie outside a scope."""
        space, _ = self._search.loaded_space(wait=False)
        outdated = [each.memory.id for each in exchange.evidence if each.superseded]
        is_open = exchange.scope.is_everything and not exchange.form.is_long
        good = self._recalling.examples(exchange.question, space, outdated) if is_open else []
        return Guidance(previous, good, note.content if (note := instructions(self._vault)) else "")

    def _store_answer(self, exchange: Exchange, prompts: str) -> Exchange:
        with self._search.reranker.changing(), self._vault.write() as session:
            require_exchange(session, exchange.id)
            exchange_store.set_answer(session, exchange, prompts)
        self._vault.events.publish(RelevanceChanged())
        return exchange


def require_exchange(session: Session, exchange_id: int) -> Exchange:
    if found := exchange_store.get(session, [exchange_id]):
        return found[0]
    raise InvalidRequestError(f"There is no question {exchange_id} in this vault.")


def _concluded_by_code(exchange: Exchange, gathered: Gathered) -> Exchange:
    if gathered.why_declined:
        return citing.declined(exchange, gathered.why_declined)
    answered = by_code.answer(exchange, gathered.lines)
    has_no_steps = answered.form is Form.HOW_TO and answered.awaits_model
    return replace(answered, form=Form.FACT) if has_no_steps else answered
