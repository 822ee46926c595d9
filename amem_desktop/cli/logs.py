"""`amem import` and `amem export`."""

import shutil
import sys
import tempfile
from pathlib import Path
from typing import Annotated, Any

import typer

from amem_desktop.cli import exporting
from amem_desktop.cli.choices import IncludeErasedOption
from amem_desktop.cli.shell import (
    JsonOption,
    engine_of,
    print_json,
    print_skips,
    progress_task,
    say,
    warn,
)
from amem_desktop.errors import EmbedderUnavailableError, InvalidRequestError
from amem_desktop.sources.previews import ImportOptions
from amem_desktop.sources.records import ColumnRole, DateOrder, ImportReceipt, ReadOptions
from amem_desktop.system.files import unused_path
from amem_desktop.text.strings import counted
from amem_desktop.vault.export_records import ExportFormat


def _column_option(role: ColumnRole) -> Any:
    return typer.Option(metavar="NAME", help=f"A table's {role} column: its heading or number.")


def import_logs(
    context: typer.Context,
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files, zips or folders.")],
    no_embed: Annotated[
        bool, typer.Option("--no-embed", help="Only store; `amem process` embeds later.")
    ] = False,
    date_order: Annotated[
        DateOrder | None,
        typer.Option(help="How to read dates such as 03/04/25, if a file does not show it."),
    ] = None,
    text_column: Annotated[str | None, _column_option(ColumnRole.TEXT)] = None,
    speaker_column: Annotated[str | None, _column_option(ColumnRole.SPEAKER)] = None,
    time_column: Annotated[str | None, _column_option(ColumnRole.TIME)] = None,
    conversation_column: Annotated[str | None, _column_option(ColumnRole.CONVERSATION)] = None,
    include_erased: IncludeErasedOption = False,
    as_json: JsonOption = False,
) -> None:
    """Store conversation logs, embed them and draft notes. Never calls the language model."""
    named = zip(
        ColumnRole, (text_column, speaker_column, time_column, conversation_column), strict=True
    )
    reading = ReadOptions(date_order, {role: name for role, name in named if name is not None})
    files = [str(path.absolute()) for path in paths]
    with engine_of(context) as engine:
        with progress_task() as task:
            options = ImportOptions(reading, include_erased=include_erased)
            receipt = engine.imports.import_files(files, options, task)
        if as_json:
            print_json(receipt)
        else:
            _print_receipt(receipt)
        if no_embed:
            return
        with progress_task() as task:
            unread = engine.attachments.read_all(task)
        if unread.why:
            warn(unread.why)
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
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="PATH",
            help="Default: stdout for turns, and else a new name here.",
        ),
    ] = None,
    mask: exporting.MaskOption = False,
    keep_current: Annotated[
        bool | None,
        typer.Option(help="Update a Markdown folder while the window or `amem watch` runs."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Write the turns, a Markdown folder, GraphML, or an archive that `amem import` restores."""
    if keep_current is not None and export_format is not ExportFormat.MARKDOWN:
        raise InvalidRequestError("Only a Markdown folder can be kept current.")
    if output is None and export_format is not ExportFormat.TURNS:
        output = unused_path(Path(export_format.default_name))
    with engine_of(context) as engine, tempfile.TemporaryDirectory() as scratch:
        path = output.absolute() if output else Path(scratch, export_format.default_name)
        with progress_task() as task:
            wish = exporting.secrets_policy(mask)
            written = engine.exports.write(export_format, str(path), None, wish, task)
        if keep_current is not None:
            engine.markdown_folders.keep_current(str(path), keep_current)
        if output is None:
            with path.open("rb") as file:
                shutil.copyfileobj(file, sys.stdout.buffer)
            exporting.tell_of_secrets(written, mask=mask)
        else:
            unit = export_format.unit
            exporting.report(
                written, unit, output, mask=mask, as_json=as_json, format=export_format
            )


def _print_receipt(receipt: ImportReceipt) -> None:
    say(
        f"Read {counted(receipt.turns, 'turn')} in "
        f"{counted(receipt.conversations, 'conversation')} ({receipt.format}): "
        f"{receipt.added:,} added, {receipt.duplicates:,} already present."
    )
    if receipt.files:
        say(f"Stored {counted(receipt.files, 'attachment')}.")
    print_skips(receipt.skipped)
