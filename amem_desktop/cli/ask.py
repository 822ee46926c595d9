"""`amem ask`, `amem summarise` and `amem pinned`."""

from typing import TYPE_CHECKING, Annotated

import typer

from amem_desktop.cli.shell import JsonOption, engine_of, print_json, progress_task, say, warn
from amem_desktop.errors import BadReplyError, InvalidRequestError, ModelUnavailableError
from amem_desktop.text.strings import one_line
from amem_desktop.text.times import local_iso_day
from amem_desktop.vault.settings import ModelChoice

if TYPE_CHECKING:  # they would bring numpy into every command
    from amem_desktop.ask.records import Evidence, Exchange

InConversation = Annotated[
    int | None, typer.Option(metavar="NUMBER", help="Only this conversation.")
]
OnPage = Annotated[
    str, typer.Option(metavar="NAME", help="Only this page: a person, a thing or a topic.")
]
InPeriod = Annotated[
    str, typer.Option(metavar="DAYS", help='Only these days, such as "March 2025" or "last week".')
]
AmongNotes = Annotated[
    list[int] | None, typer.Option(metavar="ID", help="Only this note; may be repeated.")
]
UsesModel = Annotated[bool, typer.Option(help="Without the model, give the cited lines.")]
Saves = Annotated[bool, typer.Option("--save", help="Keep the answer as a note.")]
Pins = Annotated[bool, typer.Option("--pin", help="Answer it again when your history changes.")]


def ask(
    context: typer.Context,
    question: str,
    conversation: InConversation = None,
    page: OnPage = "",
    period: InPeriod = "",
    note: AmongNotes = None,
    follow: Annotated[
        bool, typer.Option("--follow", help="Go on from the last question asked.")
    ] = False,
    anyway: Annotated[
        bool, typer.Option("--anyway", help="Ask the model even if the evidence looks irrelevant.")
    ] = False,
    model: UsesModel = True,
    save: Saves = False,
    pin: Pins = False,
    as_json: JsonOption = False,
) -> None:
    """Answer from your history, with sources. Without a model, show the evidence."""
    from amem_desktop.ask.records import Scope

    choice = ModelChoice.from_environment()
    scope = Scope(conversation, page, period, tuple(note) if note else None)
    with engine_of(context) as engine, progress_task() as task:
        latest = engine.ask.threads(1) if follow else []
        if follow and not latest:
            raise InvalidRequestError("No question has been asked yet, so none can be followed.")
        follows = engine.ask.thread(latest[0].id)[-1].id if latest else None
        own_scope = None if scope.is_everything else scope
        exchange = engine.ask.gather(question, follows, choice, task, own_scope)
        if exchange.warning:
            warn(exchange.warning)
        try:
            if model and (anyway or exchange.awaits_model):
                exchange = engine.ask.answer(exchange.id, choice, task)
        except (ModelUnavailableError, BadReplyError) as error:
            warn(f"Here is the evidence without an answer. {error}")
        if pin:
            engine.keeping.pin(exchange.id, True)
        if save and exchange.can_be_saved:
            warn(f"Saved as note {engine.keeping.save(exchange.id)}.")
        elif save:
            warn("There is no answer to save.")
    print_json(_as_json(exchange)) if as_json else _print_text(exchange)


def summarise(
    context: typer.Context,
    subject: Annotated[str, typer.Argument(help="What about; by default all in scope.")] = "",
    conversation: InConversation = None,
    page: OnPage = "",
    period: InPeriod = "",
    note: AmongNotes = None,
    model: UsesModel = True,
    save: Saves = False,
    pin: Pins = False,
    as_json: JsonOption = False,
) -> None:
    """Summarise a subject, a conversation, a page, a period or some notes, with sources."""
    from amem_desktop.ask.records import SUMMARISE

    question, scope = f"{SUMMARISE} {subject}".strip(), (conversation, page, period, note)
    ask(context, question, *scope, model=model, save=save, pin=pin, as_json=as_json)


def pinned(
    context: typer.Context,
    unpin: Annotated[int | None, typer.Option(metavar="NUMBER", help="Unpin this one.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Bring the pinned questions up to date, and show what has changed."""
    from amem_desktop.ask.writing import title_of

    with engine_of(context) as engine, progress_task() as task:
        if unpin is not None:
            if unpin not in (each.exchange.id for each in engine.keeping.pinned()):
                raise InvalidRequestError(f"No pinned question has the number {unpin}.")
            engine.keeping.pin(unpin, False)
        engine.keeping.refresh(ModelChoice.from_environment(), task)
        found = engine.keeping.pinned()
    if as_json:
        rows = [
            {"number": each.exchange.id, "question": each.exchange.question}
            | _as_json(each.exchange)
            | {"changed": vars(each.news) if each.news else None}
            for each in found
        ]
        print_json({"pinned": rows})
        return
    if not found:
        say("No question is pinned. Ask one with --pin.")
    for each in found:
        exchange = each.exchange
        say(f"{exchange.id}. {title_of(exchange.question, exchange.scope)}")
        _print_text(exchange)
        for line in each.news.lines if each.news else ():
            say(line)
        say("")


def _as_json(exchange: "Exchange") -> dict[str, object]:
    best_first = sorted(exchange.evidence, key=lambda each: each.place)
    return {
        "answer": exchange.answer or None,
        "citations": [*map(_evidence_json, exchange.citations if exchange.answer else best_first)],
        "outcome": exchange.outcome,
        "form": exchange.form,
        "claims": [
            {"text": c.text, "sources": c.sources, "heading": c.heading, "outdated": c.is_outdated}
            for c in exchange.claims
        ],
        "scope": exchange.scope.name or None,
        "notes_read": exchange.notes_read,
        "notes_in_scope": exchange.notes_in_scope,
        "judged": exchange.query.judged,
        "evidence": [*map(_evidence_json, exchange.evidence)],
    }


def _evidence_json(evidence: "Evidence") -> dict[str, object]:
    memory = evidence.memory
    return {
        "number": evidence.number,
        "turn_id": memory.source_id,
        "quote": evidence.quote or memory.text,
        "note_id": memory.note_id,
        "conversation": memory.conversation or None,
        "speaker": memory.speaker,
        "time": memory.time,
    }


def _print_text(exchange: "Exchange") -> None:
    from amem_desktop.ask.records import UNSUPPORTED_WARNING, AnswerOutcome
    from amem_desktop.ask.writing import body

    for line in "\n".join(body(exchange)).splitlines():
        say(line)
    if exchange.outcome is AnswerOutcome.UNSUPPORTED:
        say(UNSUPPORTED_WARNING)
    if exchange.sources:
        say(f"\n{exchange.coverage or 'Sources'}:")
    for each in exchange.sources:
        memory = each.memory
        about = [memory.speaker, local_iso_day(memory.time), memory.origin]
        say(f"[{each.number}] {one_line(' · '.join(filter(None, about)), 90)}")
