"""Waiting for a layout, for programs that have no window to show its progress."""

import time

from amem_desktop.domain.api import EngineApi
from amem_desktop.domain.errors import EngineError
from amem_desktop.domain.graph import View


def refit_and_wait(engine: EngineApi, view: View) -> None:
    """Somebody must be attending the engine."""
    engine.atlas.refit(view)
    while (status := engine.atlas.status(view)).stage:
        time.sleep(0.05)
    if status.problem or status.quick:
        raise EngineError(status.problem or f"The {view} layout was not finished.")
