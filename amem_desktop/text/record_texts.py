"""Reaching every text in a record, so that a field added later is not overlooked."""

from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass, replace
from enum import Enum
from typing import Any, TypeVar

T = TypeVar("T")


def map_texts(change: Callable[[str], str], value: T) -> T:
    """A copy of a record, or of a collection of them, with every text changed."""
    result: Any = value
    if isinstance(value, str) and not isinstance(value, Enum):
        result = change(value)
    elif isinstance(value, list | tuple):
        result = type(value)(map_texts(change, each) for each in value)
    elif isinstance(value, dict):
        result = {key: map_texts(change, each) for key, each in value.items()}
    elif is_dataclass(value) and not isinstance(value, type):
        changed = {f.name: map_texts(change, getattr(value, f.name)) for f in fields(value)}
        result = replace(value, **changed)
    return result


def texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from texts_in(each)
    elif is_dataclass(value):
        for field in fields(value):
            yield from texts_in(getattr(value, field.name))
