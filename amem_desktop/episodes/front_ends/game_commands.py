"""`amem episodes study`, `run` and `tune`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from amem_desktop.cli.shell import JsonOption, engine_of, print_json, progress_task, say
from amem_desktop.episodes.games import GAMES, Fold, Game, Tuning
from amem_desktop.episodes.records import Agent, Mode
from amem_desktop.text.strings import counted
from amem_desktop.vault.settings import ModelChoice

GameName = Annotated[str, typer.Option("--game", metavar="NAME", help=", ".join(GAMES))]
Size = Annotated[
    str | None, typer.Option("--size", metavar="KEY=N,...", help="TextWorldExpress's parameters.")
]
Count = Annotated[int, typer.Option("--games", min=1, metavar="N", help="How many games.")]
Steps = Annotated[int, typer.Option(min=1, metavar="N", help="The most steps a game.")]


def study(
    context: typer.Context,
    game: GameName = Game.name,
    size: Size = None,
    count: Count = 100,
    as_json: JsonOption = False,
) -> None:
    """Store the walkthroughs of training games, as a first memory. It needs Java."""
    with engine_of(context) as engine, progress_task() as task:
        receipt = engine.games.study(Game(game, size), count, task)
        engine.episodes.index(task)
    if as_json:
        print_json(receipt)
    else:
        say(receipt.sentence)


def run(
    context: typer.Context,
    mode: Mode = Agent.mode,
    game: GameName = Game.name,
    size: Size = None,
    fold: Fold = Game.fold,
    count: Count = 1,
    steps: Steps = Agent.most_steps,
    failures: Annotated[bool, typer.Option("--failures", help="Also recall failures.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Let the language model play games. Those that it wins join the memory."""
    agent, choice = Agent(mode, steps, with_failures=failures), ModelChoice.from_environment()
    with engine_of(context) as engine, progress_task() as task:
        played = engine.games.run(agent, Game(game, size, fold), count, choice, task)
    if as_json:
        print_json({"episodes": played})
        return
    for each in played:
        cost = f"{counted(len(each.steps), 'step')}, {counted(each.tokens, 'token')}"
        say(f"{each.id}: {each.outcome}, score {each.reward:.2f}, {cost}")


def tune(
    context: typer.Context,
    name: Annotated[str, typer.Option(help="The new model's, in Ollama.")] = Tuning.name,
    base: Annotated[str, typer.Option(help="A SmolLM2 model, or its folder.")] = Tuning.base,
    epochs: Annotated[int, typer.Option(min=1)] = Tuning.epochs,
    rank: Annotated[int, typer.Option(min=1)] = Tuning.rank,
    learning_rate: float = Tuning.learning_rate,
    use: Annotated[bool, typer.Option("--use", help="Let it write the strategies.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Fine-tune a model on the strategies that helped (STEP-MFT), and give it to Ollama."""
    base = str(Path(base).absolute()) if Path(base).is_dir() else base
    tuning = Tuning(name, base, epochs, rank, learning_rate)
    with engine_of(context) as engine, progress_task() as task:
        tuned = engine.tuning.tune(tuning, ModelChoice.from_environment(), task)
        if use:
            engine.vault.set_settings(replace(engine.vault.settings(), strategy_model=tuned.name))
    if as_json:
        print_json(tuned)
    else:
        say(tuned.sentence)
