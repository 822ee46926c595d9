"""`amem process` and `amem search`."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from amem_desktop.cli.shell import JsonOption, engine_of, print_json, progress_task, say, warn
from amem_desktop.errors import BadReplyError, InvalidRequestError, ModelUnavailableError
from amem_desktop.jobs.task import Task
from amem_desktop.notes.refining.records import ProcessReport, why_stopped
from amem_desktop.search.records import Rerank
from amem_desktop.text.strings import counted, one_line
from amem_desktop.text.times import local_iso_day
from amem_desktop.vault.settings import ModelChoice

if TYPE_CHECKING:  # they would bring numpy into every command
    from amem_desktop.search.records import Hit, SearchResult


def process(
    context: typer.Context,
    limit: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Refine N notes. Default: all.")
    ] = None,
    wait: Annotated[
        bool, typer.Option("--wait", help="Wait for Ollama when it is away, instead of failing.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Finish embedding, then let the language model refine, link and evolve notes."""
    with engine_of(context) as engine, progress_task() as task:
        choice = ModelChoice.from_environment()
        engine.attachments.read_all(task)
        report = engine.refinement.process(limit, choice, wait, task)
        with suppress(ModelUnavailableError):  # refining has said so, if it had work
            engine.attachments.describe_all(choice, task, limit)
        engine.drafts.finish(task)
    if as_json:
        print_json({k: v for k, v in vars(report).items() if k not in ("last_failure", "gave_up")})
    else:
        _print_report(report)
    if report.gave_up:
        raise BadReplyError(f"Stopped after {why_stopped(report)}")
    if report.failed and not report.refined:
        raise BadReplyError(f"No note could be refined. {report.last_failure}")


def _print_report(report: ProcessReport) -> None:
    tokens = report.prompt_tokens + report.output_tokens
    say(
        f"Refined {counted(report.refined, 'note')} of {counted(report.turns, 'turn')}, "
        f"wrote {counted(report.facts, 'fact')}, made {counted(report.links, 'link')} and "
        f"evolved {counted(report.evolved, 'note')}, with "
        f"{counted(report.model_calls, 'model call')} and {counted(tokens, 'token')}."
    )
    if report.failed:
        say(f"{counted(report.failed, 'note')} stayed a draft; the window's inspector says why.")


def regroup(
    context: typer.Context,
    yes: Annotated[bool, typer.Option("--yes", help="Do it, instead of showing it.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Regroup an older vault's notes of one message each into notes of one subject each."""
    with engine_of(context) as engine, progress_task() as task:
        preview = engine.regrouping.regroup(task) if yes else engine.regrouping.preview(task)
    if as_json:
        print_json(vars(preview) | {"regrouped": yes})
    elif yes:
        say(f"Regrouped {counted(preview.old_notes, 'note')} into {preview.new_notes:,}.")
    else:
        say(preview.sentences)
        for title, turns in preview.examples:
            say(f"  {title} ({counted(turns, 'turn')})")
        if preview.new_notes:
            say("Run it again with --yes to do so.")


def search(
    context: typer.Context,
    query: Annotated[str | None, typer.Argument(help="What to look for.")] = None,
    queries: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A file of queries, one a line.")
    ] = None,
    k: Annotated[int, typer.Option("-k", min=1, help="Hits a query.")] = 10,
    rerank: Annotated[
        Rerank, typer.Option(help="Let a judge score some candidates, or all.")
    ] = Rerank.OFF,
    as_json: JsonOption = False,
) -> None:
    """Find turns and notes by their words and their meaning, exact matches first.

    A query may have "a phrase", -word, from:NAME, in:TITLE, tag:TAG, before:DATE, after:DATE and
    on:DATE, or dates in words, such as: last 7 days.
    """
    if (query is None) == (queries is None):
        raise InvalidRequestError("Give either a query or --queries FILE.")
    wanted = _read_queries(queries) if queries else [query or ""]
    with engine_of(context) as engine:
        warned, choice = "", ModelChoice.from_environment()
        for text in wanted:
            result = engine.search.rerank(text, k, rerank, choice, Task())
            if result.warning != warned:
                warn(warned := result.warning)
            if as_json:
                hits = [_hit_json(hit) for hit in result.hits]
                print_json(
                    {
                        "query": text,
                        "judged": result.judged,
                        "hits": hits,
                        "exact": result.exact,
                        "suggestion": result.suggestion or None,
                    }
                )
            else:
                _print_result(result, text if queries else None)


def _read_queries(path: Path) -> list[str]:
    from amem_desktop.sources.files.decoding import decode

    try:
        lines = "".join(decode([path.read_bytes()])).split("\n")
    except OSError as error:
        raise InvalidRequestError(f"{path} could not be read ({error.strerror}).") from error
    return [line.strip() for line in lines if line.strip()]


def _hit_json(hit: "Hit") -> dict[str, object]:
    said = hit.turn or hit.note
    return {
        "note_id": hit.note.id if hit.note else None,
        "turn_id": hit.turn.source_id if hit.turn else None,
        "score": round(hit.score, 4),
        "text": hit.text,
        "exact": hit.is_exact,
        "conversation": hit.turn.conversation if hit.turn else None,
        "speaker": said.speaker if said else None,
        "time": said.time if said else None,
        "context": hit.note.context if hit.note else "",
        "linked": [
            {"note_id": each.note.id, "relation": each.link.relation, "title": each.note.title}
            for each in hit.linked
        ],
    }


def _print_result(result: "SearchResult", heading: str | None) -> None:
    if heading:
        say(f"\n# {heading}")
    if result.suggestion:
        say(f"Did you mean: {result.suggestion}")
    if not result.hits:
        say("Nothing found.")
    first_related = next((hit for hit in result.hits if not hit.is_exact), None)
    for rank, hit in enumerate(result.hits, 1):
        if hit is first_related:
            say("--- Related by meaning ---")
        turn = hit.turn
        about = (
            [turn.speaker, local_iso_day(turn.time), turn.conversation] if turn else ["Your note"]
        )
        say(f"{rank:>2}. {one_line(' · '.join(filter(None, about)), 90)}")
        say(f"    {one_line(hit.text, 240)}")
