"""Messages between a client and the engine: JSON and raw arrays, never pickle."""

import struct
from importlib import import_module
from types import NoneType, UnionType
from typing import Any, TypeAlias, Union, get_args, get_origin

import msgspec
import numpy as np

from amem_desktop import __version__, errors
from amem_desktop.jobs.task import Progress
from amem_desktop.text.strings import clean_text
from amem_desktop.vault.settings import ModelChoice

PROTOCOL = f"3/{__version__}"
_PLAIN_TYPES = {"None": NoneType, "Any": Any, "...": Ellipsis}
_CONTAINERS: dict[str, Any] = {"list": list, "tuple": tuple, "dict": dict, "Union": Union}
_LENGTH = struct.Struct("<Q")


class Hello(msgspec.Struct, tag=True):
    environment: dict[str, str]


class Call(msgspec.Struct, tag=True):
    id: int
    subject: str
    method: str
    arguments: list[msgspec.Raw]  # without the Task, which the engine supplies
    named: dict[str, msgspec.Raw]


class Cancel(msgspec.Struct, tag=True):
    id: int


class Subscribe(msgspec.Struct, tag=True):
    choice: ModelChoice | None  # None ends the subscription


class Goodbye(msgspec.Struct, tag=True):
    stop_engine: bool = False


class Result(msgspec.Struct, tag=True):
    id: int
    value: msgspec.Raw
    shape: Any = "None"


class Failure(msgspec.Struct, tag=True):
    id: int
    kind: str
    message: str


class Report(msgspec.Struct, tag=True):
    id: int
    progress: Progress


class Notice(msgspec.Struct, tag=True):
    shape: Any
    event: msgspec.Raw


FromClient: TypeAlias = Hello | Call | Cancel | Subscribe | Goodbye
FromEngine: TypeAlias = Result | Failure | Report | Notice


class Packet:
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


def shape_of(kind: Any) -> Any:
    """A type as JSON, so that a client can decode a result without importing what made it."""
    if origin := get_origin(kind):
        name = "Union" if origin in (Union, UnionType) else origin.__name__
        return [name, *map(shape_of, get_args(kind))]
    if kind in _PLAIN_TYPES.values():
        return next(name for name, each in _PLAIN_TYPES.items() if each is kind)
    return f"{kind.__module__}:{kind.__qualname__}"


def type_of(shape: Any) -> Any:
    if isinstance(shape, list):
        return _CONTAINERS[shape[0]][tuple(map(type_of, shape[1:]))]
    if shape in _PLAIN_TYPES:
        return _PLAIN_TYPES[shape]
    module, _, name = shape.partition(":")
    return getattr(import_module(module), name)


def error_from(kind: str, message: str) -> errors.AmemError:
    error_type = getattr(errors, kind, None)
    known = isinstance(error_type, type) and issubclass(error_type, errors.AmemError)
    error: errors.AmemError = (error_type if known and error_type else errors.EngineError)(message)
    return error
