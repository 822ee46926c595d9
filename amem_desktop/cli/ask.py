"""`amem ask`."""

from typing import TYPE_CHECKING, Annotated

import typer

from amem_desktop.cli.shell import JsonOption, engine_of, print_json, progress_task, say, warn
from amem_desktop.errors import BadReplyError, InvalidRequestError, ModelUnavailableError
from amem_desktop.text.strings import one_line
from amem_desktop.text.times import local_iso_day
from amem_desktop.vault.settings import ModelChoice

if TYPE_CHECKING:  # they would bring numpy into every command
    from amem_desktop.ask.records import Evidence, Exchange


def ask(
    context: typer.Context,
    question: str,
    follow: Annotated[
        bool, typer.Option("--follow", help="Go on from the last question asked.")
    ] = False,
    anyway: Annotated[
        bool, typer.Option("--anyway", help="Ask the model even if the evidence looks irrelevant.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Answer from your history, with sources. Without a model, show the evidence."""
    choice = ModelChoice.from_environment()
    with engine_of(context) as engine, progress_task() as task:
        latest = engine.ask.threads(1) if follow else []
        if follow and not latest:
            raise InvalidRequestError("No question has been asked yet, so none can be followed.")
        follows = engine.ask.thread(latest[0].id)[-1].id if latest else None
        exchange = engine.ask.gather(question, follows, choice, task)
        if exchange.warning:
            warn(exchange.warning)
        try:
            if anyway or exchange.awaits_model:
                exchange = engine.ask.answer(exchange.id, choice, task)
        except (ModelUnavailableError, BadReplyError) as error:
            warn(f"Here is the evidence without an answer. {error}")
    (_print_json if as_json else _print_text)(exchange)


def _sources(exchange: "Exchange") -> list["Evidence"]:
    """The citations, or the evidence itself where no answer could be tied to it."""
    from amem_desktop.ask.records import AnswerOutcome

    if exchange.citations or exchange.outcome in (AnswerOutcome.NOT_FOUND, AnswerOutcome.NOTED):
        return list(exchange.citations)
    return sorted(exchange.evidence, key=lambda each: each.place)


def _print_json(exchange: "Exchange") -> None:
    cited = exchange.citations if exchange.answer else _sources(exchange)
    print_json(
        {
            "answer": exchange.answer or None,
            "citations": [_evidence_json(each) for each in cited],
            "outcome": exchange.outcome,
            "judged": exchange.query.judged,
            "evidence": [_evidence_json(each) for each in exchange.evidence],
        }
    )


def _evidence_json(evidence: "Evidence") -> dict[str, object]:
    memory = evidence.memory
    return {
        "turn_id": memory.source_id,
        "quote": evidence.quote or memory.text,
        "note_id": memory.note_id,
        "conversation": memory.conversation or None,
        "speaker": memory.speaker,
        "time": memory.time,
    }


def _print_text(exchange: "Exchange") -> None:
    from amem_desktop.ask.records import UNSUPPORTED_WARNING, AnswerOutcome

    if exchange.answer:
        say(exchange.answer)
    if exchange.outcome is AnswerOutcome.UNSUPPORTED:
        say(UNSUPPORTED_WARNING)
    for number, each in enumerate(_sources(exchange), 1):
        memory = each.memory
        about = [memory.speaker, local_iso_day(memory.time), memory.origin]
        say(f"\n[{number}] {one_line(' · '.join(filter(None, about)), 90)}")
        say(f"    {one_line(each.quote or memory.text, 400)}")
