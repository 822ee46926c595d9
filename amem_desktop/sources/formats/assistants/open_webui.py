"""Open WebUI's chat export, in which the history is a tree."""

import re
from collections.abc import Iterator
from typing import Any

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.formats.assistants.content import CONTENT, block_texts, without_thoughts
from amem_desktop.sources.formats.assistants.trees import broken_start, last_seen_branch
from amem_desktop.sources.formats.common.fields import as_id, as_list, as_object, as_text
from amem_desktop.sources.formats.common.json_chats import conversation_or_skip, read_each, titled
from amem_desktop.sources.formats.common.roles import ASSISTANT, USER, speaker_for
from amem_desktop.sources.formats.common.shapes import Fields, Kinds, Shape
from amem_desktop.sources.formats.common.times import epoch_seconds, iso_time
from amem_desktop.sources.formats.log_format import LogFormat, LogItem
from amem_desktop.sources.records import LoggedTurn

NAME = "openwebui"

_MACHINERY = re.compile(
    r"""<details\s[^<>]{0,200}?type=["'](?:reasoning|tool_calls|code_interpreter)["']"""
    r".*?(?:</details>\s*|\Z)",
    re.DOTALL,
)
_OUTPUT = Kinds(
    "output item",
    {"message": Fields(inner={"content": CONTENT})},
    "reasoning function_call function_call_output web_search_call open_webui:code_interpreter",
)
_MESSAGE = Kinds(
    "message",
    {
        "user assistant": Fields(
            silent="""model modelName models files sources citations statusHistory followUps usage
            info error annotation originalContent lastSentence userContext code_executions
            embeds""",
            inner={"content": CONTENT, "output": _OUTPUT},
        )
    },
    "system tool",
    lambda message: message.get("role"),
)
_CHAT_SETTINGS = "models params options system tags meta files"
_CHAT_PARTS: dict[str, Shape] = {
    "history": Fields(inner={"messages": Fields(others=_MESSAGE)}),
    "messages": _MESSAGE,
}
_CONVERSATION = Fields(
    "title", _CHAT_SETTINGS, _CHAT_PARTS | {"chat": Fields("title", _CHAT_SETTINGS, _CHAT_PARTS)}
)


def _recognises(document: Document) -> bool:
    chats = (as_object(record.get("chat")) or record for record in document.preview)
    return any(
        "messages" in as_object(chat.get("history"))
        or any("childrenIds" in as_object(message) for message in as_list(chat.get("messages")))
        for chat in chats
    )


def _read_conversation(fields: dict[str, Any], where: str) -> Iterator[LogItem]:
    chat = as_object(fields.get("chat")) or fields
    title = as_text(fields.get("title") or chat.get("title"))
    history = as_object(chat.get("history"))
    messages = {key: as_object(each) for key, each in as_object(history.get("messages")).items()}
    parents = {key: as_id(message.get("parentId")) for key, message in messages.items()}
    branch = last_seen_branch(
        parents,
        as_id(history.get("currentId")),
        lambda key: epoch_seconds(messages[key].get("timestamp")),
    )
    yield from broken_start(parents, branch, titled(where, title))
    # The flat list repeats the history, so it counts only where there is none.
    flat = ((as_id(each.get("id")), each) for each in map(as_object, as_list(chat.get("messages"))))
    shown = [(key, messages[key]) for key in branch] if branch else flat
    turns = (_turn(key, message) for key, message in shown)
    account = as_id(fields.get("user_id")) or ""
    yield conversation_or_skip(NAME, fields.get("id"), title, turns, where, account)


def _turn(key: str | None, message: dict[str, Any]) -> LoggedTurn | None:
    role = as_text(message.get("role"))
    if role not in (USER, ASSISTANT):
        return None
    text = "\n".join(block_texts(message.get("content")))
    if role == ASSISTANT:
        text = without_thoughts(_MACHINERY.sub("", text)).strip() or _output_text(message)
    return LoggedTurn(key, speaker_for(role), text, iso_time(message.get("timestamp")), role)


def _output_text(message: dict[str, Any]) -> str:
    items = map(as_object, as_list(message.get("output")))
    replies = (item.get("content") for item in items if item.get("type") == "message")
    return "\n\n".join(text for reply in replies for text in block_texts(reply)).strip()


FORMAT = LogFormat(
    NAME, _recognises, lambda document, _: read_each(document, _CONVERSATION, _read_conversation)
)
