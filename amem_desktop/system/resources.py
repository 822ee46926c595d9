"""Files that ship with the app."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent


def resource_path(name: str) -> Path:
    """A wheel holds `resources/` inside the package; a checkout has it beside."""
    installed = _PACKAGE / "resources"
    return (installed if installed.is_dir() else _PACKAGE.parent / "resources") / name
