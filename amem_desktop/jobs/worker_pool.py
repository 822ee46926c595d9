"""Run several threads on one queue."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from amem_desktop.errors import ModelUnavailableError
from amem_desktop.jobs.task import Task


def run_in_parallel(step: Callable[[Task], bool], size: int, task: Task) -> None:
    """Each repeats `step` until it returns False. The first failure stops all, and is raised."""
    shared, failures = Task(lambda progress: task.report(**vars(progress))), list[BaseException]()

    def work() -> None:
        try:
            while not failures and step(shared):
                shared.raise_if_cancelled()
        except BaseException as error:
            failures.append(error)
            # A server that is too busy for one request may well finish those that it took.
            if not isinstance(error, ModelUnavailableError):
                shared.cancel()

    with task.on_cancel(shared.cancel), ThreadPoolExecutor(size, "worker") as pool:
        for _ in range(size):
            pool.submit(work)
    if failures:
        raise failures[0]
