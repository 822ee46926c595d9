"""What every command needs: the engine, a progress bar and safe output."""

import io
import json
import re
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from amem_desktop.cli.window import start_engine_early
from amem_desktop.jobs.task import Progress, Task
from amem_desktop.sources.records import Skipped
from amem_desktop.vault.backups.listing import last_failure

if TYPE_CHECKING:
    from amem_desktop.service.api import EngineApi

JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]

# A log's text must not be able to steer the terminal, or to split a line of JSON.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029]")
_TEXT_DIRECTION = re.compile("[\u202a-\u202e\u2066-\u2069]")
_SECONDS_BETWEEN_LOG_LINES = 5.0
_SKIPS_SHOWN = 20


@contextmanager
def engine_of(context: typer.Context) -> Iterator["EngineApi"]:
    start_engine_early(context.obj)
    from amem_desktop.service.client import connect

    with closing(connect(context.obj)) as engine:
        if failure := last_failure(context.obj):
            warn(failure)
        yield engine


def _printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", _TEXT_DIRECTION.sub("", text))


class PrintableStream(io.TextIOWrapper):
    """For stderr, where errors, usage messages and tracebacks may all quote the user's text."""

    def write(self, text: str) -> int:
        return super().write(_printable(text))


def say(text: str) -> None:
    print(_printable(text))


def warn(text: str) -> None:
    print(_printable(text), file=sys.stderr)


def print_json(value: object) -> None:
    encoded = json.dumps(value, ensure_ascii=False, default=vars)
    print(_CONTROL.sub(lambda match: f"\\u{ord(match.group()):04x}", encoded), flush=True)


def print_skips(skips: Sequence[Skipped]) -> None:
    for skipped in skips[:_SKIPS_SHOWN]:
        say(f"Skipped {skipped.where}: {skipped.why}")
    if len(skips) > _SKIPS_SHOWN:
        say(f"Skipped {len(skips) - _SKIPS_SHOWN:,} more; --json lists them all.")


@contextmanager
def progress_task() -> Iterator[Task]:
    """A task that shows its progress on stderr: a bar in a terminal, else an occasional line."""
    if not sys.stderr.isatty():
        yield Task(_ProgressLines())
        return
    from rich import console, progress

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
    )
    terminal = console.Console(file=sys.__stderr__)  # the bar is drawn with escapes of its own
    with progress.Progress(*columns, console=terminal, transient=True) as bar:
        row = bar.add_task("Starting", total=None)

        def show(update: Progress) -> None:
            stage = _printable(update.stage)
            if stage != bar.tasks[0].description:
                bar.reset(row, description=stage)
            bar.update(row, completed=update.done, total=update.total or None)

        yield Task(show)


class _ProgressLines:
    def __init__(self) -> None:
        self._last = time.monotonic()

    def __call__(self, update: Progress) -> None:
        if time.monotonic() - self._last >= _SECONDS_BETWEEN_LOG_LINES:
            self._last = time.monotonic()
            warn(update.stage + (f" ({update.done:,} of {update.total:,})" if update.total else ""))
