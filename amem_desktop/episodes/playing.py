"""The agent at work: single decisions, walkthroughs, and runs of games."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from amem_desktop.episodes.adamem.agent import Decision, Faculties
from amem_desktop.episodes.games import Fold, Game
from amem_desktop.episodes.operations import Episodes
from amem_desktop.episodes.records import (
    Agent,
    Episode,
    EpisodeReceipt,
    Mode,
    Outcome,
    Playing,
    Situation,
    Step,
    play,
)
from amem_desktop.episodes.text_games import TextGame, text_games
from amem_desktop.errors import InvalidRequestError
from amem_desktop.jobs.scheduler import Urgency
from amem_desktop.jobs.task import Task
from amem_desktop.llm.language_models import LanguageModels, LoggingAsker
from amem_desktop.operations import Effect, operation
from amem_desktop.vault.changes import OWNER, Actor, Caller
from amem_desktop.vault.settings import ModelChoice
from amem_desktop.vault.vault import Vault

_WALKTHROUGHS, _RUNS = "walkthroughs", "runs"


class Games:
    def __init__(self, vault: Vault, models: LanguageModels, episodes: Episodes) -> None:
        self._vault, self._models = vault, models
        self._episodes = episodes

    @operation(Effect.READS)
    def decide(
        self, agent: Agent, so_far: Episode, now: Situation, choice: ModelChoice, task: Task
    ) -> Step:
        """The next action. All that it keeps between steps is in `so_far`."""
        actor, comparer = self._actor(choice, task), self._actor(choice, task)
        writes = agent.mode in (Mode.LOW, Mode.HIGH)
        strategist = self._episodes.strategist(choice, task) if writes else actor
        recall = partial(self._episodes.recall, task=task)
        step = Decision(agent, so_far, now, Faculties(actor, strategist, comparer, recall)).make()
        return replace(step, tokens=sum(each.tokens() for each in {actor, strategist}))

    @operation(Effect.ADDS)
    def study(self, game: Game, count: int, task: Task, caller: Caller = OWNER) -> EpisodeReceipt:
        """Store the walkthroughs of the fold's first games."""
        _require_positive(count)
        solved: list[Episode] = []
        with text_games(game) as games:
            for each in games[:count]:
                task.raise_if_cancelled()
                task.report("Reading walkthroughs", len(solved), count)
                actions = each.walkthrough()
                episode = play(each, partial(_scripted, actions), len(actions))
                name = _name(game, each, "walkthrough")
                solved.append(replace(episode, id=name, source=_WALKTHROUGHS, setting=game.setting))
        won = [
            episode for episode in solved if episode.outcome is Outcome.SUCCESS and episode.steps
        ]
        return self._episodes.add_new(won, f"from the walkthroughs of {game.name}", caller)

    @operation(Effect.ADDS)
    def run(
        self, agent: Agent, game: Game, count: int, choice: ModelChoice, task: Task
    ) -> list[Episode]:
        """Play the fold's next unplayed games, and store each as it ends."""
        known = {each.id for each in self._episodes.briefs() if each.setting == game.setting}
        played = self.play(agent, game, count, known, choice, task)
        return [self._episodes.record_as(Actor.MODEL, episode) for episode in played]

    def play(
        self,
        agent: Agent,
        game: Game,
        count: int,
        known: set[int | str],
        choice: ModelChoice,
        task: Task,
    ) -> Iterator[Episode]:
        """Games whose walkthrough or run in this mode is not among `known`. Nothing is stored."""
        _require_positive(count, agent.most_steps)
        model = self._actor(choice, task).model_name
        agent = replace(agent, is_tested=game.fold is not Fold.TRAIN)
        decide = partial(self.decide, agent, choice=choice, task=task)
        try:
            with text_games(game) as games:
                names = agent.mode, "walkthrough"
                fresh = [g for g in games if known.isdisjoint(_name(game, g, n) for n in names)]
                if not fresh:
                    raise InvalidRequestError(f"No game of the {game.fold} fold is left unplayed.")
                for done, each in enumerate(fresh[:count]):
                    if agent.mode is not Mode.NONE:
                        self._episodes.index(task)  # first, or it would replace the game's progress
                    task.report(f"Playing {game.name}: {agent.mode.label}", done, count)
                    label = partial(
                        replace,
                        id=_name(game, each, agent.mode),
                        source=_RUNS,
                        setting=game.setting,
                        mode=agent.mode,
                        model=model,
                    )
                    yield label(play(each, decide, agent.most_steps, partial(self._show, label)))
        finally:
            self._vault.events.publish(Playing(None))

    def _show(self, label: "partial[Episode]", so_far: Episode) -> None:
        self._vault.events.publish(Playing(label(so_far)))

    def _actor(self, choice: ModelChoice, task: Task) -> LoggingAsker:
        model = self._models.chosen(choice)
        return self._models.asker(model, Urgency.INTERACTIVE, task)


def _scripted(actions: list[str], so_far: Episode, _: Situation) -> Step:
    return Step(actions[len(so_far.steps)])


def _name(game: Game, one: TextGame, how: str) -> str:
    return f"{game.name}-{one.seed}-{how}"


def _require_positive(*counts: int) -> None:
    if min(counts) < 1:
        raise InvalidRequestError("The numbers of games and steps must be at least 1.")
