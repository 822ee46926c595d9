"""The four modes on the same unseen games, with memory from the training fold only."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

import numpy as np

from amem_desktop.bench.quality.workbench import Workbench
from amem_desktop.engine.engine import Engine
from amem_desktop.episodes.formats.trajectories import write_trajectories
from amem_desktop.episodes.games import Fold, Game
from amem_desktop.episodes.records import Agent, Episode, Mode, Outcome
from amem_desktop.system.files import replacing

_RESAMPLES = 10_000


@dataclass(frozen=True)
class Gain:
    """Over another mode, game by game: the mean, and its 95% bootstrap interval."""

    over: Mode
    success: tuple[float, float, float]
    score: tuple[float, float, float]


@dataclass(frozen=True)
class ModeScore:
    mode: Mode
    games: int
    success: float
    score: float
    steps: float
    tokens: int
    strategies: float  # per game
    changed: float  # of those, how many changed the action
    gains: list[Gain]


def measure_agents(
    workbench: Workbench,
    game: Game,
    modes: Sequence[Mode],
    *,
    count: int,
    most_steps: int,
    memory: int,
    keep: Path | None,
) -> list[ModeScore]:
    task, vault = workbench.task, workbench.own_vault(f"{game.name} {game.size} {memory}")
    with closing(Engine(vault, workbench.adapters)) as engine:
        engine.games.study(replace(game, fold=Fold.TRAIN), memory, task)
        known = {brief.id for brief in engine.episodes.briefs()}
        runs = {
            mode: list(
                engine.games.play(
                    Agent(mode, most_steps), game, count, known, workbench.choice, task
                )
            )
            for mode in modes
        }
        if keep:
            studied = (engine.episodes.get(b.number) for b in reversed(engine.episodes.briefs()))
            with replacing(keep) as file:
                write_trajectories([*studied, *(e for some in runs.values() for e in some)], file)
    rivals = [mode for mode in (Mode.NONE, Mode.STATIC) if mode in runs]
    return [
        scored(played, [gain_over(runs[r], played) for r in rivals if mode not in (r, Mode.NONE)])
        for mode, played in runs.items()
    ]


def paired_interval(ours: Sequence[float], theirs: Sequence[float]) -> tuple[float, float, float]:
    differences = np.subtract(ours, theirs)
    means = np.random.default_rng(0).choice(differences, (_RESAMPLES, len(differences))).mean(1)
    low, high = np.quantile(means, [0.025, 0.975]).round(3).tolist()
    return round(float(differences.mean()), 3), low, high


def gain_over(rival: list[Episode], played: list[Episode]) -> Gain:
    success, score = (paired_interval(of(played), of(rival)) for of in (_successes, _scores))
    return Gain(rival[0].mode or Mode.NONE, success, score)


def scored(played: list[Episode], gains: list[Gain]) -> ModeScore:
    steps = [step for episode in played for step in episode.steps]
    return ModeScore(
        played[0].mode or Mode.NONE,
        len(played),
        round(fmean(_successes(played)), 3),
        round(fmean(_scores(played)), 3),
        round(len(steps) / len(played), 1),
        round(fmean(episode.tokens for episode in played)),
        round(sum(bool(s.advice and s.advice.strategy) for s in steps) / len(played), 2),
        round(sum(step.was_changed for step in steps) / len(played), 2),
        gains,
    )


def _successes(played: list[Episode]) -> list[float]:
    return [float(episode.outcome is Outcome.SUCCESS) for episode in played]


def _scores(played: list[Episode]) -> list[float]:
    return [episode.reward or 0.0 for episode in played]
