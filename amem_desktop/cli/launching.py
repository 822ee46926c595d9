"""The app started as a user starts it, in processes of its own, for the benchmarks."""

import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

import psutil

from amem_desktop.bench.speed.timing import seconds
from amem_desktop.errors import EngineError
from amem_desktop.search.records import SearchOptions
from amem_desktop.service.client import connect, stop_engine
from amem_desktop.system.processes import amem_command

_SETTLING_SECONDS, _FIRST_SEARCHES = 5, 3
_IDLE_SECONDS = 10


@dataclass(frozen=True)
class Launched:
    vault: Path
    window: psutil.Process
    seconds: float  # from the new process to the drawn graph

    def at_rest(self) -> tuple[float, float]:
        """After a search by meaning: the megabytes of all its processes, and their % of a core."""
        with closing(connect(self.vault)) as engine:
            engine.search.search("anything", 10, SearchOptions())
        time.sleep(_SETTLING_SECONDS)
        processes = [self.window, *self.window.children(recursive=True)]
        for process in processes:
            process.cpu_percent()  # the first call starts the clock
        time.sleep(_IDLE_SECONDS)
        busy = sum(process.cpu_percent() for process in processes)
        return sum(process.memory_info().rss for process in processes) / 1e6, busy


@contextmanager
def launched(vault: Path) -> Iterator[Launched]:
    """No engine may be running yet."""
    command = [*amem_command(), "--vault", str(vault), "bench", "first-picture"]
    pipe, started = subprocess.PIPE, time.perf_counter()
    try:
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
            assert process.stdout is not None
            if process.stdout.readline() != "drawn\n":
                raise EngineError("The window did not open, so its launch could not be timed.")
            elapsed = time.perf_counter() - started
            yield Launched(vault, psutil.Process(process.pid), elapsed)
    finally:
        stop_engine(vault)


def launch_seconds(vault: Path) -> float:
    with launched(vault) as app:
        return app.seconds


def first_search_seconds(vault: Path) -> float:
    """Of `amem search`, while no engine is running."""
    command, times = [*amem_command(), "--vault", str(vault), "search", "anything"], []
    for _ in range(_FIRST_SEARCHES):
        try:
            times.append(seconds(partial(subprocess.check_output, command)))
        finally:
            stop_engine(vault)
    return median(times)
