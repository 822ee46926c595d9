import threading

import pytest

from amem_desktop.errors import CancelledError
from amem_desktop.jobs.scheduler import Scheduler, Urgency
from amem_desktop.jobs.task import Task
from tests.support.samples import wait_for


def test_interactive_calls_go_before_background_ones_that_came_first():
    scheduler, served = Scheduler(), []

    def ask(name, urgency):
        with scheduler.turn(urgency, Task()):
            served.append(name)

    waiting = [("a", Urgency.BACKGROUND), ("b", Urgency.BACKGROUND), ("c", Urgency.INTERACTIVE)]
    threads = [threading.Thread(target=ask, args=each) for each in waiting]
    with scheduler.turn(Urgency.BACKGROUND, Task()):
        for count, thread in enumerate(threads, 1):
            thread.start()
            wait_for(lambda count=count: len(scheduler._waiting) == count)
    for thread in threads:
        thread.join()

    assert served == ["c", "a", "b"]


def test_a_waiting_call_can_be_cancelled():
    scheduler, task = Scheduler(), Task()
    threading.Timer(0.05, task.cancel).start()

    with (
        scheduler.turn(Urgency.BACKGROUND, Task()),
        pytest.raises(CancelledError),
        scheduler.turn(Urgency.INTERACTIVE, task),
    ):
        pass
