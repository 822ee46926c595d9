"""Where coding agents keep their logs. Until one is watched, only its existence is checked."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs


@dataclass(frozen=True)
class KnownFolder:
    name: str
    path: Path
    logs: str = ".*"  # matches their paths inside it; its other files are no conversations
    only_proposes: bool = False


def known_folders() -> list[KnownFolder]:
    def home(variable: str, usual: str) -> Path:
        return Path(os.environ.get(variable) or Path.home() / usual)

    code = platformdirs.user_config_path("Code", appauthor=False, roaming=True) / "User"
    return [
        KnownFolder(
            "Claude Code", home("CLAUDE_CONFIG_DIR", ".claude") / "projects", r"[^/]+/[^/]+\.jsonl"
        ),
        KnownFolder("Codex", home("CODEX_HOME", ".codex") / "sessions", r".*\.jsonl(\.zst)?"),
        KnownFolder("Gemini CLI", Path.home() / ".gemini/tmp", r"[^/]+/chats/[^/]+\.jsonl?"),
        KnownFolder(
            "Cursor",
            Path.home() / ".cursor/projects",
            r"[^/]+/agent-transcripts/([^/]+/)?[^/]+\.(jsonl|txt)",
        ),
        KnownFolder(
            "Copilot CLI", home("COPILOT_HOME", ".copilot") / "session-state", r".*\.jsonl"
        ),
        KnownFolder(
            "Copilot in VS Code", code / "workspaceStorage", r"[^/]+/chatSessions/[^/]+\.jsonl?"
        ),
        KnownFolder("Downloads", platformdirs.user_downloads_path(), only_proposes=True),
    ]


def about(path: Path) -> KnownFolder:
    known = (each for each in known_folders() if each.path.resolve() == path)
    return next(known, KnownFolder(path.name or str(path), path))
