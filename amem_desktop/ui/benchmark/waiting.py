"""Run the event loop until a condition holds."""

import time
from collections.abc import Callable

from PySide6.QtCore import QEventLoop, QTimer

from amem_desktop.errors import EngineError

_PATIENCE_SECONDS = 600


def run_until(condition: Callable[[], object], what: str, every_ms: int = 1) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    loop, timer = QEventLoop(), QTimer(interval=every_ms)

    def look() -> None:
        if condition() or time.monotonic() > deadline:
            loop.quit()

    timer.timeout.connect(look)
    timer.start()
    loop.exec()
    timer.stop()
    if time.monotonic() > deadline:
        raise EngineError(f"The benchmark waited in vain for {what}.")
