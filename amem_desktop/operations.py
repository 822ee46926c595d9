"""Declaring what a client may ask of the engine.

An operation is a typed method with one declaration. The socket's proxy, the MCP tools and the
Python API follow from it. Arguments and results are plain records. A `Task` argument carries
progress one way and cancellation the other.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import NewType, TypeVar

RequestId = NewType("RequestId", str)
"""New for each call, and the same when that call is sent again."""
Method = TypeVar("Method", bound=Callable[..., object])


class Effect(StrEnum):
    READS = "reads"  # it may keep a log or a cache, but changes nothing that the user keeps
    ADDS = "adds"
    DESTROYS = "destroys"  # it replaces or removes something, even if Undo brings that back


@dataclass(frozen=True)
class Declaration:
    effect: Effect
    for_agents: bool
    for_python: bool


def operation(
    effect: Effect, *, agents: bool = False, python: bool = False
) -> Callable[[Method], Method]:
    """It is the owner's alone, unless `agents` makes it an MCP tool or `python` a method of
    `Memory`. Its docstring is then what they read."""

    def declare(method: Method) -> Method:
        vars(method)["declaration"] = Declaration(effect, agents, python)
        return method

    return declare


def declaration_of(method: object) -> Declaration | None:
    found = getattr(method, "declaration", None)
    return found if isinstance(found, Declaration) else None
