"""Ask: gather evidence for a question, then let the model answer from it."""

from amem_desktop.ask import exchange_store
from amem_desktop.ask.answering import citing
from amem_desktop.ask.asking import Asking, Question, require_exchange
from amem_desktop.ask.chat_memory import ChatMemory
from amem_desktop.ask.questions import follow_ups
from amem_desktop.ask.records import AnswerOutcome, Evidence, Exchange, Scope, Thread
from amem_desktop.errors import InvalidRequestError
from amem_desktop.jobs.task import Task
from amem_desktop.operations import Effect, operation
from amem_desktop.search.operations import checked_query
from amem_desktop.vault.settings import ModelChoice
from amem_desktop.vault.vault import Vault


class Ask:
    """`follows` is the id of the exchange before, for a question in the same conversation. Without
    a `scope` of its own, a question keeps that one's."""

    def __init__(self, vault: Vault, asking: Asking, chat_memory: ChatMemory) -> None:
        self._vault, self._asking, self._chat_memory = vault, asking, chat_memory

    @operation(Effect.READS)
    def preview_evidence(
        self, question: str, follows: int | None, scope: Scope | None = None
    ) -> list[Evidence]:
        """The evidence before reranking, at once. Nothing is stored."""
        return list(self._asking.glance(self._read(question, follows, scope)[0]))

    @operation(Effect.ADDS)
    def gather(
        self,
        question: str,
        follows: int | None,
        choice: ModelChoice,
        task: Task,
        scope: Scope | None = None,
    ) -> Exchange:
        """Find and store the evidence. If code can answer from it, or it is plainly beside the
        point, no model is awaited; `answer` asks one all the same."""
        asked, previous = self._read(question, follows, scope)
        recalled = (
            [previous.answer, *(e.memory.text for e in previous.evidence)] if previous else []
        )
        only_tells, unremembered = self._chat_memory.take(asked.text, recalled, choice, task)
        exchange = self._asking.gather(asked, choice, task, unremembered)
        if only_tells:
            exchange = citing.concluded(exchange, "Noted.", (), {}, AnswerOutcome.NOTED)
        self._asking.store(exchange)
        if not exchange.awaits_model:
            self._chat_memory.worker.wake()
        return exchange

    @operation(Effect.ADDS)
    def answer(self, exchange_id: int, choice: ModelChoice, task: Task) -> Exchange:
        """Let the model answer from that evidence. The task's progress has the text so far."""
        try:
            return self._asking.answer(exchange_id, choice, task)
        finally:
            self._chat_memory.worker.wake()  # only now, so that it never delays an answer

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

    def _read(
        self, question: str, follows: int | None, scope: Scope | None
    ) -> tuple[Question, Exchange | None]:
        if not (question := checked_query(question)):
            raise InvalidRequestError("Type a question.")
        with self._vault.read() as session:
            previous = None if follows is None else require_exchange(session, follows)
        if scope is None:
            scope = previous.scope if previous else Scope()
        leant_on = previous if previous and previous.scope == scope else None
        searched = follow_ups.search_text(question, leant_on)
        return Question(question, searched, scope, previous.thread if previous else None), previous
