"""Ask: gather evidence for a question, then let the model answer from it."""

import time
from collections.abc import Collection
from dataclasses import replace

from amem_desktop.ask import exchange_store
from amem_desktop.ask.answering import citing, evidence, follow_ups, prompting
from amem_desktop.ask.answering.declining import reason_to_decline
from amem_desktop.ask.chat_memory import ChatMemory
from amem_desktop.ask.records import AnswerOutcome, Evidence, Exchange, Thread
from amem_desktop.ask.workspace_context import Recalling, instructions, with_facts
from amem_desktop.errors import InvalidRequestError
from amem_desktop.jobs.kinds import JobKind
from amem_desktop.jobs.scheduler import Urgency
from amem_desktop.jobs.task import Task
from amem_desktop.llm.language_models import LanguageModels
from amem_desktop.notes.indexes.vector_space import VectorSpace
from amem_desktop.notes.records import ItemId
from amem_desktop.operations import Effect, operation
from amem_desktop.search import item_store
from amem_desktop.search.earm.ranking import FIRST_STAGE_WEIGHT
from amem_desktop.search.operations import Search, checked_query
from amem_desktop.search.records import Rerank, SearchOptions
from amem_desktop.search.reranking.records import RelevanceChanged
from amem_desktop.search.reranking.reranker import Reranked
from amem_desktop.vault import job_queue
from amem_desktop.vault.settings import ModelChoice
from amem_desktop.vault.storage.session import Session
from amem_desktop.vault.vault import Vault

_CORRECTED = 0.5  # a leaning that counts as the user's word on this very question


class Ask:
    """`follows` is the id of the exchange before, for a question in the same conversation."""

    def __init__(
        self, vault: Vault, models: LanguageModels, search: Search, chat_memory: ChatMemory
    ) -> None:
        self._chat_memory, self._recalling = chat_memory, Recalling(vault, search.retriever)
        self._vault, self._models = vault, models
        self._search = search

    @operation(Effect.READS)
    def preview_evidence(self, question: str, follows: int | None) -> list[Evidence]:
        """The evidence before reranking, at once. Nothing is stored."""
        question, text, _ = self._read(question, follows)
        space, _ = self._search.loaded_space(wait=False)
        found = self._search.retriever.retrieve(text, SearchOptions(), space).ranked(
            evidence.PIECES
        )
        scaled = [(item, score * FIRST_STAGE_WEIGHT) for item, score in found]
        return list(self._evidence(text, evidence.leading(question, scaled), {}, (), space))

    @operation(Effect.ADDS)
    def gather(
        self, question: str, follows: int | None, choice: ModelChoice, task: Task
    ) -> Exchange:
        """Find, rerank and store the evidence. If it is plainly beside the point, the outcome is
        already "not found", and `answer` asks the model all the same."""
        question, text, previous = self._read(question, follows)
        recalled = (
            [previous.answer, *(e.memory.text for e in previous.evidence)] if previous else []
        )
        only_tells, unremembered = self._chat_memory.take(question, recalled, choice, task)
        task.report("Searching")
        space, warning = self._search.loaded_space(wait=True)
        found = self._search.reranker.rerank(text, 0, Rerank.EARM, space, choice, task)
        best, is_vouched_for = self._best(question, found)
        facts = self._recalling.facts(text, space)
        exchange = Exchange(
            replace(found.query, title=question),
            previous.thread if previous else found.query.id,
            question,
            self._evidence(
                text, with_facts(question, best, facts), found.judged, facts.replaced, space
            ),
            warning=unremembered or warning or found.warning,
        )
        named = self._search.retriever.named_speakers(text)
        reason = reason_to_decline(text, exchange.evidence, dict(found.ranked), named)
        if only_tells:
            exchange = replace(exchange, outcome=AnswerOutcome.NOTED, answer="Noted.")
        elif reason and not is_vouched_for:
            exchange = citing.declined(exchange, reason)
        with self._vault.write() as session:
            exchange_store.add(session, exchange)
            asked_about = [each.memory.note_id for each in exchange.evidence]
            job_queue.prioritise(session, JobKind.REFINE, filter(None, asked_about), time.time())
        self._vault.events.publish(RelevanceChanged())
        if not exchange.awaits_model:
            self._chat_memory.worker.wake()
        return exchange

    @operation(Effect.ADDS)
    def answer(self, exchange_id: int, choice: ModelChoice, task: Task) -> Exchange:
        """Let the model answer from that evidence. The task's progress has the text so far."""
        with self._vault.read() as session:
            exchange = require_exchange(session, exchange_id)
            earlier = [
                i for i in exchange_store.in_thread_of(session, exchange_id) if i < exchange_id
            ]
            is_follow_up = exchange.query.text != exchange.question
            previous = require_exchange(session, earlier[-1]) if earlier and is_follow_up else None
        if not exchange.evidence:
            return self._store(citing.declined(exchange), "")
        task.report("Reading the evidence")
        asker = self._models.asker(self._models.chosen(choice), Urgency.INTERACTIVE, task)
        space, _ = self._search.loaded_space(wait=False)
        outdated = [each.memory.id for each in exchange.evidence if each.superseded]
        good = self._recalling.examples(exchange.question, space, outdated)
        rules = note.content if (note := instructions(self._vault)) else ""
        prompt = prompting.fitting(exchange.question, exchange.evidence, previous, good, rules)
        try:
            reply = asker.ask(
                prompt,
                prompting.read,
                lambda text: task.report("Answering", text=prompting.answer_so_far(text)),
            )
        finally:
            with self._vault.write() as session:
                exchange_store.add_calls(session, exchange_id, asker.call_ids)
            self._chat_memory.worker.wake()  # only now, so that it never delays an answer
        exchange = replace(citing.answered(exchange, reply.value), model=asker.model_name)
        return self._store(exchange, prompt.in_full())

    @operation(Effect.READS)
    def threads(self, count: int) -> list[Thread]:
        """The latest conversations, newest first."""
        with self._vault.read() as session:
            return exchange_store.threads(session, count)

    @operation(Effect.READS)
    def thread(self, exchange_id: int) -> list[Exchange]:
        """The whole conversation that an exchange belongs to."""
        with self._vault.read() as session:
            return exchange_store.get(session, exchange_store.in_thread_of(session, exchange_id))

    @operation(Effect.READS)
    def prompt(self, exchange_id: int) -> str:
        """Exactly what the model was sent."""
        with self._vault.read() as session:
            return exchange_store.prompt(session, exchange_id) or ""

    def _best(self, question: str, found: Reranked) -> tuple[list[ItemId], bool]:
        """The items to send, and whether the user has called one of them relevant."""
        best = evidence.leading(question, found.ranked)
        wanted = [item for item in best if found.leaning.get(item, 0) > _CORRECTED]
        allowed = {k: s for k, s in found.judged.items() if found.leaning.get(k, 0) >= -_CORRECTED}
        if contenders := evidence.contenders_for_now(question, found.ranked, allowed):
            with self._vault.read() as session:
                known = item_store.get(session, contenders)
            latest = evidence.latest([known[item] for item in contenders if item in known])
            best = list(dict.fromkeys([*wanted, *latest]))
        return best, bool(wanted)

    def _store(self, exchange: Exchange, prompt: str) -> Exchange:
        with self._vault.write() as session:
            require_exchange(session, exchange.id)
            exchange_store.set_answer(session, exchange, prompt)
        self._vault.events.publish(RelevanceChanged())
        return exchange

    def _read(self, question: str, follows: int | None) -> tuple[str, str, Exchange | None]:
        """The question, what to search for, and the exchange that it follows."""
        if not (question := checked_query(question)):
            raise InvalidRequestError("Type a question.")
        with self._vault.read() as session:
            previous = None if follows is None else require_exchange(session, follows)
        return question, follow_ups.search_text(question, previous), previous

    def _evidence(
        self,
        text: str,
        best: list[ItemId],
        scores: dict[ItemId, float],
        replaced: Collection[ItemId],
        space: VectorSpace | None,
    ) -> tuple[Evidence, ...]:
        with self._vault.read() as session:
            updates = item_store.updates_of(session, best)
        items = evidence.with_updates(best, updates)
        found = self._search.reranker.passages(items, text, evidence.PASSAGE_CHARACTERS, space)
        return evidence.in_time_order(text, found, scores, updates, replaced)


def require_exchange(session: Session, exchange_id: int) -> Exchange:
    if found := exchange_store.get(session, [exchange_id]):
        return found[0]
    raise InvalidRequestError(f"There is no question {exchange_id} in this vault.")
