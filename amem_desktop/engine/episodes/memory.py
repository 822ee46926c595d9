"""Trajectory memory: storing episodes, recalling them, and advice from them."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from amem_desktop.domain.episodes import (
    Advice,
    Episode,
    EpisodeBrief,
    EpisodeImport,
    EpisodeReceipt,
    Experience,
    Outcome,
    Recollection,
)
from amem_desktop.domain.errors import InvalidRequestError
from amem_desktop.domain.files import replacing
from amem_desktop.domain.history import Actor, Cause, ChangeKind
from amem_desktop.domain.logs import Skipped
from amem_desktop.domain.settings import ModelChoice
from amem_desktop.domain.task import Task
from amem_desktop.domain.text import clean_text, counted
from amem_desktop.engine.asker import LoggingAsker
from amem_desktop.engine.core import Core
from amem_desktop.engine.episodes.index import StepIndex
from amem_desktop.engine.scheduler import Urgency
from amem_desktop.engine.search import checked_query
from amem_desktop.formats.episodes.reading import read_episodes
from amem_desktop.formats.episodes.trajectories import write_trajectories
from amem_desktop.memory.adamem import strategy
from amem_desktop.store import episodes
from amem_desktop.store.session import Session


class Episodes:
    def __init__(self, core: Core) -> None:
        self._core = core
        self._index = StepIndex(core)

    def import_files(self, paths: list[str], options: EpisodeImport, task: Task) -> EpisodeReceipt:
        if not paths:
            raise InvalidRequestError("Choose a file or a folder to import.")
        if not math.isfinite(options.threshold):
            raise InvalidRequestError("The threshold must be a number.")
        items = [item for path in paths for item in read_episodes(Path(path), task)]
        read = [_judged(item, options) for item in items if isinstance(item, Episode)]
        task.raise_if_cancelled()
        source = clean_text(Path(paths[0]).name) if len(paths) == 1 else counted(len(paths), "file")
        receipt = self.add_new(read, f"from {source}")
        return replace(receipt, skipped=tuple(item for item in items if isinstance(item, Skipped)))

    def add_new(self, read: Sequence[Episode], origin: str) -> EpisodeReceipt:
        with self._core.writer.transaction() as transaction:
            session = transaction.session
            new, outgrown = _new_among(session, read)
            if new:
                summary = f"Imported {counted(len(new), 'episode')} {origin}"
                seq = transaction.apply(Cause(ChangeKind.EPISODES, Actor.USER, summary)).seq
                episodes.remove(session, outgrown, seq)
                episodes.add(session, new, seq)
        outcomes = [episode.outcome for episode in new]
        return EpisodeReceipt(
            len(read),
            len(new),
            len(read) - len(new),
            outcomes.count(Outcome.SUCCESS),
            outcomes.count(Outcome.UNMARKED),
            sum(len(episode.steps) for episode in new),
        )

    def record(self, episode: Episode, actor: str = Actor.USER) -> Episode:
        if not episode.steps:
            raise InvalidRequestError("An episode needs at least one step.")
        if not math.isfinite(episode.reward or 0):
            raise InvalidRequestError("The reward must be a number.")
        with self._core.writer.transaction() as transaction:
            number = episodes.next_number(transaction.session)
            name = f"episode-{number}" if episode.id == "" else episode.id
            stored = replace(_judged(episode, EpisodeImport()), id=name, number=number)
            summary = f"Recorded an episode of {counted(len(stored.steps), 'step')}"
            seq = transaction.apply(Cause(ChangeKind.EPISODES, actor, summary)).seq
            episodes.add(transaction.session, [stored], seq)
        return stored

    def index(self, task: Task) -> None:
        self._index.catch_up(Outcome.SUCCESS, task)

    def briefs(self) -> list[EpisodeBrief]:
        with self._core.database.read() as session:
            return episodes.briefs(session)

    def get(self, number: int) -> Episode:
        with self._core.database.read() as session:
            _require(session, [number])
            return next(episodes.get(session, [number]))

    def mark(self, numbers: list[int], outcome: Outcome) -> None:
        with self._core.writer.transaction() as transaction:
            now = _require(transaction.session, numbers)
            if changed := {number: outcome for number in numbers if now[number] is not outcome}:
                summary = f"Marked {counted(len(changed), 'episode')}: {outcome}"
                seq = transaction.apply(Cause(ChangeKind.EPISODES, Actor.USER, summary)).seq
                episodes.mark(transaction.session, changed, seq)

    def remove(self, numbers: list[int]) -> None:
        with self._core.writer.transaction() as transaction:
            _require(transaction.session, numbers)
            summary = f"Removed {counted(len(set(numbers)), 'episode')}"
            seq = transaction.apply(Cause(ChangeKind.EPISODES, Actor.USER, summary)).seq
            episodes.remove(transaction.session, numbers, seq)

    def export(self, path: str, task: Task) -> int:
        with self._core.database.read() as session, replacing(Path(path)) as file:
            count = write_trajectories(episodes.get(session, episodes.outcomes(session)), file)
            task.raise_if_cancelled()
        return count

    def recall(self, wanted: Recollection, task: Task) -> list[Experience]:
        if not (state := checked_query(wanted.state, wanted.k)):
            raise InvalidRequestError("Describe the state that the agent is in.")
        wanted = replace(wanted, state=state, task=checked_query(wanted.task))
        outcomes = (Outcome.SUCCESS, Outcome.FAILURE)[: 1 + wanted.with_failures]
        return [each for outcome in outcomes for each in self._index.nearest(wanted, outcome, task)]

    def advise(self, wanted: Recollection, choice: ModelChoice, task: Task) -> Advice:
        if not (sources := self.recall(wanted, task)):
            raise InvalidRequestError(
                "There is no successful episode to learn from; import some, or mark their outcomes."
            )
        task.report("Writing a strategy")
        asker = self.strategist(choice, task)
        return strategy.advise(asker, sources, clean_text(wanted.task), clean_text(wanted.state))

    def strategist(self, choice: ModelChoice, task: Task) -> LoggingAsker:
        choice = replace(choice, model=self._core.settings.strategy_model or choice.model)
        model = self._core.language_model(choice)
        return LoggingAsker(self._core, model, Urgency.INTERACTIVE, None, task)


def _judged(episode: Episode, options: EpisodeImport) -> Episode:
    if episode.outcome is not Outcome.UNMARKED:
        return episode
    if episode.reward is None:
        return replace(episode, outcome=options.outcome)
    succeeded = episode.reward >= options.threshold
    return replace(episode, outcome=Outcome.SUCCESS if succeeded else Outcome.FAILURE)


def _new_among(session: Session, read: Iterable[Episode]) -> tuple[list[Episode], list[int]]:
    """Those that the vault lacks, numbered, and the numbers of those that they go on from. A log
    that was still being written keeps the outcome that it was given."""
    known: dict[int | str, list[list[int]]] = defaultdict(list)
    for source_id, *rest in episodes.identities(session):
        known[source_id].append(rest)
    outcomes, first = episodes.outcomes(session), episodes.next_number(session)
    new: list[Episode] = []
    outgrown = []
    for episode in read:
        length = len(episode.steps)
        same = [each for each in known[episode.id] if episodes.digest(episode, each[1]) == each[2]]
        if any(known_length == length for _, known_length, _ in same):
            continue
        for number, _, _ in same if episode.reward is None else ():
            if number in outcomes:
                outgrown.append(number)
                if episode.outcome is Outcome.UNMARKED:
                    episode = replace(episode, outcome=outcomes[number])
        new.append(replace(episode, number=first + len(new)))
        known[episode.id].append([new[-1].number, length, episodes.digest(episode, length)])
    return new, outgrown


def _require(session: Session, numbers: Sequence[int]) -> dict[int, Outcome]:
    outcomes = episodes.outcomes(session)
    if not numbers or not outcomes.keys() >= set(numbers):
        raise InvalidRequestError("There is no such episode in this vault.")
    return outcomes
