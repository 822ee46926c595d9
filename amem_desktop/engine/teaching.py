"""The user's feedback on an answer: keeping it as an example, or amending the instructions."""

from dataclasses import replace
from functools import partial

from amem_desktop.domain.answers import Outcome
from amem_desktop.domain.errors import BadReplyError, InvalidRequestError, ModelUnavailableError
from amem_desktop.domain.events import RelevanceChanged
from amem_desktop.domain.history import Actor, Cause, ChangeKind
from amem_desktop.domain.notes import MemoryType, Note, NoteState
from amem_desktop.domain.settings import ModelChoice
from amem_desktop.domain.task import Task
from amem_desktop.domain.text import clean_text, one_line
from amem_desktop.domain.times import now_iso
from amem_desktop.domain.work import JobKind
from amem_desktop.domain.workspace import INSTRUCTIONS, Amendment
from amem_desktop.engine.ask import require_exchange
from amem_desktop.engine.asker import LoggingAsker
from amem_desktop.engine.core import Core
from amem_desktop.engine.recalling import instructions
from amem_desktop.engine.scheduler import Urgency
from amem_desktop.engine.writer import Transaction
from amem_desktop.memory.answering import guidance
from amem_desktop.memory.answering.prompting import INSTRUCTION_BYTES
from amem_desktop.store import exchanges, jobs, notes


class Teaching:
    def __init__(self, core: Core) -> None:
        self._core = core

    def mark_good(self, exchange_id: int, good: bool) -> None:
        with self._core.writer.transaction() as transaction:
            session = transaction.session
            exchange = require_exchange(session, exchange_id)
            if exchange.outcome not in (Outcome.ANSWERED, Outcome.UNSUPPORTED):
                raise InvalidRequestError("Only an answer can be kept as an example.")
            if good and exchange.example_id is None:
                note = guidance.example_note(exchange)
                exchanges.set_example(
                    session, exchange_id, _create(transaction, note, "Marked an answer good")
                )
            elif exchange.example_id and not good:
                note = notes.get(session, [exchange.example_id])[exchange.example_id]
                cause = Cause(ChangeKind.ARCHIVE, Actor.USER, "Archived an example", note.id)
                transaction.apply(cause, [replace(note, archived=True)])
        self._core.hub.publish(RelevanceChanged())

    def propose(
        self, exchange_id: int, correction: str, choice: ModelChoice, task: Task
    ) -> Amendment:
        if not (correction := one_line(clean_text(correction), 600)):
            raise InvalidRequestError("Say what should be different.")
        with self._core.database.read() as session:
            exchange = require_exchange(session, exchange_id)
        before = note.content if (note := instructions(self._core)) else ""
        rule, model, asker = guidance.Rule(correction), "", None
        try:
            asker = LoggingAsker(
                self._core, self._core.language_model(choice), Urgency.INTERACTIVE, None, task
            )
            read = partial(guidance.read_rule, correction=correction)
            rule = asker.ask(guidance.rule_prompt(before, exchange, correction), read).value
            model = asker.model_name
        except (ModelUnavailableError, BadReplyError):
            pass  # the user's own words are a rule too
        finally:
            with self._core.database.write() as session:
                exchanges.add_calls(session, exchange_id, asker.call_ids if asker else [])
        return Amendment(before, guidance.amended(before, rule), model)

    def accept(self, amendment: Amendment) -> None:
        lines = clean_text(amendment.after).splitlines()
        text = "\n".join(filter(None, map(str.strip, lines)))
        if not text or len(text.encode()) > INSTRUCTION_BYTES:
            raise InvalidRequestError(
                f"The instructions must have from 1 to {INSTRUCTION_BYTES} letters, or a third of "
                "that in Korean."
            )
        with self._core.writer.transaction() as transaction:
            note = instructions(self._core)
            if (note.content if note else "") != amendment.before:
                raise InvalidRequestError("The instructions have changed since this was proposed.")
            summary = "Changed the assistant's instructions"
            if note:
                transaction.apply(
                    Cause(ChangeKind.EDIT, Actor.USER, summary, note.id),
                    [replace(note, content=text)],
                )
            else:
                note = Note(
                    0,
                    text,
                    time=now_iso(),
                    keywords=("Instructions",),
                    memory_type=MemoryType.PROCEDURAL,
                    state=NoteState.REFINED,
                    section=INSTRUCTIONS,
                )
                _create(transaction, note, summary)


def _create(transaction: Transaction, note: Note, summary: str) -> int:
    note_id = notes.next_id(transaction.session)
    transaction.apply(
        Cause(ChangeKind.CREATE, Actor.USER, summary, note_id), [replace(note, id=note_id)]
    )
    jobs.add(transaction.session, JobKind.LINK, [note_id])
    return note_id
