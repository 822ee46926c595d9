"""What `Memory` returns. Programs rely on these fields and their order."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Note:
    id: int
    content: str
    author: str
    time: str | None  # ISO 8601
    keywords: tuple[str, ...]
    tags: tuple[str, ...]
    context: str


@dataclass(frozen=True)
class Hit:
    note_id: int | None  # None for a turn without a note
    turn_id: str | None  # as in its file; None for a note without a turn
    score: float
    text: str


@dataclass(frozen=True)
class Citation:
    note_id: int | None
    turn_id: str | None
    quote: str


@dataclass(frozen=True)
class Answer:
    text: str
    outcome: str  # "answered", "unsupported", "not found" or "noted"
    citations: tuple[Citation, ...]


@dataclass(frozen=True)
class Version:
    note: Note
    actor: str  # "user", "model", "app", or a program's name
    summary: str
    at: float  # seconds since the epoch


@dataclass(frozen=True)
class Imported:
    added: int
    duplicates: int
    skipped: tuple[str, ...]  # each place and why


@dataclass(frozen=True)
class Experience:
    episode_id: int | str
    step: int
    score: float
    state: str
    actions: tuple[str, ...]  # from that step on
    succeeded: bool


@dataclass(frozen=True)
class Strategy:
    text: str
    sources: tuple[Experience, ...]


@dataclass(frozen=True)
class Played:
    episode_id: int | str
    score: float
    actions: tuple[str, ...]
    tokens: int
