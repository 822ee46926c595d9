"""`amem eval agent`, `tuning` and `next-action`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from amem_desktop.cli.bench.workbench import Work, open_workbench, print_parts
from amem_desktop.cli.shell import JsonOption, print_json, say
from amem_desktop.episodes.front_ends.game_commands import Count, GameName, Size, Steps
from amem_desktop.episodes.games import Fold, Game
from amem_desktop.episodes.records import Agent, Mode

if TYPE_CHECKING:
    from amem_desktop.episodes.evaluation.modes import ModeScore

Memory = Annotated[int, typer.Option(min=1, help="Training games to learn from.")]


def agent(
    game: GameName = Game.name,
    size: Size = None,
    fold: Fold = Fold.TEST,
    count: Count = 20,
    steps: Steps = Agent.most_steps,
    memory: Memory = 200,
    modes: Annotated[list[Mode] | None, typer.Option("--mode", help="May be repeated.")] = None,
    keep: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the episodes.")] = None,
    work: Work = None,
    as_json: JsonOption = False,
) -> None:
    """Play the same unseen games in each of the agent's modes."""
    from amem_desktop.episodes.evaluation.modes import measure_agents

    with open_workbench(work) as workbench:
        results = measure_agents(
            workbench,
            Game(game, size, fold),
            modes or list(Mode),
            count=count,
            most_steps=steps,
            memory=memory,
            keep=keep,
        )
    if as_json:
        print_json({"results": results})
        return
    for each in results:
        _print_score(each.mode.label, each)


def tuning(
    untuned: Annotated[str, typer.Option(help="SmolLM2-360M's name in Ollama.")] = "smollm2:360m",
    practice: Annotated[int, typer.Option(min=2, help="Training games to play first.")] = 1000,
    game: GameName = Game.name,
    size: Size = None,
    count: Count = 20,
    steps: Steps = Agent.most_steps,
    memory: Memory = 200,
    work: Work = None,
    as_json: JsonOption = False,
) -> None:
    """Tune an adviser on the strategies that helped, and compare it with the untuned one."""
    from amem_desktop.episodes.evaluation.tuning import measure_tuning

    with open_workbench(work) as workbench:
        result = measure_tuning(
            workbench,
            Game(game, size, Fold.TEST),
            untuned,
            practice=practice,
            count=count,
            most_steps=steps,
            memory=memory,
        )
    if as_json:
        print_json(result)
        return
    say(result.training.sentence)
    _print_score("Untuned", result.untuned)
    _print_score("Tuned", result.tuned, rival="untuned")


def next_action(file: Path, work: Work = None, as_json: JsonOption = False) -> None:
    """Compare the recalled step's kind of action with the true one, on held-out episodes."""
    from amem_desktop.episodes.evaluation.next_action import measure_next_action

    with open_workbench(work) as workbench:
        results = measure_next_action(workbench, file)
    if as_json:
        print_json({"results": results})
        return
    for each in results:
        say(f"{each.accuracy:.3f}  {each.setting} ({each.steps:,} steps)")
        print_parts(each.by_kind)


def _print_score(name: str, played: "ModeScore", rival: str = "") -> None:
    say(
        f"{name}: won {played.success:.0%} of {played.games}, score {played.score:.2f}, "
        f"{played.steps} steps, {played.tokens:,} tokens, {played.strategies} strategies"
    )
    for gain in played.gains:
        success, score = (
            "{:+.2f} ({:+.2f} to {:+.2f})".format(*g) for g in (gain.success, gain.score)
        )
        say(f"    over {rival or gain.over.label}: success {success}, score {score}")
