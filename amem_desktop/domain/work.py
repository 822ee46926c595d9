"""Jobs, and what the engine reports about its work."""

from dataclasses import dataclass
from enum import StrEnum

# More likely the model's fault than the notes', so refining stops.
MOST_FAILURES_IN_A_ROW = 5


class JobKind(StrEnum):
    DRAFT = "draft"  # a turn: embed its first passage and, unless it is small talk, make a note
    VECTOR = "vector"  # a drafted turn: embed its first passage with a new embedder
    PASSAGES = "passages"  # a long turn: embed its other passages
    EMBED = "embed"  # a note whose text has changed
    LINK = "link"  # a typed note: embed it and link it to similar notes
    REFINE = "refine"  # a note for the language model


class QueueState(StrEnum):
    IDLE = "idle"
    RUNNING = "running"
    PAUSED = "paused"
    WAITING = "waiting"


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
    episodes: int


@dataclass(frozen=True)
class QueueStatus:
    state: QueueState = QueueState.IDLE
    done: int = 0  # since the queue was last empty
    left: int = 0
    seconds_left: float | None = None
    reason: str = ""  # why it waits, or paused itself
    note_id: int | None = None  # the note in progress


@dataclass(frozen=True)
class ModelStatus:
    name: str | None
    host: str
    remote: bool = False
    problem: str = ""


@dataclass(frozen=True)
class ProcessReport:
    refined: int = 0
    links: int = 0
    evolved: int = 0
    failed: int = 0
    model_calls: int = 0
    prompt_tokens: int = 0
    output_tokens: int = 0
    last_failure: str = ""
    gave_up: bool = False  # it stopped early, because several notes in a row had failed

    def __add__(self, other: "ProcessReport") -> "ProcessReport":
        sums = {name: value + getattr(other, name) for name, value in vars(self).items()}
        sums["last_failure"] = other.last_failure or self.last_failure
        sums["gave_up"] = self.gave_up or other.gave_up
        return ProcessReport(**sums)


def why_stopped(report: ProcessReport) -> str:
    return f"{MOST_FAILURES_IN_A_ROW} notes in a row failed. {report.last_failure}"


@dataclass(frozen=True)
class Problem:
    what: str
    count: int
