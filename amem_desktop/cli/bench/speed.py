"""`amem bench`: the app's speed on this computer, measured on an invented vault."""

import json
import os
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median
from typing import Annotated

import typer

from amem_desktop.cli.shell import JsonOption, print_json, progress_task, say
from amem_desktop.cli.window import has_display, start_engine_early

app = typer.Typer(help="Measure the app's speed. Your vault is not touched.", no_args_is_help=True)

_SIZES = (1000, 10_000, 100_000)
_LAUNCHES = 3
_ARRIVING_LOGS = 8
_TURNS_A_LOG = 25


@app.command()
def scale(
    notes: Annotated[
        list[int] | None,
        typer.Option(min=300, help="So many turns, each a note. Default: 1000, 10000 and 100000."),
    ] = None,
    turns: Annotated[
        list[int] | None, typer.Option(min=300, help="So many turns, of ordinary chats.")
    ] = None,
    stock_map: Annotated[bool, typer.Option(help="Also fit umap-learn's own map.")] = True,
    as_json: JsonOption = False,
) -> None:
    """Time every step from an export to the map, each beside a stock way to do it.

    Both sizes may be repeated.
    """
    from amem_desktop.bench.speed.scale import Cost, Scale
    from amem_desktop.cli.launching import first_search_seconds, launched

    sizes = [(count, True) for count in notes or (() if turns else _SIZES)]
    results = []
    for count, apart in [*sizes, *((count, False) for count in turns or ())]:
        with _scratch_home() as scratch, progress_task() as task:
            steps = Scale(scratch, count, task, apart=apart, stock_map=stock_map)
            costs = {"import_s": steps.importing(), "linking_s": steps.linking()}
            costs["first_map_s"], costs["projection_s"] = steps.first_map_and_projection()
            names = "embedding_1000_s", "embedding_1000_long_s", "search_ms"
            costs |= zip(names, steps.embedding_and_search(), strict=True)
            task.report("Launching")
            stock_seconds, stock_megabytes = steps.stock_start()
            costs["first_search_s"] = Cost(first_search_seconds(steps.vault), stock_seconds)
            with launched(steps.vault) as running:
                megabytes, busy = running.at_rest()
            costs["start_s"] = Cost(running.seconds, stock_seconds)
            costs["memory_mb"] = Cost(megabytes, stock_megabytes)
            costs["idle_cpu_percent"] = Cost(busy, None)
        results.append({"turns": count, "notes": steps.notes, **costs})
        if not as_json:
            say(f"{f'{count:,} turns, {steps.notes:,} notes':34}{'this app':>10}{'stock':>10}")
            for name, cost in costs.items():
                say(f"{name:34}{cost.ours:10,.1f}" + (f"{cost.stock:10,.1f}" if cost.stock else ""))
    if as_json:
        print_json({"results": results})


@app.command("import")
def import_speed(
    turns: Annotated[int, typer.Option(min=20, help="How many turns to invent.")] = 40_000,
    words: Annotated[int, typer.Option(min=1, help="The mean number of words in a turn.")] = 150,
    baseline: Annotated[
        bool, typer.Option(help="Also load the file whole with Python's json.")
    ] = True,
    as_json: JsonOption = False,
) -> None:
    """Time an import without embedding, and measure its memory."""
    from amem_desktop.bench.speed.import_speed import measure_import

    with _scratch_home() as scratch, progress_task() as task:
        figures = measure_import(scratch, turns, words, task, baseline=baseline)
    if as_json:
        print_json(figures)
        return
    say(f"{turns:,} turns in {figures['file_mb']:,} MB")
    say(f"Stored and searchable  {figures['seconds']} s, at most {figures['peak_mb']} MB")
    if baseline:
        seconds, peak = figures["json_load_seconds"], figures["json_load_peak_mb"]
        say(f"json.load alone        {seconds} s, at most {peak} MB")


@app.command()
def search(
    notes: Annotated[int, typer.Option(min=300, help="How many notes to invent.")] = 100_000,
    queries: Annotated[int, typer.Option(min=50, help="How many EARM has seen.")] = 2000,
    as_json: JsonOption = False,
) -> None:
    """Time a search, and EARM's own arithmetic, beside a plain way to do each."""
    from amem_desktop.bench.speed.speed import measure_search

    with _scratch_home() as scratch, progress_task() as task:
        measured = measure_search(scratch / "vault", notes, queries, task)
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
    from amem_desktop.bench.speed.synthetic import fill_vault
    from amem_desktop.cli.launching import launch_seconds
    from amem_desktop.service.client import stop_engine

    with _scratch_home() as scratch, progress_task() as task:
        vault = scratch / "bench"
        fill_vault(vault, notes, task)
        try:
            task.report("Launching")
            launch = 1000 * median(launch_seconds(vault) for _ in range(_LAUNCHES))
            from amem_desktop.ui.benchmark.session import measure

            logs = _write_arrivals(scratch, notes)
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


@app.command()
def library(
    turns: Annotated[int, typer.Option(min=2000, help="How many turns to invent.")] = 100_000,
    as_json: JsonOption = False,
) -> None:
    """Time the real window: listing and reading conversations, typing a search, and asking."""
    from amem_desktop.bench.speed.invented_chats import fill_vault
    from amem_desktop.service.client import stop_engine

    with _scratch_home() as scratch, progress_task() as task:
        texts = fill_vault(vault := scratch / "bench", turns, task)
        try:
            from amem_desktop.ui.benchmark.library import measure

            timings = measure(vault, texts, task)
        finally:
            stop_engine(vault)
    if as_json:
        print_json({"turns": turns} | timings)
        return
    say(f"{'milliseconds':14}{'first':>9}{'median':>9}{'p95':>9}{'stock':>9}")
    for name, timing in timings.items():
        say(f"{name:14}" + "".join(f"{ms:9,.1f}" for ms in vars(timing).values() if ms is not None))


@app.command("first-picture", hidden=True)
def first_picture(context: typer.Context) -> None:
    """Open the window, print a line once the graph is drawn, and leave when the input ends."""
    start_engine_early(context.obj)
    from amem_desktop.ui.benchmark import session
    from amem_desktop.ui.benchmark.waiting import run_until

    window = session.first_picture(context.obj)
    print("drawn", flush=True)
    reader = threading.Thread(target=sys.stdin.read, daemon=True)
    reader.start()
    run_until(lambda: not reader.is_alive(), "the end", every_ms=250)
    window.state.bridge.close()


@app.command("sample-map", hidden=True)
def sample_map() -> None:
    """Open the sample and fit its map afresh, which tries out an installation."""
    from amem_desktop.bench.speed.waiting import refit_and_wait
    from amem_desktop.maps.records import View
    from amem_desktop.service.client import connect, stop_engine
    from amem_desktop.ui.benchmark import session
    from amem_desktop.ui.vaults import sample

    with _scratch_home():
        vault = sample.unpack()
        try:
            with (
                closing(session.first_picture(vault).state.bridge),
                closing(connect(vault)) as engine,
            ):
                refit_and_wait(engine, View.UMAP)
        finally:
            stop_engine(vault)
    print("drawn")


@contextmanager
def _scratch_home() -> Iterator[Path]:
    """A folder that also stands in for the user's preferences."""
    if not has_display():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory(prefix="amem-bench-") as scratch:
        os.environ["AMEM_HOME"] = scratch
        yield Path(scratch)


def _write_arrivals(folder: Path, first: int) -> list[Path]:
    from amem_desktop.bench.speed.synthetic import invented_sentence

    logs = [folder / f"arrivals {number}.jsonl" for number in range(_ARRIVING_LOGS)]
    for number, log in enumerate(logs):
        indices = range(first + number * _TURNS_A_LOG, first + (number + 1) * _TURNS_A_LOG)
        turns = (
            {"conversation": log.stem, "speaker": "User", "id": str(i)}
            | {"text": invented_sentence(i, number), "time": f"2026-01-{day:02}T09:00:00"}
            for day, i in enumerate(indices, 1)  # so far apart that each becomes a note
        )
        log.write_text("".join(f"{json.dumps(each)}\n" for each in turns), encoding="utf-8")
    return logs
