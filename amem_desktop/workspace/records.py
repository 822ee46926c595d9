"""The workspace that the model keeps (SelfMem). Its entries are notes that have a section."""

from dataclasses import dataclass
from enum import StrEnum

from amem_desktop.notes.records import Note
from amem_desktop.text.strings import counted
from amem_desktop.vault.events import Event

EXACT_FACTS = "exact facts"
ASK_CONVERSATION = "Said in Ask"


class Tool(StrEnum):
    SKIP = "skip"  # on to the next unread turn
    SEARCH = "search"
    SQL = "sql"
    MANIFEST = "manifest"
    WORKSPACE = "workspace"
    ADD = "add"
    REPLACE = "replace"
    MERGE = "merge"
    REFINE = "refine"
    ARCHIVE = "archive"
    RECORD = "record"
    REVIEW = "review"
    TEST = "test"
    FINISH = "finish"


@dataclass(frozen=True)
class Budget:
    """A run begins no further step once it has used up either limit."""

    steps: int = 200
    tokens: int = 300_000
    every_turn: bool = False  # the model reads each new turn itself, as in the SelfMem paper


@dataclass(frozen=True)
class LoopStep:
    tool: Tool | None  # None if the reply could not be read
    text: str  # what the model gave the tool
    feedback: str
    succeeded: bool  # false for a refused write, a failed query or a failed self-test
    tokens: int = 0
    seconds: float = 0.0
    note_id: int | None = None  # the entry that it wrote
    at: float = 0.0


class Ending(StrEnum):
    FINISHED = "finished"
    STEPS = "out of steps"
    TOKENS = "out of tokens"
    CIRCLES = "going in circles"


@dataclass(frozen=True)
class RunReport:
    ending: Ending
    steps: int
    tokens: int
    written: int
    unread: int

    @property
    def sentence(self) -> str:
        steps, tokens = counted(self.steps, "step"), counted(self.tokens, "token")
        changes = counted(self.written, "change")
        said = (
            f"Finished after {steps} and {tokens}, with {changes}."
            if self.ending is Ending.FINISHED
            else f"Stopped, {self.ending}, after {steps} and {tokens}, with {changes}."
        )
        return said + f" Left to read: {counted(self.unread, 'turn')}." * bool(self.unread)


class Flaw(StrEnum):
    UNSUPPORTED = "unsupported"
    CONTRADICTION = "contradiction"
    STALE = "stale"
    DUPLICATE = "duplicate"


@dataclass(frozen=True)
class Finding:
    flaw: Flaw
    entries: tuple[Note, ...]
    reason: str
    turn_id: int | None = None  # the later turn, for a stale entry


@dataclass(frozen=True)
class StrategyVersion:
    """A version of the note that tells the model how to keep the workspace."""

    text: str
    adopted: bool = True
    score: float | None = None  # the share of probe questions that its workspace answered
    rival_score: float | None = None  # the same for the strategy then in use
    probes: int = 0
    feedback: str = ""  # what the model was told when it wrote this
    at: float = 0.0

    @property
    def verdict(self) -> str:
        if self.score is None or self.rival_score is None:
            return "The first strategy"
        new, old = f"{self.score:.0%}", f"{self.rival_score:.0%}"
        if self.adopted:
            return f"Adopted: {new} against {old} of {self.probes} probes"
        return f"Not adopted: {new} against {old} of {self.probes} probes"


@dataclass(frozen=True)
class CitedTurn:
    """Where a cited turn was said."""

    source_id: str
    conversation: str
    time: str | None


@dataclass(frozen=True)
class Overview:
    entries: tuple[Note, ...]
    sources: dict[int, CitedTurn]  # by turn, for those still in the vault
    read: int
    unread: int


@dataclass(frozen=True)
class Table:
    columns: tuple[str, ...]
    rows: tuple[tuple[str | int | float | bool | None, ...], ...]
    truncated: bool  # there were more rows


@dataclass(frozen=True)
class Amendment:
    """A proposed change to the assistant's instructions."""

    before: str
    after: str
    model: str  # empty if it is in the user's own words


@dataclass(frozen=True)
class WorkspaceChanged(Event):
    """Its loop took a step, or its strategy has a new version."""
