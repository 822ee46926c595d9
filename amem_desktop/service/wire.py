"""Messages between a client and the engine: JSON and raw arrays, never pickle."""

import inspect
import struct
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeAlias, get_args, get_type_hints

import msgspec
import numpy as np

from amem_desktop import __version__
from amem_desktop.domain import errors
from amem_desktop.domain.api import EngineApi
from amem_desktop.domain.events import Event
from amem_desktop.domain.settings import ModelChoice
from amem_desktop.domain.task import Progress, Task
from amem_desktop.domain.text import clean_text

PROTOCOL = f"2/{__version__}"
_LENGTH = struct.Struct("<Q")


class Hello(msgspec.Struct, tag=True):
    environment: dict[str, str]


class Call(msgspec.Struct, tag=True):
    id: int
    subject: str
    method: str
    arguments: dict[str, msgspec.Raw]


class Cancel(msgspec.Struct, tag=True):
    id: int


class Attend(msgspec.Struct, tag=True):
    choice: ModelChoice | None  # None stops attending


class Goodbye(msgspec.Struct, tag=True):
    stop_engine: bool = False


class Result(msgspec.Struct, tag=True):
    id: int
    value: msgspec.Raw


class Failure(msgspec.Struct, tag=True):
    id: int
    kind: str
    message: str


class Report(msgspec.Struct, tag=True):
    id: int
    progress: Progress


class Notice(msgspec.Struct, tag=True):
    kind: str
    event: msgspec.Raw


FromClient: TypeAlias = Hello | Call | Cancel | Attend | Goodbye
FromEngine: TypeAlias = Result | Failure | Report | Notice
EVENT_TYPES: dict[str, type] = {kind.__name__: kind for kind in get_args(Event)}


class Frame:
    """One message: its JSON, then the bytes of the arrays that the JSON points into."""

    def __init__(self, data: bytes = b"") -> None:
        self._arrays = bytearray()
        if data:
            json_end = _LENGTH.size + _LENGTH.unpack_from(data)[0]
            self._json, self._received = data[_LENGTH.size : json_end], memoryview(data)[json_end:]

    def raw(self, value: object) -> msgspec.Raw:
        try:
            return msgspec.Raw(msgspec.json.encode(value, enc_hook=self._put_array))
        except UnicodeEncodeError as error:
            shown = clean_text(error.object)[:80]
            raise errors.InvalidRequestError(f"“{shown}” is not valid Unicode text.") from error

    def pack(self, message: FromClient | FromEngine) -> bytes:
        encoded = self.raw(message)
        return b"".join([_LENGTH.pack(len(encoded)), encoded, self._arrays])

    def message(self, shape: Any) -> Any:
        return self.value(self._json, shape)

    def value(self, raw: msgspec.Raw | bytes, shape: Any) -> Any:
        return msgspec.json.decode(raw, type=shape, dec_hook=self._take_array)

    def _put_array(self, value: object) -> object:
        if isinstance(value, np.generic):
            return value.item()
        if not isinstance(value, np.ndarray) or value.dtype.hasobject:
            raise errors.InvalidRequestError(f"A {type(value).__name__} is not text or a number.")
        offset = len(self._arrays)
        self._arrays += value.tobytes()
        return value.dtype.str, value.shape, offset

    def _take_array(self, _: type, described: Any) -> object:
        dtype, shape, offset = described
        count = int(np.prod(shape))
        return np.frombuffer(self._received, dtype, count, offset).reshape(shape).copy()


@dataclass(frozen=True)
class Method:
    signature: inspect.Signature
    parameter_types: dict[str, Any]
    result_type: Any
    task_parameter: str | None


@cache
def api_method(subject: str, name: str) -> Method:
    """Only what the protocols of `domain.api` declare can be called."""
    group = vars(EngineApi).get(subject)
    declared = vars(get_type_hints(group.fget)["return"]) if isinstance(group, property) else {}
    function: Callable[..., object] | None = declared.get(name)
    if function is None or name.startswith("_"):
        raise AttributeError(f"The engine has no method {subject}.{name}.")
    types = get_type_hints(function)
    result_type = types.pop("return")
    task_parameter = next((key for key, kind in types.items() if kind is Task), None)
    return Method(inspect.signature(function), types, result_type, task_parameter)


def error_from(kind: str, message: str) -> errors.AmemError:
    error_type = getattr(errors, kind, None)
    known = isinstance(error_type, type) and issubclass(error_type, errors.AmemError)
    error: errors.AmemError = (error_type if known and error_type else errors.EngineError)(message)
    return error
