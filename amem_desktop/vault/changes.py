"""The one history: every write to turns, notes, links and episodes is a recorded change."""

from dataclasses import dataclass
from enum import StrEnum

from amem_desktop.text.strings import one_line


class Actor(StrEnum):
    USER = "user"
    MODEL = "model"
    APP = "app"


AGENT_PREFIX = "guest:"  # as vaults store it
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
    SPLIT = "split"
    REGROUP = "regroup"
    ARCHIVE = "archive"
    RESTORE = "restore"
    RENAME = "rename"  # of a topic or a conversation, or a pin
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
class UndoSteps:
    """What Undo and Redo would do, as the summary of the user's change; None for nothing."""

    undo: str | None = None
    redo: str | None = None


@dataclass(frozen=True)
class Caller:
    """Who asks for a write: the owner, or a program on one connection."""

    name: str = ""
    visit: str = ""  # unique to the connection, whose writes can be reverted together

    @property
    def is_owner(self) -> bool:
        return not self.visit

    @property
    def author(self) -> str:
        return "" if self.is_owner else one_line(self.name, 40) or "Agent"


OWNER = Caller()
