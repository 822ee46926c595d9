"""Waiting for a layout, for programs that have no window to show its progress."""

import time

from amem_desktop.errors import EngineError
from amem_desktop.maps.records import View
from amem_desktop.service.api import EngineApi


def refit_and_wait(engine: EngineApi, view: View) -> None:
    """The engine must have a subscriber."""
    engine.maps.refit(view)
    wait_for_the_fit(engine, view)


def wait_for_a_layout(engine: EngineApi, view: View) -> None:
    while not len(engine.maps.graph(view, None).ids):
        time.sleep(0.2)


def wait_for_the_fit(engine: EngineApi, view: View) -> None:
    while (status := engine.maps.status(view)).stage:
        time.sleep(0.05)
    if status.problem or status.quick:
        raise EngineError(status.problem or f"The {view} layout was not finished.")
