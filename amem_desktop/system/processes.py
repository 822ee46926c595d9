"""Starting the app's own modules as processes."""

import os
import subprocess
import sys

NO_CONSOLE: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)


def module_command(module: str) -> tuple[str, ...]:
    """-P keeps files in the working folder from shadowing modules. A bundle has no interpreter,
    so `packaging/bundle_entry.py` understands the same arguments."""
    return sys.executable, "-P", "-m", module


def engine_environment() -> dict[str, str]:
    """Libraries read these as they are loaded."""
    return {
        # By default NumPy's threads spin for a while after each product, which on few cores takes a
        # third of a search's time from the embedder and DuckDB.
        "OPENBLAS_THREAD_TIMEOUT": "4",
        # One heap with few arenas, since each keeps memory of its own.
        "ARROW_DEFAULT_MEMORY_POOL": "system",
        "MALLOC_ARENA_MAX": "2",
        **os.environ,
    }


def amem_command() -> tuple[str, ...]:
    return (sys.executable,) if is_bundled() else module_command("amem_desktop")


def is_bundled() -> bool:
    return getattr(sys, "frozen", False)
