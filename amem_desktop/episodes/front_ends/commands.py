"""`amem episodes`: storing an agent's episodes, and advice from them."""

from pathlib import Path
from typing import Annotated

import typer

from amem_desktop.cli import exporting
from amem_desktop.cli.choices import IncludeErasedOption
from amem_desktop.cli.shell import (
    JsonOption,
    engine_of,
    print_json,
    print_skips,
    progress_task,
    say,
    warn,
)
from amem_desktop.episodes.front_ends import game_commands
from amem_desktop.episodes.records import EpisodeImport, EpisodeQuery, Experience, Outcome
from amem_desktop.text.strings import counted, one_line
from amem_desktop.vault.settings import ModelChoice

app = typer.Typer(help="What an agent did, and advice from it.", no_args_is_help=True)

State = Annotated[str, typer.Argument(help="What the agent sees now.")]
TaskOption = Annotated[str, typer.Option("--task", help="What it is trying to do.")]
Failures = Annotated[bool, typer.Option("--failures", help="Add failed episodes, as warnings.")]
Hits = Annotated[int, typer.Option("-k", min=1, help="How many episodes.")]
Ids = Annotated[list[str], typer.Argument(metavar="ID...", help="An id, or SOURCE:ID.")]


@app.command("import")
def import_episodes(
    context: typer.Context,
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files, zips or folders.")],
    threshold: Annotated[float, typer.Option(help="The least reward that is a success.")] = 1.0,
    outcome: Annotated[Outcome, typer.Option(help="Of those with no reward.")] = Outcome.UNMARKED,
    include_erased: IncludeErasedOption = False,
    as_json: JsonOption = False,
) -> None:
    """Store trajectories, or the tool calls in Claude Code, Codex and OpenAI-style logs."""
    files = [str(path.absolute()) for path in paths]
    options = EpisodeImport(threshold, outcome, include_erased)
    with engine_of(context) as engine:
        with progress_task() as task:
            receipt = engine.episodes.import_files(files, options, task)
        if as_json:
            print_json(receipt)
        else:
            say(receipt.sentence)
            print_skips(receipt.skipped)
        if receipt.unmarked:
            warn("Unmarked episodes are not recalled; see “amem episodes mark --help”.")
        with progress_task() as task:
            engine.episodes.index(task)


@app.command("list")
def list_episodes(context: typer.Context, as_json: JsonOption = False) -> None:
    """List the episodes, newest first."""
    with engine_of(context) as engine:
        briefs = engine.episodes.briefs()
    if as_json:
        print_json({"episodes": briefs})
        return
    for each in briefs:
        about = f"{each.outcome:8}  {each.steps:3} steps  {one_line(each.title, 70)}"
        say(f"{about}  [{one_line(f'{each.source}:{each.id}', 200)}]")
    say(f"{counted(len(briefs), 'episode')}.")


@app.command()
def show(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="ID", help="An id, or SOURCE:ID.")],
    as_json: JsonOption = False,
) -> None:
    """Print an episode's steps."""
    with engine_of(context) as engine:
        episode = engine.episodes.get(engine.episodes.find([name])[0])
    if as_json:
        print_json(episode)
        return
    say(f"{episode.outcome.title()}: {one_line(episode.task, 400)}")
    for index, step in enumerate(episode.steps):
        if step.advice and step.strategy:
            say(f"     Strategy: {one_line(step.strategy, 300)}")
        instead = f" (without it: {one_line(step.plain_action or '', 100)})" * step.was_changed
        say(f"{index:>3}. {one_line(step.action, 200)}{instead}")
        say(f"     {one_line(step.observation, 200)}")


@app.command()
def mark(context: typer.Context, outcome: Outcome, names: Ids) -> None:
    """Say how episodes ended."""
    with engine_of(context) as engine:
        engine.episodes.mark(engine.episodes.find(names), outcome)


@app.command()
def remove(context: typer.Context, names: Ids) -> None:
    """Take episodes out of the memory. Undo brings them back; `amem erase` is for good."""
    with engine_of(context) as engine:
        engine.episodes.remove(engine.episodes.find(names))


@app.command()
def recall(
    context: typer.Context,
    state: State,
    goal: TaskOption = "",
    k: Hits = 5,
    failures: Failures = False,
    as_json: JsonOption = False,
) -> None:
    """Find the steps of successful episodes that were taken in a like state."""
    with engine_of(context) as engine, progress_task() as task:
        hits = engine.episodes.recall(EpisodeQuery(state, goal, k, failures), task)
    if as_json:
        print_json({"hits": hits})
    else:
        _print_sources(hits)


@app.command()
def advise(
    context: typer.Context,
    state: State,
    goal: TaskOption = "",
    k: Hits = EpisodeQuery.k,
    failures: Failures = False,
    as_json: JsonOption = False,
) -> None:
    """Let the language model write a strategy from those steps."""
    wanted = EpisodeQuery(state, goal, k, failures)
    with engine_of(context) as engine, progress_task() as task:
        advice = engine.episodes.advise(wanted, ModelChoice.from_environment(), task)
    if as_json:
        print_json({"strategy": advice.strategy, "sources": advice.sources})
    else:
        say(f"{advice.strategy}\n")
        _print_sources(list(advice.sources))


@app.command()
def export(
    context: typer.Context,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE")],
    training: Annotated[
        bool, typer.Option("--training", help="Only the steps that pass STEP-MFT, as chats.")
    ] = False,
    mask: exporting.MaskOption = False,
    as_json: JsonOption = False,
) -> None:
    """Write the episodes as JSON Lines that `import` reads."""
    path, wish = str(output.absolute()), exporting.secrets_policy(mask)
    with engine_of(context) as engine, progress_task() as task:
        written = (
            engine.tuning.export(path, wish)
            if training
            else engine.episodes.export(path, wish, task)
        )
    exporting.report(written, "step" if training else "episode", output, mask=mask, as_json=as_json)


app.command()(game_commands.study)
app.command()(game_commands.run)
app.command()(game_commands.tune)


def _print_sources(sources: list[Experience]) -> None:
    if not sources:
        say("There is no successful episode; import some, or mark their outcomes.")
    for each in sources:
        warning = "" if each.succeeded else ", which failed"
        say(f"{each.score:.2f}  Episode {each.episode_id}{warning}, step {each.step}")
        say(f"      At: {one_line(each.state, 160)}")
        say(f"      Did: {one_line(' → '.join(each.actions), 240)}")
