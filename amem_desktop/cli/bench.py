"""`amem bench`: the app's speed on this computer, measured on an invented vault."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Annotated

import typer

from amem_desktop.cli.bench_import import import_speed
from amem_desktop.cli.shell import JsonOption, print_json, progress_task, say
from amem_desktop.cli.window import has_display, start_engine_early
from amem_desktop.domain.errors import EngineError

app = typer.Typer(help="Measure the app's speed. Your vault is not touched.", no_args_is_help=True)

_LAUNCHES = 3
_ARRIVING_LOGS = 8
_TURNS_A_LOG = 25

app.command("import")(import_speed)


@app.command()
def search(
    notes: Annotated[int, typer.Option(min=300, help="How many notes to invent.")] = 100_000,
    queries: Annotated[int, typer.Option(min=50, help="How many EARM has seen.")] = 2000,
    as_json: JsonOption = False,
) -> None:
    """Time a search, and EARM's own arithmetic, beside a plain way to do each."""
    from amem_desktop.evaluation.speed import measure_search

    with tempfile.TemporaryDirectory(prefix="amem-bench-") as scratch, progress_task() as task:
        measured = measure_search(Path(scratch), notes, queries, task)
    if as_json:
        print_json({"notes": notes, "queries": queries, "milliseconds": measured})
        return
    for name, milliseconds in measured.items():
        say(f"{milliseconds:8.1f} ms  {name}")


@app.command()
def ui(
    notes: Annotated[int, typer.Option(min=100, help="How many notes to invent.")] = 10_000,
    as_json: JsonOption = False,
) -> None:
    """Time the real window: launch, selecting, pan and zoom, and notes arriving."""
    from amem_desktop.engine.synthetic import fill_vault
    from amem_desktop.service.client import stop_engine

    if not has_display():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory(prefix="amem-bench-") as scratch, progress_task() as task:
        os.environ["AMEM_HOME"] = scratch  # so that the user's preferences are left alone
        vault = Path(scratch, "bench")
        fill_vault(vault, notes, task)
        try:
            task.report("Launching")
            launch = median(_time_launch(vault) for _ in range(_LAUNCHES))
            from amem_desktop.ui.benchmark.session import measure

            logs = _write_arrivals(Path(scratch), notes)
            measured = measure(vault, logs, _ARRIVING_LOGS * _TURNS_A_LOG, task)
        finally:
            stop_engine(vault)
    if as_json:
        print_json(vars(measured) | {"launch_ms": round(launch)})
        return
    say(f"{measured.notes:,} notes and {measured.links:,} links on a canvas of {measured.canvas}")
    say(f"Frame          {measured.frame_ms} ms (stock pyqtgraph: {measured.stock_frame_ms} ms)")
    say(f"Longest stall  {measured.longest_stall_ms} ms, while {measured.arrived} notes arrived")
    say(f"Select a note  {measured.select_ms} ms")
    say(f"Launch         {launch:.0f} ms")


@app.command("first-picture", hidden=True)
def first_picture(context: typer.Context) -> None:
    """Open the window, print a line once the graph is drawn, and leave."""
    start_engine_early(context.obj)
    from amem_desktop.ui.benchmark import session

    window = session.first_picture(context.obj)
    print("drawn", flush=True)
    window.state.bridge.close()


def _time_launch(vault: Path) -> float:
    """Milliseconds from starting a new process, with no engine running, to the drawn graph."""
    from amem_desktop.service.client import stop_engine

    command = [
        sys.executable,
        "-P",
        "-m",
        "amem_desktop",
        "--vault",
        str(vault),
        "bench",
        "first-picture",
    ]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        line, elapsed = process.stdout.readline(), time.perf_counter() - started
    stop_engine(vault)
    if line != "drawn\n":
        raise EngineError("The window did not open, so its launch could not be timed.")
    return elapsed * 1000


def _write_arrivals(folder: Path, first: int) -> list[Path]:
    from amem_desktop.engine.synthetic import invented_sentence

    logs = [folder / f"arrivals {number}.jsonl" for number in range(_ARRIVING_LOGS)]
    for number, log in enumerate(logs):
        indices = range(first + number * _TURNS_A_LOG, first + (number + 1) * _TURNS_A_LOG)
        turn = {"conversation": log.stem, "speaker": "User", "time": None}
        turns = (turn | {"id": str(i), "text": invented_sentence(i, number)} for i in indices)
        log.write_text("".join(f"{json.dumps(each)}\n" for each in turns), encoding="utf-8")
    return logs
