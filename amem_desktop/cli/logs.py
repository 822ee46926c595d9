"""`amem import` and `amem export`."""

import shutil
import sys
import tempfile
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from amem_desktop.cli.shell import JsonOption, engine_of, print_json, progress_task, say, warn
from amem_desktop.domain.errors import EmbedderUnavailableError
from amem_desktop.domain.logs import ImportReceipt
from amem_desktop.domain.text import counted

_SKIPS_SHOWN = 20


class ExportFormat(StrEnum):
    TURNS = "turns"


def import_logs(
    context: typer.Context,
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files, zips or folders.")],
    no_embed: Annotated[
        bool, typer.Option("--no-embed", help="Only store; `amem process` embeds later.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Store conversation logs, embed them and draft notes. Never calls the language model."""
    with engine_of(context) as engine:
        with progress_task() as task:
            receipt = engine.logs.import_files([str(path.absolute()) for path in paths], task)
        if as_json:
            print_json(receipt)
        else:
            _print_receipt(receipt)
        if no_embed:
            return
        try:
            with progress_task() as task:
                engine.drafts.finish(task)
        except EmbedderUnavailableError as error:
            raise EmbedderUnavailableError(
                f"{str(error).rstrip('.')}; the turns are stored, and `amem process` embeds them."
            ) from error


def export(
    context: typer.Context,
    export_format: Annotated[ExportFormat, typer.Option("--format", help="What to write.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="PATH", help="Default: stdout.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Write the vault's turns as JSON Lines, which `amem import` reads."""
    with engine_of(context) as engine, tempfile.TemporaryDirectory() as scratch:
        path = output.absolute() if output else Path(scratch, "turns.jsonl")
        with progress_task() as task:
            written = engine.logs.export_turns(str(path), task)
        if output is None:
            with path.open("rb") as file:
                shutil.copyfileobj(file, sys.stdout.buffer)
        elif as_json:
            print_json({"format": export_format, "path": str(path), "turns": written})
        else:
            warn(f"Wrote {counted(written, 'turn')} to {output}.")


def _print_receipt(receipt: ImportReceipt) -> None:
    say(
        f"Read {counted(receipt.turns, 'turn')} in "
        f"{counted(receipt.conversations, 'conversation')} ({receipt.format}): "
        f"{receipt.added:,} added, {receipt.duplicates:,} already present."
    )
    for skipped in receipt.skipped[:_SKIPS_SHOWN]:
        say(f"Skipped {skipped.where}: {skipped.why}")
    if len(receipt.skipped) > _SKIPS_SHOWN:
        say(f"Skipped {len(receipt.skipped) - _SKIPS_SHOWN:,} more; --json lists them all.")
