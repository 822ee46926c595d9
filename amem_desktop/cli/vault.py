"""`amem status`, `amem models` and `amem stop`."""

from dataclasses import replace
from typing import Annotated, Any

import typer

from amem_desktop.cli.shell import JsonOption, engine_of, print_json, say, warn
from amem_desktop.text.strings import counted
from amem_desktop.vault.settings import JudgeKind, ModelChoice


def status(context: typer.Context, as_json: JsonOption = False) -> None:
    """Count what the vault holds and what is left to do."""
    with engine_of(context) as engine:
        counts = engine.vault.status()
    if as_json:
        print_json(counts)
        return
    say(f"Vault    {context.obj} (format {counts.format_version})")
    say(f"Turns    {counts.turns:,} in {counted(counts.conversations, 'conversation')}")
    say(f"Notes    {counts.notes:,}, of which {counts.refined:,} refined")
    say(f"Links    {counts.links:,}")
    say(f"Episodes {counts.episodes:,}")
    say(
        f"Pending  {counted(counts.pending_turns, 'turn')} to embed, "
        f"{counted(counts.notes - counts.refined, 'draft')} to refine "
        f"({counts.queued:,} queued, {counts.failed:,} failed)"
    )


def models(
    context: typer.Context,
    embedder: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="english, multilingual or a sentence-transformers model."
        ),
    ] = None,
    judge: Annotated[JudgeKind | None, typer.Option(help="What scores relevance.")] = None,
    server: Annotated[
        str | None, typer.Option(metavar="URL", help="Ollama, or an OpenAI-compatible …/v1.")
    ] = None,
    model: Annotated[str | None, typer.Option(metavar="NAME", help="Empty: automatic.")] = None,
    parallel: Annotated[int | None, typer.Option(metavar="N", help="Requests at a time.")] = None,
    send_key: Annotated[
        bool | None,
        typer.Option("--send-key/--withhold-key", help="Let AMEM_API_KEY go to this server."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Show or change the vault's language model, embedder and judge."""
    given: dict[str, Any] = {
        "judge": judge,
        "host": server,
        "model": model,
        "parallel_requests": parallel,
    }
    with engine_of(context) as engine:
        if embedder is not None:
            engine.search.use_embedder(embedder)
            warn("The window embeds the text again, and so does “amem process --limit 0”.")
        if changes := {name: value for name, value in given.items() if value is not None}:
            engine.vault.set_settings(replace(engine.vault.settings(), **changes))
        settings = engine.vault.settings()
        if send_key is not None:
            choice = ModelChoice.from_environment()
            engine.models.allow_key(choice, server or choice.over(settings).host, send_key)
    if as_json:
        shown = {"embedder": settings.embedder, "judge": settings.judge, "model": settings.model}
        print_json(shown | {"server": settings.host, "parallel": settings.parallel_requests})
        return
    at_once = counted(settings.parallel_requests, "request")
    say(f"Model     {settings.model or 'automatic'} at {settings.host}, {at_once} at a time")
    say(f"Embedder  {settings.embedder or 'chosen by the language of the first import'}")
    say(f"Judge     {settings.judge}")


def stop(context: typer.Context) -> None:
    """Stop the vault's engine now, for instance before copying the folder."""
    from amem_desktop.service.client import stop_engine

    say("The engine has stopped." if stop_engine(context.obj) else "No engine is running.")
