"""Fitting maps in a child process, at a low priority."""

import os
import sys
import warnings
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import psutil

from amem_desktop.arrays import Floats, Vectors
from amem_desktop.errors import EngineError
from amem_desktop.jobs.child_process import run_in_child
from amem_desktop.jobs.task import Task
from amem_desktop.maps.algorithms.projection import FEWEST_FITTED, principal_components, project
from amem_desktop.maps.records import View
from amem_desktop.system.folders import cache_folder

_MOST_THREADS = 8


def fit(view: View, sets: Sequence[Vectors], task: Task) -> list[Floats]:
    """A projection of each set of vectors."""
    if len(sets[0]) < FEWEST_FITTED:
        return [principal_components(vectors) for vectors in sets]
    work = partial(_project_all, view, [np.asarray(vectors, np.float32) for vectors in sets])
    results = run_in_child("makes the map", work, task, environment=_environment())
    if not all(np.isfinite(xy).all() for xy in results):
        raise EngineError("The map could not be made (the fit did not converge).")
    return results


def numba_cache() -> Path:
    """Numba's cache folder. Without one, UMAP compiles for a minute at every start."""
    return cache_folder() / "numba"


def _environment() -> dict[str, str]:
    """The child's environment, which leaves one core for the window."""
    threads = min(max(1, (os.cpu_count() or 1) - 1), _MOST_THREADS)
    return {"NUMBA_CACHE_DIR": str(numba_cache()), "OMP_NUM_THREADS": str(threads), **os.environ}


def _project_all(view: View, sets: Sequence[Vectors], task: Task) -> list[Floats]:
    # Any lower, and a busy language model would starve it.
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(5)
    warnings.simplefilter("ignore", UserWarning)  # UMAP's remarks on features that are not used
    return [
        project(view, vectors, partial(task.report, done=done, total=len(sets)))
        for done, vectors in enumerate(sets)
    ]
