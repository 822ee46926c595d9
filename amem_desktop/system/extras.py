"""Check that an optional dependency is installed."""

from importlib.util import find_spec

from amem_desktop.errors import MissingExtraError
from amem_desktop.system.processes import is_bundled


def require_extra(extra: str, purpose: str, *modules: str) -> None:
    if all(map(find_spec, modules)):
        return
    where = "a checkout of the app" if is_bundled() else "the app's folder, with its own pip"
    raise MissingExtraError(
        f"{purpose} needs an optional part; run “pip install '.[{extra}]'” in {where}."
    )
