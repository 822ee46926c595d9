"""Trajectory memory: storing episodes, recalling them, and advice from them."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import msgspec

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
from amem_desktop.domain.transfer import Exported, Secrets
from amem_desktop.engine.asker import LoggingAsker
from amem_desktop.engine.core import Core
from amem_desktop.engine.episodes import importing
from amem_desktop.engine.episodes.index import StepIndex
from amem_desktop.engine.erased_filter import ErasedFilter
from amem_desktop.engine.export_screen import ExportScreen
from amem_desktop.engine.exports import checked_target
from amem_desktop.engine.scheduler import Urgency
from amem_desktop.engine.search import checked_query
from amem_desktop.engine.writer import Transaction
from amem_desktop.formats.episodes.reading import read_episodes
from amem_desktop.formats.episodes.trajectories import write_trajectories
from amem_desktop.memory.adamem import strategy
from amem_desktop.store import episodes, tombstones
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
        by_path = [(Path(path), list(read_episodes(Path(path), task))) for path in paths]
        task.raise_if_cancelled()
        items = [item for _, some in by_path for item in some]
        skipped = [item for item in items if isinstance(item, Skipped)]
        source = clean_text(Path(paths[0]).name) if len(paths) == 1 else counted(len(paths), "file")
        with self._core.writer.transaction() as transaction:
            session = transaction.session
            erased = ErasedFilter(tombstones.load(session), lets_back=options.include_erased)
            read = [
                (path, _judged(item, options))
                for path, some in by_path
                for item in some
                if isinstance(item, Episode) and erased.admits(item)
            ]
            stored = episodes.beginning_as(session, (episode for _, episode in read))
            judges_again = replace(options, include_erased=False) != EpisodeImport()
            receipt, new = importing.add_new(
                transaction,
                stored,
                [e for _, e in read],
                f"from {source}",
                judges_again=judges_again,
            )
            importing.file_under_sources(session, read, stored, new)
            tombstones.lift(session, erased.lifted)
        return replace(receipt, skipped=(*erased.report(), *skipped))

    def add_new(self, read: Sequence[Episode], origin: str) -> EpisodeReceipt:
        with self._core.writer.transaction() as transaction:
            stored = episodes.beginning_as(transaction.session, read)
            return importing.add_new(transaction, stored, read, origin)[0]

    def record(self, episode: Episode, actor: str = Actor.USER) -> Episode:
        summary = f"Recorded an episode of {counted(len(episode.steps), 'step')}"
        with self._core.writer.transaction() as transaction:
            return store_episode(transaction, episode, Cause(ChangeKind.EPISODES, actor, summary))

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

    def export(self, path: str, secrets: Secrets, task: Task) -> Exported:
        target = checked_target(path, self._core.database.vault)
        screen = ExportScreen(self._core.secrets, secrets)
        with self._core.database.read() as session, replacing(target) as file:
            found = episodes.get(session, episodes.outcomes(session))
            count = write_trajectories(map(screen.passed, found), file)
            task.raise_if_cancelled()
            return screen.result(count)

    def recall(self, wanted: Recollection, task: Task) -> list[Experience]:
        return self._recall(wanted, task, for_agent=False)

    def recall_shared(self, wanted: Recollection, task: Task) -> list[Experience]:
        """Among the episodes that agents may read, with their secrets masked."""
        return self._recall(wanted, task, for_agent=True)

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

    def _recall(self, wanted: Recollection, task: Task, *, for_agent: bool) -> list[Experience]:
        if not (state := checked_query(wanted.state, wanted.k)):
            raise InvalidRequestError("Describe the state that the agent is in.")
        wanted = replace(wanted, state=state, task=checked_query(wanted.task))
        outcomes = (Outcome.SUCCESS, Outcome.FAILURE)[: 1 + wanted.with_failures]
        return [
            each
            for outcome in outcomes
            for each in self._index.nearest(wanted, outcome, task, for_agent=for_agent)
        ]


def store_episode(transaction: Transaction, episode: Episode, cause: Cause) -> Episode:
    if not episode.steps:
        raise InvalidRequestError("An episode needs at least one step.")
    if not math.isfinite(episode.reward or 0):
        raise InvalidRequestError("The reward must be a number.")
    try:
        msgspec.json.encode(episode)
    except UnicodeEncodeError as error:
        raise InvalidRequestError("The episode is not valid Unicode text.") from error
    number = episodes.next_number(transaction.session)
    name = f"episode-{number}" if episode.id == "" else episode.id
    stored = replace(_judged(episode, EpisodeImport()), id=name, number=number)
    episodes.add(transaction.session, [stored], transaction.apply(cause).seq)
    return stored


def _judged(episode: Episode, options: EpisodeImport) -> Episode:
    if episode.outcome is not Outcome.UNMARKED:
        return episode
    if episode.reward is None:
        return replace(episode, outcome=options.outcome)
    succeeded = episode.reward >= options.threshold
    return replace(episode, outcome=Outcome.SUCCESS if succeeded else Outcome.FAILURE)


def _require(session: Session, numbers: Sequence[int]) -> dict[int, Outcome]:
    outcomes = episodes.outcomes(session)
    if not numbers or not outcomes.keys() >= set(numbers):
        raise InvalidRequestError("There is no such episode in this vault.")
    return outcomes
