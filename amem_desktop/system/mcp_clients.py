"""The MCP clients on this computer, and adding the app to their configuration."""

import difflib
import json
import os
import shutil
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import platformdirs

from amem_desktop.errors import InvalidRequestError
from amem_desktop.system.environment import variables_without_secrets
from amem_desktop.system.files import replacing, unused_path
from amem_desktop.system.processes import amem_command

SERVER = "amem"


@dataclass(frozen=True)
class Client:
    name: str
    file: Path
    sign: Path  # exists if it is installed
    servers: str = "mcpServers"
    extras: dict[str, Any] = field(default_factory=dict)  # that its entries need


@dataclass(frozen=True)
class Connection:
    client: Client
    change: str = ""  # as a diff; empty if the file has this very entry
    text: str = ""  # of the whole file afterwards
    problem: str = ""


def server_entry(vault: Path) -> dict[str, Any]:
    program, *arguments = *amem_command(), "--vault", str(vault), "mcp"
    variables = variables_without_secrets()  # an MCP client passes on almost none of its own
    return {"command": program, "args": arguments} | ({"env": variables} if variables else {})


def installed() -> list[Client]:
    def folder(variable: str, usual: str) -> Path:
        return Path(os.environ.get(variable) or Path.home() / usual)

    def within(name: str, parent: Path, file: str, **details: Any) -> Client:
        return Client(name, parent / file, parent, **details)

    def settings_of(app: str) -> Path:
        return platformdirs.user_config_path(app, appauthor=False, roaming=True)

    stdio, every_tool = {"type": "stdio"}, {"type": "local", "tools": ["*"]}
    claude = folder("CLAUDE_CONFIG_DIR", "") / ".claude.json"
    known = [
        Client("Claude Code", claude, folder("CLAUDE_CONFIG_DIR", ".claude"), extras=stdio),
        within("Claude Desktop", settings_of("Claude"), "claude_desktop_config.json"),
        within("Codex", folder("CODEX_HOME", ".codex"), "config.toml", servers="mcp_servers"),
        within(
            "Copilot CLI", folder("COPILOT_HOME", ".copilot"), "mcp-config.json", extras=every_tool
        ),
        within("Cursor", Path.home() / ".cursor", "mcp.json"),
        within("Gemini CLI", Path.home() / ".gemini", "settings.json"),
        within(
            "VS Code", settings_of("Code") / "User", "mcp.json", servers="servers", extras=stdio
        ),
    ]
    return [each for each in known if each.sign.is_dir() or each.file.is_file()]


def planned(client: Client, vault: Path) -> Connection:
    """Nothing is written. A file that could not be written back whole is left to the user."""
    import tomlkit

    is_toml, entry = client.file.suffix == ".toml", client.extras | server_entry(vault)

    def as_text(settings: Any) -> str:
        if is_toml:
            return tomlkit.dumps(settings)
        return json.dumps(settings, indent=2, ensure_ascii=False) + "\n"

    try:
        old = client.file.read_text("utf-8-sig") if client.file.exists() else ""
        settings = tomlkit.parse(old) if is_toml else json.loads(old.strip() or "{}")
        before = as_text(settings) if old.strip() else ""
        servers = settings.setdefault(client.servers, tomlkit.table(True) if is_toml else {})
        # What the user added to an earlier entry stays.
        if servers.get(SERVER) == (entry := {**servers.get(SERVER, {}), **entry}):
            return Connection(client)
        servers[SERVER] = entry
    except OSError as error:
        return Connection(client, problem=f"Its file cannot be read ({error.strerror}).")
    except (ValueError, TypeError, AttributeError):
        return Connection(client, problem="Its file has comments or a fault, so add it by hand.")
    # Without lines of context, which may hold another server's key.
    lines = difflib.unified_diff(
        before.splitlines(), (after := as_text(settings)).splitlines(), n=0
    )
    change = [line for line in lines if not line.startswith(("---", "+++", "@@"))]
    return Connection(client, "\n".join(change), after)


def connect(client: Client, vault: Path) -> Path | None:
    """Returns the copy of the file as it was. It is read again, since clients rewrite it."""
    if (connection := planned(client, vault)).problem:
        raise InvalidRequestError(f"{client.name}: {connection.problem}")
    if not connection.change:
        return None
    real, copy = client.file.resolve(), None
    try:
        if real.exists():
            copy = unused_path(client.file.with_name(f"{client.file.name}.before-amem.bak"))
            with replacing(copy) as file:
                file.write(real.read_bytes())
            shutil.copymode(real, copy)
        with replacing(real) as file:
            file.write(connection.text.encode())
        if copy:
            shutil.copymode(copy, real)
    except OSError as error:
        raise InvalidRequestError(f"{real} could not be written ({error.strerror}).") from error
    return copy


def connected_sentence(client: Client, copy: Path | None) -> str:
    kept = f" Its earlier file is kept as {copy.name}." if copy else ""
    return f"{client.name} is connected once you restart it.{kept}"
