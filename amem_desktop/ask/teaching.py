"""The user's feedback on an answer: keeping it as an example, or amending the instructions."""

from dataclasses import replace
from functools import partial

from amem_desktop.ask import exchange_store
from amem_desktop.ask.answering import guidance
from amem_desktop.ask.answering.prompting import INSTRUCTION_BYTES
from amem_desktop.ask.asking import require_exchange
from amem_desktop.ask.keeping import create
from amem_desktop.ask.records import AnswerOutcome
from amem_desktop.ask.workspace_context import instructions
from amem_desktop.errors import BadReplyError, InvalidRequestError, ModelUnavailableError
from amem_desktop.jobs.scheduler import Urgency
from amem_desktop.jobs.task import Task
from amem_desktop.llm.language_models import LanguageModels
from amem_desktop.notes import note_store
from amem_desktop.notes.records import INSTRUCTIONS, MemoryType, Note, NoteState
from amem_desktop.notes.saving import save_notes
from amem_desktop.operations import Effect, operation
from amem_desktop.search.reranking.records import RelevanceChanged
from amem_desktop.text.strings import clean_text, one_line
from amem_desktop.text.times import now_iso
from amem_desktop.vault.changes import Actor, Cause, ChangeKind
from amem_desktop.vault.settings import ModelChoice
from amem_desktop.vault.vault import Vault
from amem_desktop.workspace.records import Amendment


class Teaching:
    def __init__(self, vault: Vault, models: LanguageModels) -> None:
        self._vault, self._models = vault, models

    @operation(Effect.DESTROYS)
    def mark_good(self, exchange_id: int, good: bool) -> None:
        """Keep an answer as an example for similar questions, or stop doing so."""
        with self._vault.transaction() as transaction:
            session = transaction.session
            exchange = require_exchange(session, exchange_id)
            if exchange.outcome not in (AnswerOutcome.ANSWERED, AnswerOutcome.UNSUPPORTED):
                raise InvalidRequestError("Only an answer can be kept as an example.")
            if good and exchange.example_id is None:
                note = guidance.example_note(exchange)
                exchange_store.set_example(
                    session, exchange_id, create(transaction, note, "Marked an answer good")
                )
            elif exchange.example_id and not good:
                note = note_store.get(session, [exchange.example_id])[exchange.example_id]
                cause = Cause(ChangeKind.ARCHIVE, Actor.USER, "Archived an example", note.id)
                save_notes(transaction, cause, [replace(note, archived=True)])
        self._vault.events.publish(RelevanceChanged())

    @operation(Effect.READS)
    def propose(
        self, exchange_id: int, correction: str, choice: ModelChoice, task: Task
    ) -> Amendment:
        """What a correction would change in the assistant's instructions. Nothing is changed."""
        if not (correction := one_line(clean_text(correction), 600)):
            raise InvalidRequestError("Say what should be different.")
        with self._vault.read() as session:
            exchange = require_exchange(session, exchange_id)
        before = note.content if (note := instructions(self._vault)) else ""
        rule, model, asker = guidance.ProposedRule(correction), "", None
        try:
            asker = self._models.asker(self._models.chosen(choice), Urgency.INTERACTIVE, task)
            read = partial(guidance.read_rule, correction=correction)
            rule = asker.ask(guidance.rule_prompt(before, exchange, correction), read).value
            model = asker.model_name
        except (ModelUnavailableError, BadReplyError):
            pass  # the user's own words are a rule too
        finally:
            with self._vault.write() as session:
                exchange_store.add_calls(session, exchange_id, asker.call_ids if asker else [])
        return Amendment(before, guidance.amended(before, rule), model)

    @operation(Effect.DESTROYS)
    def accept(self, amendment: Amendment) -> None:
        lines = clean_text(amendment.after).splitlines()
        text = "\n".join(filter(None, map(str.strip, lines)))
        if not text or len(text.encode()) > INSTRUCTION_BYTES:
            raise InvalidRequestError(
                f"The instructions must have from 1 to {INSTRUCTION_BYTES} letters, or a third of "
                "that in Korean."
            )
        with self._vault.transaction() as transaction:
            note = instructions(self._vault)
            if (note.content if note else "") != amendment.before:
                raise InvalidRequestError("The instructions have changed since this was proposed.")
            summary = "Changed the assistant's instructions"
            if note:
                save_notes(
                    transaction,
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
                create(transaction, note, summary)
