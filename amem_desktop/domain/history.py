"""The one history: every write to turns, notes, links and episodes is a recorded change."""

from dataclasses import dataclass
from enum import StrEnum

from amem_desktop.domain.graph import Floats, Ints
from amem_desktop.domain.notes import Link, Note


class Actor(StrEnum):
    USER = "user"
    MODEL = "model"
    APP = "app"


GUEST = "guest:"
"""With its name, the actor for any other program."""


class ChangeKind(StrEnum):
    IMPORT = "import"
    DRAFT = "draft"
    CREATE = "create"
    REFINE = "refine"
    EVOLVE = "evolve"
    WORKSPACE = "workspace"
    EPISODES = "episodes"
    EDIT = "edit"
    LINK = "link"
    UNLINK = "unlink"
    MERGE = "merge"
    ARCHIVE = "archive"
    RESTORE = "restore"
    RENAME = "rename"  # of a topic
    REVERT = "revert"
    REVERT_GROUP = "revert group"  # every earlier change of its own group
    UNDO = "undo"
    REDO = "redo"
    ERASE = "erase"  # nothing before it can be undone


@dataclass(frozen=True)
class Cause:
    """Who made a change, and why."""

    kind: ChangeKind
    actor: str
    summary: str
    note_id: int | None = None  # the note that the change is about
    cause_note_id: int | None = None  # the note that led to it
    call_id: int | None = None  # the model call that proposed it
    group: int | None = None  # the first change of the same operation; None begins one
    reverts: int | None = None  # the change that this one takes back


@dataclass(frozen=True)
class Change:
    seq: int
    at: float  # seconds since the epoch
    cause: Cause


@dataclass(frozen=True)
class NoteVersion:
    note: Note
    change: Change
    model: str | None = None  # which model wrote it
    caused_by: Note | None = None
    reverted: bool = False  # its change has been taken back


@dataclass(frozen=True)
class ActivityEntry:
    change: Change
    before: Note | None
    after: Note | None
    caused_by: Note | None
    links: int  # how many links the change wrote
    link: Link | None  # the link that the user made, changed or removed
    linked: Note | None  # that link's other note
    reverted: bool


@dataclass(frozen=True)
class UndoSteps:
    """What Undo and Redo would do, as the summary of the user's change; None for nothing."""

    undo: str | None = None
    redo: str | None = None


@dataclass(frozen=True)
class Timeline:
    """Every change that shows in the graph, oldest first."""

    seqs: Ints
    times: Floats


@dataclass(frozen=True)
class ModelCall:
    purpose: str
    model: str
    note_id: int | None
    prompt: str
    reply: str
    prompt_tokens: int
    output_tokens: int
    seconds: float
    error: str | None = None
