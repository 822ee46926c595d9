"""Schemas ("shapes") for JSON records, used to report any text that a reader does not import.

A reader must give a shape to get records. The shape lists the fields and kinds that are read and
those that hold no speech. Everything else is counted in the import's receipt.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Protocol

from amem_desktop.text.strings import clean_text, one_line

_TEXT_FIELDS = frozenset(
    {"text", "content", "message", "body", "caption", "prompt", "value", "parts", "transcript"}
)
_SAMPLED_CHARACTERS = 2000
_NAME_CHARACTERS = 40


class Shape(Protocol):
    def unread(self, value: object, name: str) -> Iterator[str]:
        """Why each part of `value`, which lies in the field `name`, is not imported."""


class _Objects(ABC):
    def unread(self, value: object, name: str) -> Iterator[str]:
        if isinstance(value, list):
            for item in value:
                yield from self.unread(item, name)
        elif not isinstance(value, dict):
            yield from _unread_field(value, name)
        else:
            yield from self._unread_in(value, name)

    @abstractmethod
    def _unread_in(self, fields: dict[str, Any], name: str) -> Iterator[str]: ...


class Fields(_Objects):
    """An object, or a list of them. Names are given as one string, with spaces between.

    `texts` are read as strings, `silent` ones hold no speech or are taken whole, and `inner` ones
    have shapes of their own. `others` is the shape of all the rest, in a map from ids to records.
    """

    def __init__(
        self,
        texts: str = "",
        silent: str = "",
        inner: Mapping[str, Shape] | None = None,
        others: Shape | None = None,
    ) -> None:
        self._texts, self._silent = frozenset(texts.split()), frozenset(silent.split())
        self._inner = {} if inner is None else inner  # not copied, so that a shape can hold itself
        self._others = others

    def _unread_in(self, fields: dict[str, Any], name: str) -> Iterator[str]:
        for key, member in fields.items():
            if not member or key in self._silent or _is_setting(member, key):
                continue
            if key in self._inner:
                yield from self._inner[key].unread(member, key)
            elif self._others:
                yield from self._others.unread(member, name)
            elif not (key in self._texts and isinstance(member, str)):
                yield from _unread_field(member, key)


class Kinds(_Objects):
    """An object, or a list of them, whose shape depends on its kind. A missing kind is "".

    `read` maps space-separated names of kinds to their shape.
    """

    def __init__(
        self,
        noun: str,
        read: Mapping[str, Shape],
        silent: str = "",
        kind_of: Callable[[dict[str, Any]], object] = lambda fields: fields.get("type"),
    ) -> None:
        self._noun, self._kind_of = noun, kind_of
        self._silent = frozenset(silent.split())
        self._read = {kind: shape for kinds, shape in read.items() for kind in kinds.split(" ")}

    def _unread_in(self, fields: dict[str, Any], name: str) -> Iterator[str]:
        if (kind := str(self._kind_of(fields) or "")) in self._read:
            yield from self._read[kind].unread(fields, name)
        elif kind not in self._silent and fields:
            yield _unknown_kind(self._noun, kind)


class TextOr:
    """A string that is read, something of the given shape, or a list of either."""

    def __init__(self, shape: Shape) -> None:
        self._shape = shape

    def unread(self, value: object, name: str) -> Iterator[str]:
        for item in value if isinstance(value, list) else [value]:
            if not isinstance(item, str):
                yield from self._shape.unread(item, name)


class _Whole:
    def unread(self, value: object, name: str) -> Iterator[str]:
        return iter(())


# For a value that holds no speech, or that its reader takes or reports as a whole.
WHOLE: Shape = _Whole()


def _unknown_kind(noun: str, kind: str) -> str:
    named = f"of the kind “{shown_name(kind)}”" if kind else "that names no kind"
    return f"this version does not read any {noun} {named}"


def shown_name(name: str) -> str:
    return one_line(clean_text(name), _NAME_CHARACTERS)


def holds_words(value: object, name: str = "") -> bool:
    """One Latin word alone is taken for an id or a setting, unless its field is named as text."""
    if isinstance(value, dict):
        return any(holds_words(member, key) for key, member in value.items())
    if isinstance(value, list):
        return any(holds_words(item, name) for item in value)
    if not isinstance(value, str) or _is_setting(value, name):
        return False
    words = [word for word in value[:_SAMPLED_CHARACTERS].split() if any(map(str.isalpha, word))]
    return len(words) > 1 or any(name in _TEXT_FIELDS or not word.isascii() for word in words)


def _is_setting(value: object, name: str) -> bool:
    """A quick test for what most fields hold."""
    if isinstance(value, str):
        return (
            name not in _TEXT_FIELDS and " " not in value and value.isascii() and "\n" not in value
        )
    return isinstance(value, int | float)


def _unread_field(value: object, name: str) -> Iterator[str]:
    if holds_words(value, name):
        place = f"in the field “{shown_name(name)}”" if name else "outside any message"
        yield f"this version does not read the text {place}"
