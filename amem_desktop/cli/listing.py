"""`amem conversations`, `amem read` and `amem notes`."""

from typing import TYPE_CHECKING, Annotated

import typer

from amem_desktop.cli.choices import conversation_ids
from amem_desktop.cli.shell import JsonOption, engine_of, print_json, say
from amem_desktop.library.records import Conversation
from amem_desktop.notes.views import NoteOutline
from amem_desktop.text.strings import counted, one_line
from amem_desktop.text.times import local_iso_day, local_time

if TYPE_CHECKING:
    from amem_desktop.service.api import EngineApi

_NOTES_A_PAGE = 5000


def conversations(context: typer.Context, as_json: JsonOption = False) -> None:
    """List the conversations, those imported last first."""
    with engine_of(context) as engine:
        listed = engine.conversations.listed()
    if as_json:
        print_json({"conversations": [_conversation_json(each) for each in listed]})
        return
    for each in listed:
        days = dict.fromkeys(filter(None, map(local_iso_day, (each.first_time, each.last_time))))
        people = one_line(", ".join(each.people), 60)
        about = counted(each.turns, "turn"), people, " to ".join(days), one_line(each.source, 60)
        say(f"#{each.id}  {one_line(each.title, 80)} ({' · '.join(filter(None, about))})")
    if not listed:
        say("There are no conversations; “amem import” adds some.")


def read(
    context: typer.Context,
    conversation: Annotated[str, typer.Argument(metavar="TITLE", help="Or #NUMBER.")],
    start: Annotated[int, typer.Option(min=1, metavar="N", help="Begin with the Nth turn.")] = 1,
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="Print N turns.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Print a conversation."""
    with engine_of(context) as engine:
        [number] = conversation_ids(engine, [conversation])
        turns = engine.conversations.read(number, start - 1, limit)
    if as_json:
        listed = [
            {"turn_id": t.source_id, "speaker": t.speaker, "time": t.time, "text": t.text}
            for t in turns
        ]
        print_json({"number": number, "turns": listed})
        return
    for turn in turns:
        when = f"{local_time(turn.time):%Y-%m-%d %H:%M}" if turn.time else ""
        say(" · ".join(filter(None, (one_line(turn.speaker, 60), when))))
        for line in [*turn.text.split("\n"), ""]:
            say(f"    {line}".rstrip())


def notes(context: typer.Context, as_json: JsonOption = False) -> None:
    """List the notes, with the facts that cite their turns."""
    with engine_of(context) as engine:
        listed = _every_note(engine)
    if as_json:
        print_json({"notes": [_note_json(each) for each in listed]})
        return
    for each in listed:
        turns = f" ({counted(len(each.source_ids), 'turn')})" if each.source_ids else ""
        say(f"#{each.id}  {each.title}{turns}")
        for fact in each.facts:
            say(f"    - {one_line(fact.text, 240)}{'' if fact.is_current else ' (out of date)'}")
    if not listed:
        say("There are no notes.")


def _every_note(engine: "EngineApi") -> list[NoteOutline]:
    listed: list[NoteOutline] = []
    while page := engine.notes.outlines(listed[-1].id if listed else 0, _NOTES_A_PAGE):
        listed += page
    return listed


def _conversation_json(conversation: Conversation) -> dict[str, object]:
    shown = "title", "source", "turns", "people", "first_time", "last_time", "topics", "pinned"
    return {"number": conversation.id} | {name: getattr(conversation, name) for name in shown}


def _note_json(note: NoteOutline) -> dict[str, object]:
    facts = [
        {"text": fact.text, "turn_id": fact.source_id, "current": fact.is_current}
        for fact in note.facts
    ]
    return {"note_id": note.id, "title": note.title, "turn_ids": note.source_ids, "facts": facts}
