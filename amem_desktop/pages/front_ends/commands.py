"""`amem pages`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from amem_desktop.cli.shell import JsonOption, engine_of, print_json, say
from amem_desktop.errors import InvalidRequestError
from amem_desktop.text.strings import counted, one_line
from amem_desktop.text.times import local_iso_day

if TYPE_CHECKING:  # which would load NumPy for every command
    from amem_desktop.pages.records import Line, Page, Subject


def pages(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(help="A page's name or alias.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="Read so many of the latest facts.")] = 200,
    as_json: JsonOption = False,
) -> None:
    """List the pages of people, names and topics, or print one."""
    with engine_of(context) as engine:
        listed = engine.pages.listed()
        page = None if name is None else engine.pages.page(_called(name, listed).key, limit)
    if as_json:
        print_json(_page_json(page) if page else {"pages": list(map(_subject_json, listed))})
    elif page:
        _print(page)
    else:
        for subject in listed:
            say(_heading(subject))
        if not listed:
            say("There are no pages; they come with the notes.")


def _called(name: str, listed: list[Subject]) -> Subject:
    if found := [each for each in listed if each.is_called(name)]:
        return min(found, key=lambda each: each.kind.level is not None)  # a name before its topic
    alike = [one_line(each.name, 60) for each in listed if name.casefold() in each.name.casefold()]
    hint = f"Try {', '.join(alike[:5])}." if alike else "“amem pages” lists them."
    raise InvalidRequestError(f"No page is called “{one_line(name, 60)}”. {hint}")


def _heading(subject: Subject) -> str:
    about = [subject.kind.value, counted(subject.notes, "note"), counted(subject.facts, "fact")]
    about += [f"also {one_line(', '.join(subject.aliases), 120)}"] * bool(subject.aliases)
    return f"{one_line(subject.name, 80)} ({' · '.join(about)})"


def _print(page: Page) -> None:
    say(_heading(page.subject))
    if page.own_text:
        say(f"\n{page.own_text}")
    for theme in page.themes:
        say(f"\n{theme.name or 'Other'}" if theme.name or len(page.themes) > 1 else "")
        for line in theme.lines:
            say(f"  - {_said(line)}")
    if page.changes:
        say("\nWhat changed")
    for change in page.changes:
        say(f"  - was: {_said(change.old)}")
        say(f"    now: {_said(change.new)}" if change.new else "    no longer true")
    if page.has_more:
        say("\nThere are earlier lines; raise --limit to see them.")


def _said(line: Line) -> str:
    text = one_line(line.text, 300)
    quoted = f"{one_line(line.speaker, 40) or 'You'}: “{text}”"
    about = local_iso_day(line.time), one_line(f"{line.conversation} {line.source_id}", 80)
    source = " · ".join(filter(None, about))
    return (text if line.fact else quoted) + (f" ({source})" if source else "")


def _subject_json(subject: Subject) -> dict[str, object]:
    return {name: getattr(subject, name) for name in ("name", "kind", "aliases", "notes", "facts")}


def _page_json(page: Page) -> dict[str, object]:
    return _subject_json(page.subject) | {
        "own_text": page.own_text,
        "lines": [_line_json(line) | {"theme": t.name} for t in page.themes for line in t.lines],
        "changes": [
            {"old": _line_json(each.old), "new": _line_json(each.new) if each.new else None}
            for each in page.changes
        ],
        "note_ids": page.note_ids,
        "has_more": page.has_more,
    }


def _line_json(line: Line) -> dict[str, object]:
    shown = "text", "speaker", "time", "conversation", "note_id"
    about = {"kind": "fact" if line.fact else "quote", "turn_id": line.source_id or None}
    return {name: getattr(line, name) for name in shown} | about
