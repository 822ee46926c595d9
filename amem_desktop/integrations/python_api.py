"""`Memory`: a vault from Python."""

import math
import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Any, Literal, Self, TypeAlias, TypeVar
from uuid import uuid4

from amem_desktop.episodes import records as episodes
from amem_desktop.errors import InvalidRequestError
from amem_desktop.integrations.records import (
    Answer,
    Citation,
    Experience,
    Hit,
    Imported,
    Note,
    Played,
    Strategy,
    Version,
)
from amem_desktop.jobs.task import Task
from amem_desktop.notes import records as notes
from amem_desktop.search.records import Rerank
from amem_desktop.service.api import EngineApi
from amem_desktop.service.reconnecting import reconnecting_engine
from amem_desktop.sources.previews import ImportOptions
from amem_desktop.sources.records import ImportReceipt
from amem_desktop.system.folders import chosen_vault
from amem_desktop.vault.changes import AGENT_PREFIX, Caller
from amem_desktop.vault.settings import ModelChoice

PathLike: TypeAlias = str | os.PathLike[str]
Choice = TypeVar("Choice", bound=StrEnum)


class Memory:
    """A vault, shared with the window and the command line. It sees all that its owner does.

    What it adds bears `name`, and can be reverted as a group. Any thread may use it. Every
    expected failure is an `AmemError`.
    """

    def __init__(
        self,
        vault: PathLike | None = None,
        *,
        name: str = "Python",
        model: str | None = None,
        host: str | None = None,
    ) -> None:
        found = ModelChoice.from_environment()
        self._choice = replace(found, model=model or found.model, host=host or found.host)
        self._engine = reconnecting_engine(chosen_vault(vault))
        self._caller = Caller(name, uuid4().hex)
        self.episodes = MemoryEpisodes(self._engine, self._caller, self._choice)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __getattr__(self, name: str) -> Callable[..., Any]:
        """Any other operation that is declared for Python."""
        from amem_desktop.engine.catalog import operations  # slow, so only when one is used

        offered = {each.name: each for each in operations().values() if each.declaration.for_python}
        if (operation := offered.get(name)) is None:
            raise AttributeError(f"Memory has no method {name}.")

        def call(*args: Any, **kwargs: Any) -> Any:
            arguments = operation.offered_signature.bind(*args, **kwargs).arguments
            return operation.call(self._engine, self._caller, self._choice, Task(), arguments)

        call.__doc__ = operation.function.__doc__
        return call

    def close(self) -> None:
        self._engine.close()

    def add(self, content: str, *, tags: Iterable[str] = ()) -> Note:
        """Once it returns, the note is on disk and searchable."""
        listed = [tags] if isinstance(tags, str) else list(tags)
        return _note(self._engine.agents.add(self._caller, content, listed, uuid4().hex))

    def get(self, note_id: int) -> Note:
        return _note(self._engine.notes.detail(note_id).note)

    def import_files(self, *paths: PathLike, embed: bool = True) -> Imported:
        """As `amem import`."""
        receipt = self._engine.imports.import_files(_absolute(paths), ImportOptions(), Task())
        if embed:
            self._engine.drafts.finish(Task())
        return _imported(receipt)

    def search(
        self, query: str, k: int = 10, *, rerank: Literal["off", "earm", "full"] = "off"
    ) -> list[Hit]:
        self._engine.drafts.finish_notes(Task())
        found = self._engine.search.rerank(query, k, _one_of(Rerank, rerank), self._choice, Task())
        return [
            Hit(
                h.note.id if h.note else None, h.turn.source_id if h.turn else None, h.score, h.text
            )
            for h in found.hits
        ]

    def ask(self, question: str) -> Answer:
        """It needs the language model, unless nothing in the vault bears on the question."""
        self._engine.drafts.finish_notes(Task())
        exchange = self._engine.ask.gather(question, None, self._choice, Task())
        if exchange.awaits_model:
            exchange = self._engine.ask.answer(exchange.id, self._choice, Task())
        cited = (
            Citation(e.memory.note_id, e.memory.source_id, e.quote) for e in exchange.citations
        )
        return Answer(exchange.answer, exchange.outcome.value, tuple(cited))

    def link(
        self, source: int, target: int, relation: str = "same topic", reason: str = ""
    ) -> None:
        """Read as "source <relation> target"."""
        self._engine.edits.link(
            source, target, _one_of(notes.Relation, relation), reason, self._caller
        )

    def history(self, note_id: int) -> list[Version]:
        """Newest first."""
        return [
            Version(
                _note(v.note),
                v.change.cause.actor.removeprefix(AGENT_PREFIX),
                v.change.cause.summary,
                v.change.at,
            )
            for v in self._engine.notes.detail(note_id).versions
        ]


class MemoryEpisodes:
    """`Memory.episodes`."""

    def __init__(self, engine: EngineApi, caller: Caller, choice: ModelChoice) -> None:
        self._engine, self._caller, self._choice = engine, caller, choice

    def import_files(self, *paths: PathLike, threshold: float = 1.0) -> Imported:
        options = episodes.EpisodeImport(threshold)
        return _imported(self._engine.episodes.import_files(_absolute(paths), options, Task()))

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
        agent = episodes.Agent(_one_of(episodes.Mode, mode), most_steps)
        decide = partial(self._engine.games.decide, agent, choice=self._choice, task=Task())
        played = episodes.play(environment, decide, most_steps)
        stored = self._store(replace(played, mode=agent.mode, setting=type(environment).__name__))
        actions = tuple(step.action for step in stored.steps)
        return Played(stored.id, stored.reward or 0.0, actions, stored.tokens)

    def _store(self, episode: episodes.Episode) -> episodes.Episode:
        if not math.isfinite(episode.reward or 0):  # JSON would make it null
            raise InvalidRequestError("The reward must be a number.")
        return self._engine.episodes.record(episode, self._caller, uuid4().hex)


def _one_of(choices: type[Choice], given: str) -> Choice:
    if given not in tuple(choices):
        raise InvalidRequestError(f"“{given}” is not one of: {', '.join(choices)}.")
    return choices(given)


def _absolute(paths: Iterable[PathLike]) -> list[str]:
    return [str(Path(path).expanduser().absolute()) for path in paths]


def _note(note: notes.Note) -> Note:
    return Note(
        note.id, note.content, note.speaker, note.time, note.keywords, note.tags, note.context
    )


def _experience(found: episodes.Experience) -> Experience:
    return Experience(
        found.episode_id, found.step, found.score, found.state, found.actions, found.succeeded
    )


def _imported(receipt: ImportReceipt | episodes.EpisodeReceipt) -> Imported:
    skipped = tuple(f"{each.where}: {each.why}" for each in receipt.skipped)
    return Imported(receipt.added, receipt.duplicates, skipped)
