"""Helpers for tasks that a dialog may cancel."""

from collections.abc import Callable
from typing import TypeVar

from amem_desktop.jobs.task import Progress, Task
from amem_desktop.ui.bridge import Bridge

T = TypeVar("T")


def unless_cancelled(task: Task, callback: Callable[[T], object]) -> Callable[[T], object]:
    """Drop results that arrive after cancellation, since their widget may be gone."""
    return lambda value: None if task.cancelled else callback(value)


def watched_task(bridge: Bridge, on_progress: Callable[[Progress], object]) -> Task:
    task: Task = bridge.task(lambda progress: unless_cancelled(task, on_progress)(progress))
    return task
