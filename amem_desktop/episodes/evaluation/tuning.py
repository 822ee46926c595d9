"""STEP-MFT: the same unseen games, advised by a model before and after it was tuned."""

from contextlib import closing
from dataclasses import dataclass, replace

from amem_desktop.bench.quality.workbench import Workbench
from amem_desktop.engine.engine import Engine
from amem_desktop.episodes.evaluation.modes import ModeScore, gain_over, scored
from amem_desktop.episodes.games import Fold, Game, Tuned, Tuning
from amem_desktop.episodes.records import Agent, Episode, Mode


@dataclass(frozen=True)
class TuningScore:
    training: Tuned
    untuned: ModeScore
    tuned: ModeScore  # with its gain over the untuned


def measure_tuning(
    workbench: Workbench,
    game: Game,
    untuned: str,
    *,
    practice: int,
    count: int,
    most_steps: int,
    memory: int,
) -> TuningScore:
    """`untuned` is the base model's name in Ollama. The workbench's model acts throughout, and also
    advises in the games of practice, whose strategies are what is learnt."""
    task, choice, agent = workbench.task, workbench.choice, Agent(Mode.LOW, most_steps)
    training_fold = replace(game, fold=Fold.TRAIN)
    vault = workbench.own_vault(f"tuning {game.name} {game.size} {memory} {most_steps}")
    with closing(Engine(vault, workbench.adapters)) as engine:

        def advise_by(model: str | None) -> None:
            engine.vault.set_settings(replace(engine.vault.settings(), strategy_model=model))

        def advised_by(model: str) -> list[Episode]:
            advise_by(model)
            return list(engine.games.play(agent, game, count, set(), choice, task))

        advise_by(None)
        engine.games.study(training_fold, memory, task)
        practised = sum(brief.mode is Mode.LOW for brief in engine.episodes.briefs())
        if practised < practice:
            engine.games.run(agent, training_fold, practice - practised, choice, task)
        tuning = Tuning(f"amem-eval-{vault.parent.name[:8]}-{max(practice, practised)}")
        [training] = workbench.replies.recall(
            [vars(tuning)], lambda _: [vars(engine.tuning.tune(tuning, choice, task))]
        )
        before, after = advised_by(untuned), advised_by(tuning.name)
    return TuningScore(
        Tuned(**training), scored(before, []), scored(after, [gain_over(before, after)])
    )
