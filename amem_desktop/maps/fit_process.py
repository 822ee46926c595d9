"""Running `atlas.fitter`, and killing it when its task is cancelled."""

import json
import os
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from amem_desktop.arrays import Floats, Vectors
from amem_desktop.errors import EngineError
from amem_desktop.jobs.task import Task
from amem_desktop.maps.algorithms.projection import FEWEST_FITTED, principal_components
from amem_desktop.maps.records import View
from amem_desktop.system.folders import cache_folder
from amem_desktop.system.processes import NO_CONSOLE, module_command
from amem_desktop.text.strings import one_line

COMMAND = module_command("amem_desktop.maps.algorithms.fitter")
_MOST_THREADS = 8


def fit(view: View, sets: Sequence[Vectors], task: Task) -> list[Floats]:
    """A projection of each set of vectors. The sets have one shape."""
    if len(sets[0]) < FEWEST_FITTED:
        return [principal_components(vectors) for vectors in sets]
    task.raise_if_cancelled()
    with subprocess.Popen(
        [*COMMAND, view.value, *map(str, (len(sets), *sets[0].shape))],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=_environment(),
        creationflags=NO_CONSOLE | getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    ) as process:
        try:
            with task.on_cancel(process.kill):
                _send(process, sets)
                return _receive(process, len(sets), task)
        finally:
            process.kill()


def numba_cache() -> Path:
    """Without one, UMAP compiles for a minute at every start."""
    return cache_folder() / "numba"


def _environment() -> dict[str, str]:
    """One core is left for the window."""
    threads = min(max(1, (os.cpu_count() or 1) - 1), _MOST_THREADS)
    return {"NUMBA_CACHE_DIR": str(numba_cache()), "OMP_NUM_THREADS": str(threads), **os.environ}


def _send(process: subprocess.Popen[bytes], sets: Sequence[Vectors]) -> None:
    assert process.stdin is not None
    with suppress(OSError), process.stdin:  # if it has died, reading its answer says so
        for vectors in sets:
            process.stdin.write(np.ascontiguousarray(vectors, np.float32).data)


def _receive(process: subprocess.Popen[bytes], count: int, task: Task) -> list[Floats]:
    assert process.stdout is not None
    results: list[Floats] = []
    for line in process.stdout:
        message = json.loads(line) if line.endswith(b"\n") else {}
        if "error" in message:
            raise EngineError(f"The map could not be made ({one_line(message['error'], 200)}).")
        if "stage" in message:
            task.report(message["stage"], len(results), count)
        if "xy" in message:
            results.append(np.array(message["xy"], np.float64))
        if len(results) == count:
            if not np.isfinite(results).all():
                raise EngineError("The map could not be made (the fit did not converge).")
            return results
    task.raise_if_cancelled()
    raise EngineError(
        f"The process that makes the map stopped (exit code {process.wait()}); "
        "the computer may be short of memory."
    )
