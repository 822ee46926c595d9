import threading

from amem_desktop.errors import VaultError
from amem_desktop.jobs.worker import Worker


def test_a_worker_outlives_a_failure_to_report_its_failure():
    reported, has_recovered = threading.Event(), threading.Event()

    def step(_):
        if not reported.is_set():
            raise VaultError("The disk is full.")
        has_recovered.set()

    def report(reason):
        reported.set()
        raise VaultError(reason)

    worker = Worker("test", step, report)
    worker.wake()
    assert reported.wait(30)
    worker.wake()

    assert has_recovered.wait(30)
    worker.stop()
