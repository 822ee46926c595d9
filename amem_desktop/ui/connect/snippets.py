"""What to paste into an agent, so that it uses this vault."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

from amem_desktop.system.mcp_clients import server_entry
from amem_desktop.ui.language import tr


def snippets(vault: Path) -> dict[str, tuple[str, str]]:
    """For each client: where it goes, and the text."""
    server = server_entry(vault)
    command = [server["command"], *server["args"]]
    quote = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    options = [part for pair in server.get("env", {}).items() for part in ("--env", "=".join(pair))]
    entry = json.dumps(server, ensure_ascii=False)
    config = f'{{\n  "mcpServers": {{\n    "amem": {entry}\n  }}\n}}'
    return {
        "Claude Code": (
            tr("Run this in a terminal."),
            quote(["claude", "mcp", "add", *options, "--scope", "user", "amem", "--", *command]),
        ),
        "Claude Desktop": (
            tr("Add this to claude_desktop_config.json (Settings, Developer, Edit Config)."),
            config,
        ),
        "Cursor": (tr("Add this to .cursor/mcp.json in your home folder."), config),
        "Python": (
            tr("Run this with a Python that has amem-desktop installed."),
            f"from amem_desktop import Memory\n\nmemory = Memory({str(vault)!r})\n"
            'memory.add("The staging database is reset every Monday.")',
        ),
    }
