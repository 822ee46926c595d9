"""The operations that the engine's subjects declare."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, get_type_hints
from uuid import uuid4

from amem_desktop.engine.engine import Engine
from amem_desktop.jobs.task import Task
from amem_desktop.operations import Declaration, RequestId, declaration_of
from amem_desktop.vault.changes import Caller
from amem_desktop.vault.settings import ModelChoice

_SUPPLIED = Caller, ModelChoice, RequestId, Task


@dataclass(frozen=True)
class Operation:
    subject: str
    name: str
    declaration: Declaration
    function: Callable[..., Any]
    parameter_types: dict[str, Any]
    result_type: Any

    @property
    def offered_signature(self) -> inspect.Signature:
        """As an agent or a program calls it, without the arguments that `call` supplies."""
        signature = inspect.signature(self.function)
        _, *parameters = signature.parameters.values()
        own = [each for each in parameters if self.parameter_types[each.name] not in _SUPPLIED]
        return signature.replace(parameters=own)

    def bound_to(self, engine: Engine) -> Callable[..., Any]:
        method: Callable[..., Any] = getattr(getattr(engine, self.subject), self.name)
        return method

    def call(
        self,
        engine: Engine,
        caller: Caller,
        choice: ModelChoice,
        task: Task,
        arguments: dict[str, Any],
    ) -> Any:
        supplied = dict(zip(_SUPPLIED, (caller, choice, uuid4().hex, task), strict=True))
        types = self.parameter_types.items()
        return self.bound_to(engine)(
            **arguments, **{name: supplied[kind] for name, kind in types if kind in _SUPPLIED}
        )


@cache
def operations() -> dict[tuple[str, str], Operation]:
    """By subject and name."""
    found = {}
    for subject, owner in get_type_hints(Engine).items():
        for name, function in vars(owner).items():
            if declaration := declaration_of(function):
                types = get_type_hints(function)
                result = types.pop("return")
                found[subject, name] = Operation(
                    subject, name, declaration, function, types, result
                )
    return found
