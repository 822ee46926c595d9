"""The interface for prompting the model, and helpers to build prompts and parse replies."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Generic, Protocol, TypeVar

import msgspec

from amem_desktop.errors import BadReplyError
from amem_desktop.llm.records import Prompt
from amem_desktop.text.strings import one_line

T = TypeVar("T")


@dataclass(frozen=True)
class CheckedReply(Generic[T]):
    value: T
    call_id: int


class Asker(Protocol):
    def ask(self, prompt: Prompt, read: Callable[[str], T]) -> CheckedReply[T]:
        """Return what `read` makes of a reply. It refuses one by raising BadReplyError."""


def retries(prompt: Prompt) -> list[Prompt]:
    """The prompt for each attempt. Retries raise the temperature, or the reply would not change."""
    return [
        replace(prompt, temperature=t) for t in (prompt.temperature, 0.5, 0.8)[: prompt.attempts]
    ]


def decode_reply(text: str, shape: type[T]) -> T:
    """Servers sometimes ignore the schema, so every reply is checked against its shape."""
    start, stop = text.find("{"), text.rfind("}") + 1  # tolerates a code fence around it
    try:
        return msgspec.json.decode(text[max(start, 0) : stop], type=shape)
    except msgspec.ValidationError as error:
        raise BadReplyError(f"The reply had the wrong fields ({error}).") from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadReplyError("The reply was not valid JSON.") from error


def excerpt(text: str, max_bytes: int) -> str:
    """One line of at most about `max_bytes`, which bounds its tokens in any language. It has no
    double quotes: a model that copies one ends its JSON string in mid-sentence."""
    line = one_line(text, max_bytes).replace('"', "'")
    fitting = line.encode()[:max_bytes].decode(errors="ignore")
    return line if fitting == line else one_line(line, len(fitting))


def compact_json(value: object) -> str:
    """JSON without spaces, which would cost tokens."""
    return msgspec.json.encode(value).decode()


def object_schema(**properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties)}


def text_schema(max_length: int) -> dict[str, Any]:
    return {"type": "string", "maxLength": max_length}


def list_schema(item: dict[str, Any], fewest: int, most: int) -> dict[str, Any]:
    return {"type": "array", "items": item, "minItems": fewest, "maxItems": most}


class RememberingAsker:
    """Asks no prompt twice. A reply is read anew, since what it is about may have changed."""

    def __init__(self, asker: Asker) -> None:
        self._asker = asker
        self._known: dict[str, CheckedReply[str] | BadReplyError] = {}

    def ask(self, prompt: Prompt, read: Callable[[str], T]) -> CheckedReply[T]:
        if isinstance(known := self._known.get(key := repr(prompt)), BadReplyError):
            raise known
        if known:
            with suppress(BadReplyError):
                return CheckedReply(read(known.value), known.call_id)
        try:
            reply = self._asker.ask(prompt, lambda text: (text, read(text)))
        except BadReplyError as error:
            self._known[key] = error
            raise
        self._known[key] = CheckedReply(reply.value[0], reply.call_id)
        return CheckedReply(reply.value[1], reply.call_id)
