"""The optional parts."""

from importlib.util import find_spec

from amem_desktop.domain.errors import MissingExtraError


def require_extra(extra: str, purpose: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise MissingExtraError(
            f"{purpose} needs an optional part; in the app's folder, run "
            f"“pip install '.[{extra}]'” with the app's own pip."
        )
