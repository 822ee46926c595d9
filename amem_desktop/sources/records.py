"""Records for conversations and turns, as read from a file and as stored in a vault."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeAlias

MAX_TURN_BYTES = 5_000_000
FILE_ROLE = "file"  # of a turn that holds what was read from another turn's file
ACCOUNT_MARK = "@account:"  # ends the key of a chat whose id is unique only within an account


@dataclass(frozen=True, slots=True)
class LoggedFile:
    """A picture or document that a turn refers to."""

    reference: str  # a path from the log's folder, the end of a path, or ChatGPT's id for it
    name: str = ""  # to show, if the log gives one
    log: str = ""  # the file that refers to it, which `tidying` fills in
    found: str = ""  # its name among the import's files, once it has been looked for


@dataclass(frozen=True, slots=True)
class LoggedTurn:
    id: str | None  # unique within the conversation; None when the source has no ids
    speaker: str
    text: str
    time: str | None = None  # ISO 8601, with an offset only if the source had one
    role: str | None = None
    files: tuple[LoggedFile, ...] = ()  # with these it needs no text


@dataclass(frozen=True)
class LoggedConversation:
    """A conversation, or the next part of one whose key was yielded before."""

    format: str
    key: str | None  # the source's identity for it, such as "chatgpt:<uuid>", if it has one
    title: str
    turns: tuple[LoggedTurn, ...]
    links_to: tuple[str, ...] = ()  # the keys of the notes that a Markdown note links to
    # Its key and ids are derived from its text, so repeats must be found by comparing turns.
    known_by_opening: bool = False
    file: str = ""  # as shown to the user; empty if it was put together from several
    # What identifies the export's account or workspace, if it says. An opaque id, not shown.
    account: str = ""
    other_keys: tuple[str, ...] = ()  # other keys under which the vault may have it
    has_fixed_title: bool = False  # the log names it, so one with another title is another chat


@dataclass(frozen=True)
class Skipped:
    where: str
    why: str
    count: int = 1  # how many records the line stands for


class DateOrder(StrEnum):
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"
    YEAR_FIRST = "ymd"


class ColumnRole(StrEnum):
    TEXT = "text"
    SPEAKER = "speaker"
    TIME = "time"
    CONVERSATION = "conversation"


@dataclass(frozen=True)
class ReadOptions:
    """The user's answers to what a file leaves open."""

    date_order: DateOrder | None = None  # for files whose own dates do not settle it
    # A heading, or a column's number from 1, for each role. An empty one means "none".
    columns: dict[ColumnRole, str] = field(default_factory=dict)


@dataclass(frozen=True)
class DateQuestion:
    where: str
    example: str  # a date as the file has it
    readings: dict[DateOrder, str]  # what that date would be in each possible order, in ISO 8601


@dataclass(frozen=True)
class ColumnQuestion:
    """How a table's columns were taken, or with `unsure`, a guess for the user to correct."""

    where: str
    headings: tuple[str, ...]  # numbers from 1, if the table has none
    rows: tuple[tuple[str, ...], ...]  # the first few, shortened
    columns: dict[ColumnRole, str]
    unsure: bool


Question: TypeAlias = DateQuestion | ColumnQuestion


@dataclass(frozen=True)
class ImportReceipt:
    format: str
    conversations: int
    turns: int
    added: int
    duplicates: int
    skipped: tuple[Skipped, ...]
    files: int = 0  # the pictures and documents that were added


@dataclass(frozen=True)
class Turn:
    id: int
    conversation_id: int
    conversation: str
    source_id: str  # the id in the imported file, which the command line calls turn_id
    speaker: str
    role: str | None
    time: str | None
    text: str

    @property
    def is_by_assistant(self) -> bool:
        """Or by anything else that is not a person, such as a tool."""
        return (self.role or self.speaker).lower() in ("assistant", "system", "tool")
