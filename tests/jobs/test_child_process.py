import subprocess
from functools import partial

import pytest

from amem_desktop.errors import CancelledError, EngineError, InvalidRequestError
from amem_desktop.jobs.child_process import COMMAND, run_in_child
from amem_desktop.jobs.task import Progress, Task
from tests.support import child_work


@pytest.fixture(autouse=True)
def importable(monkeypatch):
    child_work.make_importable(monkeypatch)


def test_progress_and_the_result_come_back_whatever_the_child_prints():
    reports = []

    result = run_in_child("adds", partial(child_work.noisy_sum, [1, 2]), Task(reports.append))

    assert (result, reports) == (3, [Progress("Adding", 1, 2)])


@pytest.mark.parametrize(
    ("work", "error", "message"),
    [
        (child_work.refusing, InvalidRequestError, "^Not that.$"),
        (child_work.failing, EngineError, r"that adds failed \(ValueError: no luck\)"),
        (child_work.crashing, EngineError, r"that adds stopped \(exit code 9\)"),
    ],
)
def test_a_failure_names_its_cause(work, error, message):
    with pytest.raises(error, match=message):
        run_in_child("adds", work, Task())


def test_cancelling_kills_the_child():
    task = Task(lambda _: task.cancel())

    with pytest.raises(CancelledError):
        run_in_child("waits", child_work.endless, task)


def test_the_time_limit_kills_the_child():
    with pytest.raises(TimeoutError):
        run_in_child("waits", child_work.endless, Task(), seconds=0.2)


def test_the_child_ends_when_nobody_reads_its_answer():
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        child.stdout.read(1)
        child.stdout.close()

        assert child.wait(60) == 1
