"""What the engine reports about the vault as a whole."""

from dataclasses import dataclass


@dataclass(frozen=True)
class VaultStatus:
    turns: int
    notes: int
    refined: int
    links: int
    pending: int  # what `amem process` would do: turns to embed, and drafts to refine
    format_version: int
    conversations: int
    pending_turns: int
    queued: int
    failed: int
    episodes: int = 0


@dataclass(frozen=True)
class Problem:
    what: str
    count: int
