"""Waiting for a layout, for programs that have no window to show its progress."""

import time

from amem_desktop.errors import EngineError
from amem_desktop.maps.records import View
from amem_desktop.service.api import EngineApi


def refit_and_wait(engine: EngineApi, view: View) -> None:
    """The engine must have a subscriber."""
    engine.maps.refit(view)
    while (status := engine.maps.status(view)).stage:
        time.sleep(0.05)
    if status.problem or status.quick:
        raise EngineError(status.problem or f"The {view} layout was not finished.")
