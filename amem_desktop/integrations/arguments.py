"""Checking and converting what a program passes to `Memory`."""

import os
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import TypeAlias, TypeVar

from amem_desktop.errors import InvalidRequestError

PathLike: TypeAlias = str | os.PathLike[str]
Choice = TypeVar("Choice", bound=StrEnum)


def one_of(choices: type[Choice], given: str) -> Choice:
    if given not in tuple(choices):
        raise InvalidRequestError(f"“{given}” is not one of: {', '.join(choices)}.")
    return choices(given)


def absolute(paths: Iterable[PathLike]) -> list[str]:
    return [str(Path(path).expanduser().absolute()) for path in paths]
