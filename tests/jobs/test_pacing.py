from types import SimpleNamespace

import pytest

from amem_desktop.jobs import pacing
from amem_desktop.jobs.pacing import PacedTask, Pacer


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=100.0, battery=None, on_sleep=lambda: None)

    def sleep(task, seconds):
        clock.now += seconds
        clock.on_sleep()

    monkeypatch.setattr(pacing, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(pacing.psutil, "sensors_battery", lambda: clock.battery)
    monkeypatch.setattr(PacedTask, "sleep", sleep)
    return clock


@pytest.mark.parametrize(("plugged", "rest"), [(True, 0), (None, 0), (False, 3)])
def test_on_battery_it_rests_as_long_as_it_worked(clock, plugged, rest):
    clock.battery, task = SimpleNamespace(power_plugged=plugged), PacedTask(Pacer())
    clock.now += 3

    task.give_way()
    task.give_way()

    assert clock.now == 103 + rest


@pytest.mark.parametrize(("goes_on", "rest"), [(False, 1), (True, 10)])
def test_it_waits_for_typing_to_stop_but_not_for_ever(clock, goes_on, rest):
    (pacer := Pacer()).note_typing()
    clock.on_sleep = pacer.note_typing if goes_on else clock.on_sleep

    PacedTask(pacer).give_way()

    assert clock.now == 100 + rest
