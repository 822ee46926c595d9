"""`amem mcp` and `amem share`."""

import threading
from contextlib import closing, suppress
from typing import Annotated

import typer

from amem_desktop.cli.choices import ConversationsOption, conversation_ids
from amem_desktop.cli.shell import JsonOption, engine_of, print_json, say
from amem_desktop.errors import AmemError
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
