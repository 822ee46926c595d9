"""`amem status`, `amem check` and `amem stop`."""

import typer

from amem_desktop.cli.shell import JsonOption, engine_of, print_json, say
from amem_desktop.domain.errors import VaultError
from amem_desktop.domain.text import counted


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
    say(
        f"Pending  {counted(counts.pending_turns, 'turn')} to embed, "
        f"{counted(counts.notes - counts.refined, 'draft')} to refine "
        f"({counts.queued:,} queued, {counts.failed:,} failed)"
    )


def check(context: typer.Context, as_json: JsonOption = False) -> None:
    """Verify the vault. Exits with 0 only when it is sound."""
    with engine_of(context) as engine:
        problems = engine.vault.check()
    if as_json:
        print_json({"sound": not problems, "problems": problems})
    if problems:
        found = "; ".join(f"{problem.what}: {problem.count:,}" for problem in problems)
        raise VaultError(f"The vault is not sound ({found}).")
    if not as_json:
        say("The vault is sound.")


def stop(context: typer.Context) -> None:
    """Stop the vault's engine now, for instance before copying the folder."""
    from amem_desktop.service.client import stop_engine

    say("The engine has stopped." if stop_engine(context.obj) else "No engine is running.")
