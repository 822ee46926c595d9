"""Conversations as files hold them: what readers yield and writers take."""

from dataclasses import dataclass

MAX_TURN_BYTES = 5_000_000


@dataclass(frozen=True, slots=True)
class LoggedTurn:
    id: str | None  # unique within the conversation; None when the source has no ids
    speaker: str
    text: str
    time: str | None = None  # ISO 8601, with an offset only if the source had one
    role: str | None = None


@dataclass(frozen=True)
class LoggedConversation:
    """A conversation, or the next part of one whose key was yielded before."""

    format: str
    key: str | None  # the source's identity for it, such as "chatgpt:<uuid>", if it has one
    title: str
    turns: tuple[LoggedTurn, ...]


@dataclass(frozen=True)
class Skipped:
    where: str
    why: str


@dataclass(frozen=True)
class ImportReceipt:
    format: str
    conversations: int
    turns: int
    added: int
    duplicates: int
    skipped: tuple[Skipped, ...]
