"""Functions for a child process to run. It imports them from here by name."""

import os
import time
from pathlib import Path

import numpy as np

from amem_desktop.errors import InvalidRequestError


def make_importable(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=os.pathsep)


def quick_map(view, sets, task):
    centred = [vectors - vectors.mean(axis=0) for vectors in sets]
    return [np.linalg.svd(each @ each.T)[0][:, :2].astype(np.float64) for each in centred]


def noisy_sum(numbers, task):
    print("a library's remark", flush=True)
    task.report("Adding", 1, 2)
    return sum(numbers)


def endless(*arguments):
    arguments[-1].report("Stuck")
    time.sleep(250)


def crashing(*arguments):
    os._exit(9)


def failing(*arguments):
    raise ValueError("no luck")


def refusing(*arguments):
    raise InvalidRequestError("Not that.")
