"""Starting the app's own modules as processes."""

import subprocess
import sys

NO_CONSOLE: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)


def module_command(module: str) -> tuple[str, ...]:
    """-P keeps files in the working folder from shadowing modules. A bundle has no interpreter,
    so `packaging/bundle_entry.py` understands the same arguments."""
    return sys.executable, "-P", "-m", module


def amem_command() -> tuple[str, ...]:
    return (sys.executable,) if is_bundled() else module_command("amem_desktop")


def is_bundled() -> bool:
    return getattr(sys, "frozen", False)
