"""`amem check`, `amem backup` and `amem erase`."""

import sys
from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer

from amem_desktop.cli.choices import ConversationsOption, conversation_ids
from amem_desktop.cli.shell import JsonOption, engine_of, print_json, progress_task, say, warn
from amem_desktop.engine.records import Problem
from amem_desktop.erasure.records import Erasure, Reach
from amem_desktop.errors import VaultError
from amem_desktop.text.strings import counted, readable_size
from amem_desktop.vault.backups.listing import Backup, last_failure, list_backups

if TYPE_CHECKING:
    from amem_desktop.service.api import EngineApi

backup_app = typer.Typer(help="List, make and restore backups.", no_args_is_help=True)


def check(
    context: typer.Context,
    repair: Annotated[bool, typer.Option(help="Mend what can be rebuilt.")] = True,
    as_json: JsonOption = False,
) -> None:
    """Verify the vault. Exits with 0 only when it is sound."""
    with engine_of(context) as engine:
        problems = engine.vault.check()
        repaired = engine.vault.repair() if repair and problems else []
    problems = [each for each in problems if each not in repaired]
    if as_json:
        print_json({"sound": not problems, "problems": problems, "repaired": repaired})
    elif repaired:
        say(f"Repaired {_listed(repaired)}.")
    if problems:
        advice = "; restore a backup (see “amem backup list”)" if repair else ""
        raise VaultError(f"The vault is not sound ({_listed(problems)}){advice}.")
    if not as_json:
        say("The vault is sound.")


@backup_app.command("list")
def list_all(context: typer.Context, as_json: JsonOption = False) -> None:
    """Newest first. It works even if the vault does not open."""
    backups = list_backups(context.obj)
    if failure := last_failure(context.obj):
        warn(failure)
    if as_json:
        print_json({"backups": backups})
    else:
        say("\n".join(map(_described, backups)) or "There is no backup yet.")


@backup_app.command()
def now(context: typer.Context, as_json: JsonOption = False) -> None:
    """Make a backup, which is kept until you delete its file."""
    with engine_of(context) as engine:
        backup = engine.vault.back_up()
    if as_json:
        print_json(backup)
    else:
        say(_described(backup))


@backup_app.command()
def restore(context: typer.Context, name: str, as_json: JsonOption = False) -> None:
    """Go back to a backup. The vault as it is now is backed up first."""
    from amem_desktop.service import maintenance

    with progress_task() as task:
        maintenance.restore(context.obj, name, task)
    if as_json:
        print_json({"restored": name})
    else:
        say("Restored. Imported sources are hidden from agents until you share them again.")


def erase(
    context: typer.Context,
    conversation: ConversationsOption = None,
    speaker: Annotated[list[str] | None, typer.Option(metavar="NAME")] = None,
    note: Annotated[list[int] | None, typer.Option(metavar="ID", min=1, max=2**62)] = None,
    episode: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="As `amem episodes list` has it.")
    ] = None,
    text: Annotated[
        list[str] | None, typer.Option(metavar="WORDS", help="Wherever they are, in any case.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Erase without asking.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Erase for good, from the backups too, after a preview. Alone, lists what there is."""
    from amem_desktop.service import maintenance

    with engine_of(context) as engine:
        if not (conversation or speaker or note or episode or text):
            _print_choices(engine, as_json)
            return
        erasure = Erasure(
            tuple(conversation_ids(engine, conversation)),
            tuple(speaker or ()),
            tuple(note or ()),
            tuple(engine.erasure.find("episode", episode) if episode else ()),
            tuple(text or ()),
        )
        reach = engine.erasure.preview(erasure)
    if not as_json:
        _print_reach(reach)
    if is_agreed := yes or (not as_json and sys.stdin.isatty() and typer.confirm("Erase it?")):
        with progress_task() as task:
            reach = maintenance.erase(context.obj, erasure, task)
        if reach.warning:
            warn(reach.warning)
    if as_json:
        print_json(vars(reach) | {"erased": is_agreed})
    else:
        say("Erased." if is_agreed else "Nothing was erased; --yes does it.")


def _print_choices(engine: "EngineApi", as_json: bool) -> None:
    conversations = engine.conversations.listed(with_undone=True)
    speakers = engine.erasure.speakers()
    if as_json:
        print_json({"conversations": conversations, "speakers": speakers})
        return
    for each in conversations:
        undone = ", undone" * each.undone
        say(f"#{each.id}  {each.title} ({counted(each.turns, 'turn')} from {each.source}{undone})")
    say(f"Speakers: {', '.join(each.name for each in speakers) or 'none'}")


def _print_reach(reach: Reach) -> None:
    for example in reach.examples:
        say(f"  “{example}”")
    say("This goes, and cannot be brought back:")
    for line in reach.lines:
        say(f"- {line}")
    say(reach.caveat)


def _described(backup: Backup) -> str:
    when = f"{datetime.fromtimestamp(backup.at):%Y-%m-%d %H:%M}"
    return f"{when}  {readable_size(backup.size):>8}  {backup.name}"


def _listed(problems: list[Problem]) -> str:
    return "; ".join(f"{problem.what}: {problem.count:,}" for problem in problems)
