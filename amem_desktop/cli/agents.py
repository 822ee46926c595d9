"""`amem mcp`, `amem connect` and `amem share`."""

import sys
import threading
from contextlib import closing, suppress
from typing import Annotated

import typer

from amem_desktop.cli.choices import ConversationsOption, conversation_ids
from amem_desktop.cli.shell import JsonOption, engine_of, print_json, say
from amem_desktop.errors import AmemError, InvalidRequestError
from amem_desktop.text.strings import counted, one_line
from amem_desktop.vault.settings import ModelChoice


def mcp(
    context: typer.Context,
    name: Annotated[
        str | None,
        typer.Option(help="What its writes are signed with. Default: the client's name."),
    ] = None,
) -> None:
    """Serve the vault to an agent over MCP, on stdin and stdout."""
    from amem_desktop.integrations.mcp_server import make_server
    from amem_desktop.service.reconnecting import reconnecting_engine

    with closing(reconnecting_engine(context.obj)) as engine:

        def warm_up() -> None:
            with suppress(AmemError):  # the first tool meets the same failure, and reports it
                engine.agents.warm_up()

        threading.Thread(target=warm_up, daemon=True).start()
        make_server(engine, ModelChoice.from_environment(), name).run()


def connect(
    context: typer.Context,
    client: Annotated[str | None, typer.Argument(help="As this command lists them.")] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Write it without asking.")] = False,
) -> None:
    """Add the vault to an MCP client's configuration. Alone, lists the clients that it finds."""
    from amem_desktop.system import mcp_clients

    found = {each.name.lower(): each for each in mcp_clients.installed()}
    if client is None:
        for plan in (mcp_clients.planned(each, context.obj) for each in found.values()):
            state = plan.problem or ("not connected" if plan.change else "connected")
            say(f"{plan.client.name}: {state} ({plan.client.file})")
        if not found:
            say("No MCP client was found on this computer.")
        return
    if not (chosen := found.get(" ".join(client.lower().replace("-", " ").split()))):
        raise InvalidRequestError(f"“{client}” was not found; “amem connect” lists the clients.")
    if (plan := mcp_clients.planned(chosen, context.obj)).change:
        say(f"These lines change in {chosen.file}:\n{plan.change}")
        if not (yes or (sys.stdin.isatty() and typer.confirm("Write it?"))):
            say("Nothing was written; --yes does it.")
            return
    say(mcp_clients.connected_sentence(chosen, mcp_clients.connect(chosen, context.obj)))


def share(
    context: typer.Context,
    sources: Annotated[
        list[str] | None, typer.Argument(metavar="[SOURCE...]", help="As this command lists them.")
    ] = None,
    conversation: ConversationsOption = None,
    hide: Annotated[bool, typer.Option("--hide", help="Hide them again.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Let agents read an imported source, or one conversation. Alone, lists what is shared."""
    with engine_of(context) as engine:
        chosen = conversation_ids(engine, conversation)
        for source in sources or ():
            engine.sharing.share(source, not hide)
        engine.sharing.share_conversations(chosen, not hide)
        listed = engine.sharing.sources()
    if as_json:
        print_json({"sources": listed})
        return
    for each in listed:
        parts = (
            (each.turns, each.hidden_turns, "turn"),
            (each.episodes, each.hidden_episodes, "episode"),
        )
        shares = [f"{n - hidden:,} of {counted(n, noun)}" for n, hidden, noun in parts if n]
        latest = f" (latest: {one_line(each.latest_title, 40)})" if each.latest_title else ""
        say(f"{' and '.join(shares)} shared: {each.source}{latest}")
    if not listed:
        say("Nothing has been imported.")
