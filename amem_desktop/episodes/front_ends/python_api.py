"""`Memory.episodes`. Programs rely on the fields of its results and their order."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal
from uuid import uuid4

from amem_desktop.episodes import records as episodes
from amem_desktop.errors import InvalidRequestError
from amem_desktop.integrations.arguments import PathLike, absolute, one_of
from amem_desktop.integrations.records import Imported, imported
from amem_desktop.jobs.task import Task
from amem_desktop.service.api import EngineApi
from amem_desktop.vault.changes import Caller
from amem_desktop.vault.settings import ModelChoice


@dataclass(frozen=True)
class Experience:
    episode_id: int | str
    step: int
    score: float
    state: str
    actions: tuple[str, ...]  # from that step on
    succeeded: bool


@dataclass(frozen=True)
class Strategy:
    text: str
    sources: tuple[Experience, ...]


@dataclass(frozen=True)
class Played:
    episode_id: int | str
    score: float
    actions: tuple[str, ...]
    tokens: int


class MemoryEpisodes:
    def __init__(self, engine: EngineApi, caller: Caller, choice: ModelChoice) -> None:
        self._engine, self._caller, self._choice = engine, caller, choice

    def import_files(self, *paths: PathLike, threshold: float = 1.0) -> Imported:
        options = episodes.EpisodeImport(threshold)
        receipt = self._engine.episodes.import_files(absolute(paths), options, Task())
        return imported(receipt.added, receipt.duplicates, receipt.skipped)

    def record(self, task: str, steps: Iterable[tuple[str, str]], *, reward: float) -> int | str:
        """Each step is an action and what followed it. A reward of 1 is success. Returns the id."""
        taken = tuple(episodes.Step(action, seen) for action, seen in steps)
        return self._store(episodes.Episode("", taken, task, reward=reward)).id

    def recall(
        self, state: str, k: int = 3, *, task: str = "", with_failures: bool = False
    ) -> list[Experience]:
        wanted = episodes.EpisodeQuery(state, task, k, with_failures)
        return [_experience(each) for each in self._engine.episodes.recall(wanted, Task())]

    def advise(self, state: str, *, task: str = "", with_failures: bool = False) -> Strategy:
        wanted = episodes.EpisodeQuery(state, task, with_failures=with_failures)
        advice = self._engine.episodes.advise(wanted, self._choice, Task())
        return Strategy(advice.strategy, tuple(map(_experience, advice.sources)))

    def play(
        self,
        environment: episodes.Environment,
        mode: Literal["none", "static", "low", "high"] = "low",
        *,
        most_steps: int = 15,
    ) -> Played:
        """Let the language model act in your environment, and record the episode."""
        agent = episodes.Agent(one_of(episodes.Mode, mode), most_steps)
        decide = partial(self._engine.games.decide, agent, choice=self._choice, task=Task())
        played = episodes.play(environment, decide, most_steps)
        stored = self._store(replace(played, mode=agent.mode, setting=type(environment).__name__))
        actions = tuple(step.action for step in stored.steps)
        return Played(stored.id, stored.reward or 0.0, actions, stored.tokens)

    def _store(self, episode: episodes.Episode) -> episodes.Episode:
        if not math.isfinite(episode.reward or 0):  # JSON would make it null
            raise InvalidRequestError("The reward must be a number.")
        return self._engine.episodes.record(episode, self._caller, uuid4().hex)


def _experience(found: episodes.Experience) -> Experience:
    return Experience(
        found.episode_id, found.step, found.score, found.state, found.actions, found.succeeded
    )
