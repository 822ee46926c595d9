"""ShareGPT data: lists of `{from, value}` under `conversations`."""

from collections.abc import Iterator
from typing import Any

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.formats.assistants.content import CONTENT
from amem_desktop.sources.formats.assistants.openai_messages import (
    CHAT_SETTINGS,
    message_shape,
    read_messages,
)
from amem_desktop.sources.formats.common.fields import as_list, as_object, as_text
from amem_desktop.sources.formats.common.json_chats import read_each
from amem_desktop.sources.formats.common.shapes import Fields
from amem_desktop.sources.formats.log_format import LogFormat, LogItem

NAME = "sharegpt"

_LIST_KEYS = ("conversations", "conversation", "items")
_MESSAGE = message_shape(
    "from",
    # Some data sets repeat a reply as it was rendered.
    Fields("name", "from role markdown text tool_calls", {"value": CONTENT, "content": CONTENT}),
)
_CONVERSATION = Fields("title", f"{CHAT_SETTINGS} source", dict.fromkeys(_LIST_KEYS, _MESSAGE))


def _recognises(document: Document) -> bool:
    return document.lists_record_with("conversations", "role", "content") or any(
        document.lists_record_with(key, "from", "value") for key in _LIST_KEYS
    )


def _read_conversation(fields: dict[str, Any], where: str) -> Iterator[LogItem]:
    listed = next(filter(None, (as_list(fields.get(key)) for key in _LIST_KEYS)), [])
    messages = [
        {"role": each.get("from"), "content": each.get("value")} | each
        for each in map(as_object, listed)
    ]
    return read_messages(NAME, messages, as_text(fields.get("title")), where)


FORMAT = LogFormat(
    NAME, _recognises, lambda document, _: read_each(document, _CONVERSATION, _read_conversation)
)
