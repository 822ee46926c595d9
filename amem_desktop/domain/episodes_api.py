"""The engine's API for AdaMEM. An episode's `number` is its own in the vault."""

from typing import Protocol

from amem_desktop.domain.episodes import (
    Advice,
    Agent,
    Episode,
    EpisodeBrief,
    EpisodeImport,
    EpisodeReceipt,
    Experience,
    Outcome,
    Recollection,
    Situation,
    Step,
)
from amem_desktop.domain.games import Game, Tuned, Tuning
from amem_desktop.domain.settings import ModelChoice
from amem_desktop.domain.task import Task
from amem_desktop.domain.transfer import Exported, Secrets


class EpisodesApi(Protocol):
    def import_files(self, paths: list[str], options: EpisodeImport, task: Task) -> EpisodeReceipt:
        """Store what is new in these files, all or nothing."""

    def record(self, episode: Episode) -> Episode:
        """Store one that has just ended. Without an id it is given one."""

    def index(self, task: Task) -> None:
        """Embed what waits for it, which otherwise the next recall does."""

    def briefs(self) -> list[EpisodeBrief]:
        """Newest first."""

    def get(self, number: int) -> Episode: ...

    def mark(self, numbers: list[int], outcome: Outcome) -> None: ...

    def remove(self, numbers: list[int]) -> None: ...

    def export(self, path: str, secrets: Secrets, task: Task) -> Exported:
        """Write them all as `import_files` reads them."""

    def recall(self, wanted: Recollection, task: Task) -> list[Experience]:
        """The nearest step of each of the `k` nearest successful episodes, then any failures."""

    def advise(self, wanted: Recollection, choice: ModelChoice, task: Task) -> Advice: ...


class AgentApi(Protocol):
    def decide(
        self, agent: Agent, so_far: Episode, now: Situation, choice: ModelChoice, task: Task
    ) -> Step:
        """The next action. All that it keeps between steps is in `so_far`."""

    def study(self, game: Game, count: int, task: Task) -> EpisodeReceipt:
        """Store the walkthroughs of the fold's first games."""

    def run(
        self, agent: Agent, game: Game, count: int, choice: ModelChoice, task: Task
    ) -> list[Episode]:
        """Play the fold's next unplayed games, and store each as it ends."""


class TuningApi(Protocol):
    def export(self, path: str, secrets: Secrets) -> Exported:
        """Write the steps that pass STEP-MFT's filter as chats."""

    def tune(self, tuning: Tuning, choice: ModelChoice, task: Task) -> Tuned:
        """Train LoRA on those steps, and give the merged model to Ollama."""
