"""The `amem` entry point."""

import atexit
import gc
import io
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from amem_desktop import __version__
from amem_desktop.cli import (
    agents,
    ask,
    listing,
    logs,
    memory,
    safety,
    vault,
    watch,
    window,
    workspace,
)
from amem_desktop.cli.bench import evaluate, speed
from amem_desktop.cli.shell import PrintableStream, warn
from amem_desktop.episodes.front_ends import commands as episode_commands
from amem_desktop.episodes.front_ends import eval_commands
from amem_desktop.errors import AmemError
from amem_desktop.pages.front_ends import commands as page_commands
from amem_desktop.system.folders import chosen_vault, holds_other_files
from amem_desktop.system.processes import engine_environment

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command("import")(logs.import_logs)
app.command()(watch.watch)
app.command()(memory.process)
app.command()(memory.regroup)
app.command()(memory.search)
app.command()(listing.conversations)
app.command()(listing.read)
app.command()(listing.notes)
app.command()(page_commands.pages)
app.command()(ask.ask)
app.command()(ask.summarise)
app.command()(ask.pinned)
app.command()(agents.mcp)
app.command()(agents.connect)
app.command()(agents.share)
app.command()(vault.status)
app.command()(logs.export)
app.command()(safety.check)
app.command()(safety.erase)
app.command()(vault.models)
app.command()(vault.stop)
app.add_typer(safety.backup_app, name="backup")
app.add_typer(workspace.app, name="workspace")
app.add_typer(episode_commands.app, name="episodes")
evaluate.app.command()(eval_commands.agent)
evaluate.app.command()(eval_commands.tuning)
evaluate.app.command()(eval_commands.next_action)
app.add_typer(evaluate.app, name="eval")
app.add_typer(speed.app, name="bench")


@app.callback(invoke_without_command=True)
def open_vault(
    context: typer.Context,
    folder: Annotated[
        Path | None,
        typer.Option("--vault", envvar="AMEM_VAULT", metavar="DIR", help="The vault's folder."),
    ] = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Turn conversation logs into a living graph of notes. Alone, opens the window."""
    if version:
        print(__version__)
        raise typer.Exit
    context.obj = chosen_vault(folder)
    if context.invoked_subcommand != "stop" and holds_other_files(context.obj):
        warn(f"{context.obj} holds other files but no vault, so a vault is made beside them.")
    if context.invoked_subcommand is None:
        raise typer.Exit(window.open_window(context.obj))


def main() -> None:
    os.environ.update(engine_environment())  # evaluations and benchmarks hold an engine themselves
    atexit.register(gc.freeze)  # collecting garbage on the way out takes a tenth of a search
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # JSON is UTF-8, whatever the locale
            stream.reconfigure(encoding="utf-8", errors="replace")
    if sys.stderr:  # a window that was started without a console has none
        sys.stderr = PrintableStream(sys.stderr.buffer, "utf-8", "replace", line_buffering=True)
    try:
        app(prog_name="amem")
    except AmemError as error:
        sys.exit(str(error))
