"""What an agent did, step by step, and the advice that it was given."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Protocol

from amem_desktop.sources.records import Skipped
from amem_desktop.vault.events import Event

_TELLING_CHARACTERS = 60
_STATE_CHARACTERS = 2000


class Outcome(StrEnum):
    SUCCESS = "success"
    FAILURE = "failure"
    UNMARKED = "unmarked"


class Mode(StrEnum):
    NONE = "none"
    STATIC = "static"
    LOW = "low"
    HIGH = "high"

    @property
    def label(self) -> str:
        names = "No memory", "Static retrieval", "AdaMEM-LOW", "AdaMEM-HIGH"
        return dict(zip(Mode, names, strict=True))[self]


class Trigger(StrEnum):
    """Why memory was consulted."""

    START = "at the start"
    ASKED = "the agent asked"
    STUCK = "the agent was stuck"


@dataclass(frozen=True)
class Experience:
    """A past step in a similar state, and the rest of its episode."""

    episode_id: int | str  # as its source has it
    step: int  # from 0: the step whose action was taken in `state`
    score: float
    number: int  # the episode's, in the vault
    task: str
    state: str
    actions: tuple[str, ...]
    succeeded: bool = True


@dataclass(frozen=True)
class Advice:
    strategy: str  # empty if the experience was given as it is
    sources: tuple[Experience, ...]
    prompt: str = ""  # what the strategy was written from


@dataclass(frozen=True)
class Step:
    action: str
    observation: str = ""  # what followed the action
    score: float | None = None  # the episode's, after it
    strategy: str = ""  # the one that the agent followed
    advice: Advice | None = None  # if memory was consulted at this step
    trigger: Trigger | None = None
    plain_action: str | None = None  # what it would have done without memory
    tokens: int = 0

    @property
    def was_changed(self) -> bool:
        """A strategy written for this step changed its action."""
        has_strategy = bool(self.advice and self.advice.strategy)
        return has_strategy and self.plain_action not in (None, self.action)


@dataclass(frozen=True)
class Episode:
    id: int | str  # as its source has it
    steps: tuple[Step, ...]
    task: str = ""
    start: str = ""  # what was seen before the first action
    reward: float | None = None
    outcome: Outcome = Outcome.UNMARKED
    source: str = ""
    setting: str = ""  # the game, for a run
    mode: Mode | None = None
    model: str = ""
    number: int = 0  # in the vault

    @property
    def tokens(self) -> int:
        return sum(step.tokens for step in self.steps)

    @property
    def training_steps(self) -> list[int]:
        """STEP-MFT's double filter: the episode succeeded, and the strategy changed the action."""
        succeeded = self.outcome is Outcome.SUCCESS
        return [index for index, step in enumerate(self.steps) if succeeded and step.was_changed]

    def state(self, index: int) -> str:
        """What the agent faced before that step. "OK." says little without its action."""
        if index == 0:
            return (self.start or self.task).strip()[:_STATE_CHARACTERS]
        before = self.steps[index - 1]
        seen = before.observation[:_STATE_CHARACTERS].strip()
        if len(seen) >= _TELLING_CHARACTERS:
            return seen
        return f"{before.action[: _STATE_CHARACTERS // 4]}\n{seen}".strip()


@dataclass(frozen=True)
class EpisodeBrief:
    number: int
    id: int | str
    title: str
    source: str
    outcome: Outcome
    reward: float | None
    steps: int
    tokens: int
    setting: str
    mode: Mode | None
    model: str
    advised: int  # steps with a strategy of their own
    changed: int  # those of them whose action it changed


@dataclass(frozen=True)
class EpisodeImport:
    threshold: float = 1.0  # the least reward that is a success
    outcome: Outcome = Outcome.UNMARKED  # of those that have no reward
    include_erased: bool = False


@dataclass(frozen=True)
class EpisodeReceipt:
    episodes: int
    added: int
    duplicates: int
    successful: int  # of those added
    unmarked: int
    steps: int
    marked: int  # of those already present, how many got another outcome
    skipped: tuple[Skipped, ...] = ()

    @property
    def sentence(self) -> str:
        added, present = f"{self.added:,}", f"{self.duplicates:,}"
        return (
            f"Episodes: {added} added ({self.successful:,} successful), {present} already present."
            + f" Unmarked: {self.unmarked:,}." * bool(self.unmarked)
            + f" With a new outcome: {self.marked:,}." * bool(self.marked)
        )


@dataclass(frozen=True)
class EpisodeQuery:
    """What to look for among past episodes."""

    state: str
    task: str = ""
    k: int = 3
    with_failures: bool = False  # as many again, as warnings
    other_than: str = ""  # leave out episodes with this start, which would give the answer away


@dataclass(frozen=True)
class Situation:
    observation: str
    task: str = ""
    actions: tuple[str, ...] = ()  # those that are valid; empty if any text is
    score: float = 0.0  # from 0 to 1, which is success
    done: bool = False


class Environment(Protocol):
    def reset(self) -> Situation: ...

    def step(self, action: str) -> Situation: ...


@dataclass(frozen=True)
class Agent:
    mode: Mode = Mode.LOW
    most_steps: int = 15
    compares: bool = True  # LOW also asks what it would do without each new strategy
    with_failures: bool = False
    is_tested: bool = False  # it recalls no other run of the same game


def play(
    environment: Environment,
    decide: Callable[[Episode, Situation], Step],
    most_steps: int,
    on_step: Callable[[Episode], None] = lambda _: None,
) -> Episode:
    situation = environment.reset()
    episode = Episode("", (), situation.task, situation.observation)
    while not situation.done and len(episode.steps) < most_steps:
        on_step(episode)
        step = decide(episode, situation)
        situation = environment.step(step.action)
        step = replace(step, observation=situation.observation, score=situation.score)
        episode = replace(episode, steps=(*episode.steps, step))
    outcome = Outcome.SUCCESS if situation.score >= 1 else Outcome.FAILURE
    return replace(episode, reward=situation.score, outcome=outcome)


@dataclass(frozen=True)
class Playing(Event):
    """An agent's episode so far, or None when its run has ended."""

    episode: Episode | None
