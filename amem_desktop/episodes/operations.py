"""Trajectory memory: storing episodes, recalling them, and advice from them."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import msgspec

from amem_desktop.episodes import episode_store, importing, inferring
from amem_desktop.episodes.adamem import strategy
from amem_desktop.episodes.formats.reading import read_episodes
from amem_desktop.episodes.formats.trajectories import write_trajectories
from amem_desktop.episodes.index import StepIndex
from amem_desktop.episodes.records import (
    Advice,
    Episode,
    EpisodeBrief,
    EpisodeImport,
    EpisodeQuery,
    EpisodeReceipt,
    Experience,
    Outcome,
)
from amem_desktop.errors import InvalidRequestError, UnreadableLogError
from amem_desktop.jobs.scheduler import Urgency
from amem_desktop.jobs.task import Task
from amem_desktop.llm.language_models import LanguageModels, LoggingAsker
from amem_desktop.notes.indexes.embeddings import Embeddings
from amem_desktop.operations import Effect, operation
from amem_desktop.search.operations import checked_query
from amem_desktop.sources.records import Skipped
from amem_desktop.sources.source_store import watched_account
from amem_desktop.system.files import replacing
from amem_desktop.text.strings import clean_text, counted
from amem_desktop.vault import requests
from amem_desktop.vault.changes import OWNER, Actor, Caller, Cause, ChangeKind
from amem_desktop.vault.export_records import Exported, Secrets
from amem_desktop.vault.secrets.export_screen import ExportScreen, checked_target
from amem_desktop.vault.secrets.masking import VaultSecrets
from amem_desktop.vault.settings import ModelChoice
from amem_desktop.vault.storage.session import Session
from amem_desktop.vault.vault import Transaction, Vault


class Episodes:
    def __init__(
        self, vault: Vault, embeddings: Embeddings, models: LanguageModels, secrets: VaultSecrets
    ) -> None:
        self._vault, self._models, self._secrets = vault, models, secrets
        self._index = StepIndex(vault, embeddings, secrets)

    @operation(Effect.ADDS)
    def import_files(
        self, paths: list[str], options: EpisodeImport, task: Task, caller: Caller = OWNER
    ) -> EpisodeReceipt:
        """Store what is new in these files, all or nothing."""
        if not paths:
            raise InvalidRequestError("Choose a file or a folder to import.")
        if not math.isfinite(options.threshold):
            raise InvalidRequestError("The threshold must be a number.")
        by_path = [(Path(path), list(read_episodes(Path(path), task))) for path in paths]
        task.raise_if_cancelled()
        items = [(path, item) for path, some in by_path for item in some]
        skipped = [item for _, item in items if isinstance(item, Skipped)]
        read = [(path, _judged(item, options)) for path, item in items if isinstance(item, Episode)]
        source = clean_text(Path(paths[0]).name) if len(paths) == 1 else counted(len(paths), "file")
        with self._vault.transaction(caller) as transaction:
            receipt = importing.add_read(transaction, read, f"from {source}", options)
        return replace(receipt, skipped=(*receipt.skipped, *skipped))

    def take_in(
        self, folder: Path, logs: Sequence[Path], task: Task, on_stored: Callable[[Session], object]
    ) -> None:
        """Store the episodes in some logs of a watched folder, with the outcomes that they show."""
        read = []
        for log in logs:
            with suppress(UnreadableLogError):  # a chat without tool calls
                own = [each for each in read_episodes(log, task) if isinstance(each, Episode)]
                read += [(folder, each) for each in inferring.with_outcomes(own)]
        if read:
            origin, account = f"from {clean_text(folder.name)}", watched_account(folder)
            with self._vault.transaction() as transaction:
                importing.add_read(transaction, read, origin, EpisodeImport(), account)
                on_stored(transaction.session)

    def add_new(self, read: Sequence[Episode], origin: str, caller: Caller) -> EpisodeReceipt:
        with self._vault.transaction(caller) as transaction:
            stored = episode_store.beginning_as(transaction.session, read)
            return importing.add_new(transaction, stored, read, origin)[0]

    @operation(Effect.ADDS)
    def record(self, episode: Episode, caller: Caller = OWNER, request: str = "") -> Episode:
        """Store one that has just ended. Without an id it is given one."""
        return self.record_as(Actor.USER, episode, caller, request)

    def record_as(
        self, actor: Actor, episode: Episode, caller: Caller = OWNER, request: str = ""
    ) -> Episode:
        summary = f"Recorded an episode of {counted(len(episode.steps), 'step')}"
        with self._vault.transaction(caller) as transaction:
            session = transaction.session
            if made := requests.made_by(session, request):
                return next(episode_store.get(session, [made]), episode)
            episode = replace(episode, source=caller.author or episode.source)
            stored = _store(transaction, episode, Cause(ChangeKind.EPISODES, actor, summary))
            if request:
                requests.remember(session, request, stored.number)
        return stored

    @operation(Effect.ADDS)
    def index(self, task: Task) -> None:
        """Embed what waits for it, which otherwise the next recall does."""
        self._index.catch_up(Outcome.SUCCESS, task)

    @operation(Effect.READS)
    def briefs(self) -> list[EpisodeBrief]:
        """Newest first."""
        with self._vault.read() as session:
            return episode_store.briefs(session)

    @operation(Effect.READS)
    def find(self, names: list[str]) -> list[int]:
        with self._vault.read() as session:
            return episode_store.find(session, names)

    @operation(Effect.READS)
    def get(self, number: int) -> Episode:
        with self._vault.read() as session:
            _require(session, [number])
            return next(episode_store.get(session, [number]))

    @operation(Effect.DESTROYS)
    def mark(self, numbers: list[int], outcome: Outcome, caller: Caller = OWNER) -> None:
        with self._vault.transaction(caller) as transaction:
            now = _require(transaction.session, numbers)
            if changed := {number: outcome for number in numbers if now[number] is not outcome}:
                summary = f"Marked {counted(len(changed), 'episode')}: {outcome}"
                seq = transaction.record(Cause(ChangeKind.EPISODES, Actor.USER, summary)).seq
                episode_store.mark(transaction.session, changed, seq)

    @operation(Effect.DESTROYS)
    def remove(self, numbers: list[int], caller: Caller = OWNER) -> None:
        with self._vault.transaction(caller) as transaction:
            _require(transaction.session, numbers)
            summary = f"Removed {counted(len(set(numbers)), 'episode')}"
            seq = transaction.record(Cause(ChangeKind.EPISODES, Actor.USER, summary)).seq
            episode_store.remove(transaction.session, numbers, seq)

    @operation(Effect.DESTROYS)
    def export(self, path: str, secrets: Secrets, task: Task) -> Exported:
        """Write them all as `import_files` reads them."""
        target = checked_target(path, self._vault.folder)
        screen = ExportScreen(self._secrets, secrets)
        with self._vault.read() as session, replacing(target) as file:
            found = episode_store.get(session, episode_store.outcomes(session))
            count = write_trajectories(map(screen.passed, found), file)
            task.raise_if_cancelled()
            return screen.result(count)

    @operation(Effect.READS)
    def recall(self, wanted: EpisodeQuery, task: Task) -> list[Experience]:
        """The nearest step of each of the `k` nearest successful episodes, then any failures."""
        return self._recall(wanted, task, for_agent=False)

    def recall_shared(self, wanted: EpisodeQuery, task: Task) -> list[Experience]:
        """Among the episodes that agents may read, with their secrets masked."""
        return self._recall(wanted, task, for_agent=True)

    @operation(Effect.READS)
    def advise(self, wanted: EpisodeQuery, choice: ModelChoice, task: Task) -> Advice:
        if not (sources := self.recall(wanted, task)):
            raise InvalidRequestError(
                "There is no successful episode to learn from; import some, or mark their outcomes."
            )
        task.report("Writing a strategy")
        asker = self.strategist(choice, task)
        return strategy.advise(asker, sources, clean_text(wanted.task), clean_text(wanted.state))

    def strategist(self, choice: ModelChoice, task: Task) -> LoggingAsker:
        choice = replace(choice, model=self._vault.settings.strategy_model or choice.model)
        model = self._models.chosen(choice)
        return self._models.asker(model, Urgency.INTERACTIVE, task)

    def _recall(self, wanted: EpisodeQuery, task: Task, *, for_agent: bool) -> list[Experience]:
        if not (state := checked_query(wanted.state, wanted.k)):
            raise InvalidRequestError("Describe the state that the agent is in.")
        wanted = replace(wanted, state=state, task=checked_query(wanted.task))
        outcomes = (Outcome.SUCCESS, Outcome.FAILURE)[: 1 + wanted.with_failures]
        return [
            each
            for outcome in outcomes
            for each in self._index.nearest(wanted, outcome, task, for_agent=for_agent)
        ]


def _store(transaction: Transaction, episode: Episode, cause: Cause) -> Episode:
    if not episode.steps:
        raise InvalidRequestError("An episode needs at least one step.")
    if not math.isfinite(episode.reward or 0):
        raise InvalidRequestError("The reward must be a number.")
    try:
        msgspec.json.encode(episode)
    except UnicodeEncodeError as error:
        raise InvalidRequestError("The episode is not valid Unicode text.") from error
    number = episode_store.next_number(transaction.session)
    name = f"episode-{number}" if episode.id == "" else episode.id
    stored = replace(_judged(episode, EpisodeImport()), id=name, number=number)
    episode_store.add(transaction.session, [stored], transaction.record(cause).seq)
    return stored


def _judged(episode: Episode, options: EpisodeImport) -> Episode:
    if episode.outcome is not Outcome.UNMARKED:
        return episode
    if episode.reward is None:
        return replace(episode, outcome=options.outcome)
    succeeded = episode.reward >= options.threshold
    return replace(episode, outcome=Outcome.SUCCESS if succeeded else Outcome.FAILURE)


def _require(session: Session, numbers: Sequence[int]) -> dict[int, Outcome]:
    outcomes = episode_store.outcomes(session)
    if not numbers or not outcomes.keys() >= set(numbers):
        raise InvalidRequestError("There is no such episode in this vault.")
    return outcomes
