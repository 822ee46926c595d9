"""`amem workspace`."""

from typing import Annotated

import typer

from amem_desktop.cli.shell import JsonOption, engine_of, print_json, progress_task, say, warn
from amem_desktop.text.strings import counted, one_line
from amem_desktop.text.times import local_iso_day
from amem_desktop.vault.settings import ModelChoice
from amem_desktop.workspace.records import Budget

app = typer.Typer(help="What is true now, as the model keeps it.", no_args_is_help=True)


@app.command()
def run(
    context: typer.Context,
    steps: Annotated[int, typer.Option(min=1, help="The most steps.")] = Budget.steps,
    tokens: Annotated[int, typer.Option(min=1, help="The most tokens.")] = Budget.tokens,
    every_turn: Annotated[
        bool, typer.Option("--every-turn", help="Let the model read each new turn itself.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Take the facts from what is new, and let the model settle what is in doubt."""
    with engine_of(context) as engine, progress_task() as task:
        report = engine.workspace.run(
            Budget(steps, tokens, every_turn), ModelChoice.from_environment(), task
        )
    if as_json:
        print_json(report)
    else:
        say(report.sentence)


@app.command()
def show(context: typer.Context, as_json: JsonOption = False) -> None:
    """List the entries with their sources."""
    with engine_of(context) as engine:
        overview = engine.workspace.overview()
    listed = [
        (
            entry,
            [
                (overview.sources[c.turn_id], c.quote)
                for c in entry.citations
                if c.turn_id in overview.sources
            ],
        )
        for entry in sorted(overview.entries, key=lambda entry: entry.section)
    ]
    if as_json:
        entries = [
            {
                "note_id": entry.id,
                "section": entry.section,
                "type": entry.memory_type,
                "text": entry.content,
                "citations": [
                    {"turn_id": s.source_id, "conversation": s.conversation, "quote": q}
                    for s, q in cited
                ],
            }
            for entry, cited in listed
        ]
        print_json({"entries": entries, "read": overview.read, "unread": overview.unread})
        return
    for entry, cited in listed:
        say(f"[{entry.section}] {one_line(entry.content, 600)}")
        for source, quote in cited:
            say(f"    {local_iso_day(source.time)} “{one_line(quote, 200)}”")
    say(f"{counted(overview.read, 'turn')} read, {overview.unread:,} unread.")


@app.command()
def review(context: typer.Context, as_json: JsonOption = False) -> None:
    """Look for unsupported, contradictory, stale and duplicate entries. It needs no model."""
    with engine_of(context) as engine, progress_task() as task:
        findings = engine.workspace.review(task)
    if as_json:
        found = [
            {"flaw": f.flaw, "note_ids": [e.id for e in f.entries], "reason": f.reason}
            for f in findings
        ]
        print_json({"findings": found})
        return
    for finding in findings:
        say(f"{finding.flaw.title()}: {one_line(finding.reason, 200)}")
        for entry in finding.entries:
            say(f"    {one_line(entry.content, 200)}")
    say(f"{counted(len(findings), 'finding')}.")


@app.command()
def sql(
    context: typer.Context,
    query: Annotated[
        str,
        typer.Argument(
            help="A SELECT on turns(id, turn_id, conversation, speaker, role, time, said_at, "
            "text, day)."
        ),
    ],
    rows: Annotated[int, typer.Option(min=1, max=1000, help="The most rows.")] = 100,
    as_json: JsonOption = False,
) -> None:
    """Query the transcript, read-only."""
    with engine_of(context) as engine, progress_task() as task:
        table = engine.workspace.sql(query, rows, task)
    if as_json:
        print_json(table)
        return
    for row in (table.columns, *table.rows):
        say("\t".join("" if cell is None else " ".join(str(cell).split()) for cell in row))
    if table.truncated:
        warn(f"There are more than {counted(rows, 'row')}.")


@app.command()
def strategy(
    context: typer.Context,
    refine: Annotated[int, typer.Option(min=0, metavar="N", help="First try N rewrites.")] = 0,
    as_json: JsonOption = False,
) -> None:
    """List the versions of the model's strategy, or let it write new ones."""
    with engine_of(context) as engine, progress_task() as task:
        for _ in range(refine):
            engine.workspace.refine_strategy(ModelChoice.from_environment(), task)
        versions = engine.workspace.strategies()
    if as_json:
        print_json({"strategies": versions})
        return
    for number, version in enumerate(versions, 1):
        say(f"{number}. {version.verdict}\n    {version.text}")
