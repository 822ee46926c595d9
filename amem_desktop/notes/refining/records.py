"""Jobs, and what the engine reports about its work."""

from dataclasses import dataclass

from amem_desktop.notes.records import Description

# More likely the model's fault than the notes', so refining stops.
MOST_FAILURES_IN_A_ROW = 5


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
    turns: int = 0  # of the notes that were refined
    facts: int = 0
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
class Trial:
    """What a model wrote about one turn. No note holds it."""

    model: str
    speaker: str
    text: str
    from_sample: bool
    description: Description
    seconds_a_note: float  # projected, with linking and evolving
    drafts_left: int
