"""Opening the window from the command line."""

import os
import sys
import threading
from contextlib import suppress
from pathlib import Path

from amem_desktop.errors import AmemError, EngineError, InvalidRequestError

_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def open_window(vault: Path) -> int:
    if not has_display():
        raise InvalidRequestError("There is no display to open the window on; try “amem --help”.")
    start_engine_early(vault)
    try:
        from amem_desktop.ui.application import run
    except ImportError as error:
        raise EngineError(
            f"The window needs a system library that is missing ({error}); "
            "“python3 packaging/bootstrap.py run” installs it or prints the command."
        ) from error
    return run(vault)


def has_display() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, _DISPLAY_VARIABLES))


def start_engine_early(vault: Path) -> None:
    """So that the engine starts on another core while this process imports its own part."""
    from amem_desktop.service.launch import start_if_absent

    def start() -> None:
        with suppress(AmemError):  # connecting meets the same failure, and reports it
            start_if_absent(vault)

    threading.Thread(target=start, name="early start", daemon=True).start()
