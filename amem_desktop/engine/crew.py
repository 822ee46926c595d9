"""Several threads at one queue."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from amem_desktop.domain.task import Task


def work_together(step: Callable[[Task], bool], size: int, task: Task) -> None:
    """Each repeats `step` until it returns False. The first failure stops all, and is raised."""
    shared, failures, lock = Task(), list[BaseException](), threading.Lock()

    def work() -> None:
        try:
            while step(shared):
                shared.raise_if_cancelled()
        except BaseException as error:
            with lock:
                failures.append(error)
            shared.cancel()

    with task.on_cancel(shared.cancel), ThreadPoolExecutor(size, "crew") as pool:
        for _ in range(size):
            pool.submit(work)
    if failures:
        raise failures[0]
