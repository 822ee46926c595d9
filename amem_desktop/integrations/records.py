"""What `Memory` returns. Programs rely on these fields and their order."""

from collections.abc import Iterable
from dataclasses import dataclass

from amem_desktop.sources.records import Skipped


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
    conversation: str | None = None  # its title
    exact: bool = False  # it has all that was asked for, and is not merely related


@dataclass(frozen=True)
class Conversation:
    number: int
    title: str
    source: str
    turns: int
    people: tuple[str, ...]
    first_time: str | None
    last_time: str | None
    topics: tuple[str, ...]
    pinned: bool


@dataclass(frozen=True)
class Turn:
    turn_id: str  # as in its file
    speaker: str
    time: str | None
    text: str


@dataclass(frozen=True)
class Citation:
    note_id: int | None
    turn_id: str | None
    quote: str
    conversation: str | None = None  # its title


@dataclass(frozen=True)
class Claim:
    text: str
    citations: tuple[Citation, ...]
    outdated: bool  # a later turn has changed it


@dataclass(frozen=True)
class Answer:
    text: str
    outcome: str  # "answered", "unsupported", "not found", "noted" or "unanswered"
    citations: tuple[Citation, ...]
    claims: tuple[Claim, ...] = ()  # its sentences or lines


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


def imported(added: int, duplicates: int, skipped: Iterable[Skipped]) -> Imported:
    return Imported(added, duplicates, tuple(f"{each.where}: {each.why}" for each in skipped))
