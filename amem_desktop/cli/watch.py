"""`amem watch`."""

import signal
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer

from amem_desktop.cli.shell import JsonOption, engine_of, print_json, print_skips, say, warn
from amem_desktop.errors import EngineStoppedError, InvalidRequestError
from amem_desktop.jobs.task import Task
from amem_desktop.text.strings import counted
from amem_desktop.vault.events import Event
from amem_desktop.vault.settings import ModelChoice
from amem_desktop.watching.records import Folder, FolderStatus, Proposal, TookIn, WatchProblem


def watch(
    context: typer.Context,
    folders: Annotated[
        list[Path] | None, typer.Argument(metavar="[FOLDER...]", help="Beside the kept ones.")
    ] = None,
    keep: Annotated[
        bool, typer.Option("--keep", help="Also watch them later, and while the window is open.")
    ] = False,
    share: Annotated[bool, typer.Option("--share", help="Let agents read what they give.")] = False,
    propose: Annotated[
        bool, typer.Option("--propose", help="Only tell of the exports that appear in them.")
    ] = False,
    forget: Annotated[bool, typer.Option("--forget", help="Stop keeping them, and exit.")] = False,
    listing: Annotated[
        bool, typer.Option("--list", help="List the kept folders and the agents' own, and exit.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Take in new and growing logs as they are written, until stopped."""
    given = [Folder(str(each.expanduser().absolute()), propose) for each in folders or ()]
    with engine_of(context) as engine:
        for each in given if forget else ():
            engine.watching.forget(each.path)
        given = [] if forget else [*map(engine.watching.checked, given)]
        for each in given:
            if keep:
                engine.watching.keep(each)
            if share:
                engine.watching.share(each.path, True)
        known = engine.watching.folders()
        current = [each.path for each in engine.markdown_folders.listed() if each.is_kept_current]
    if not (listing or forget):
        paths = dict.fromkeys(e.path for e in (*given, *(k.folder for k in known if k.is_watched)))
        if not (paths := paths | dict.fromkeys(current)):
            raise InvalidRequestError("Name a folder; “amem watch --list” has the agents' own.")
        warn(f"Watching {', '.join(paths)}. Ctrl+C stops.")
        _run(context.obj, [] if keep else given, as_json=as_json)
    elif as_json:
        print_json({"folders": [*map(_as_json, known)]})
    else:
        for status in known:
            how = "shared" if status.is_shared else "proposes" * status.folder.only_proposes
            state = f"watched{how and ', '}{how}" if status.is_watched else "not watched"
            say(f"{status.name} ({state}): {status.folder.path} {status.problem}".strip())


def _as_json(status: FolderStatus) -> dict[str, object]:
    state = {"name": status.name, "watched": status.is_watched, "shared": status.is_shared}
    return vars(status.folder) | state


def _run(vault: Path, folders: list[Folder], *, as_json: bool) -> None:
    """Restoring and erasing stop the engine, and then a new one takes over."""
    from amem_desktop.service.client import connect

    def show(event: Event) -> None:
        if isinstance(event, TookIn | Proposal) and as_json:
            print_json(event)
        elif isinstance(event, TookIn):
            if event.turns:
                say(f"Took in {counted(event.turns, 'turn')} from {event.path}.")
            print_skips(event.skipped)
        elif isinstance(event, Proposal):
            say(f"Found an export ({event.format}) that “amem import” can read: {event.path}")
        elif isinstance(event, WatchProblem):
            warn(f"{event.path}: {event.why or 'It is read again.'}")
        sys.stdout.flush()

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        while True:
            with suppress(EngineStoppedError), closing(connect(vault)) as engine:
                engine.subscribe(ModelChoice.from_environment(), show)
                engine.watching.lend(folders, Task())
            time.sleep(1)
