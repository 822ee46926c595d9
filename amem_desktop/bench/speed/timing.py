"""Measuring time and memory for the benchmarks."""

import multiprocessing
import sys
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from typing import TypeVar

T = TypeVar("T")


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def median_milliseconds(work: Callable[[T], object], inputs: Iterable[T]) -> float:
    return round(1000 * median(seconds(partial(work, each)) for each in inputs), 1)


def in_new_process(work: Callable[[], object]) -> tuple[float, int | None]:
    """Run it, and return its seconds and, where the system reports them, its peak megabytes."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_measured, work).result()


def _measured(work: Callable[[], object]) -> tuple[float, int | None]:
    return round(seconds(work), 2), _peak_megabytes()


def _peak_megabytes() -> int | None:
    if sys.platform == "linux":  # where getrusage would count the parent's memory too
        status = Path("/proc/self/status").read_text(encoding="ascii")
        return round(int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6)
    if sys.platform == "darwin":
        import resource

        return round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6)
    return None
