"""Claude.ai's data export."""

import re
from collections.abc import Iterator
from typing import Any

from amem_desktop.domain.logs import LoggedTurn
from amem_desktop.formats.assistants.chatgpt import EXPORT_FOLDER
from amem_desktop.formats.assistants.content import block_texts
from amem_desktop.formats.assistants.trees import broken_start, last_seen_branch
from amem_desktop.formats.context import Context
from amem_desktop.formats.fields import as_id, as_list, as_object, as_text
from amem_desktop.formats.json_chats import conversation_or_skip, read_each, titled
from amem_desktop.formats.log_format import LogFormat, LogItem
from amem_desktop.formats.roles import ASSISTANT, role_of, speaker_for
from amem_desktop.formats.sources.document import Document
from amem_desktop.formats.sources.problems import NotALogError
from amem_desktop.formats.times import epoch_seconds, iso_time

NAME = "claude_ai"

_SIDE_FILES = re.compile(
    r"/(users|projects|memories|login_history|(projects|memories)/[^/]+|manifest-[^/]+)\.json$"
)
_NO_PARENT = "00000000-0000-4000-8000-000000000000"
_NOT_SHOWN = re.compile(
    r"<antThinking>.*?(?:</antThinking>\s*|\Z)"
    r"|(?:```\n)?This block is not supported on your current device yet\.(?:\n```)?\s*",
    re.DOTALL,
)


def _recognises(document: Document) -> bool:
    is_design_chat = document.has_record_with("uuid", "project", "messages")
    return is_design_chat or any(map(document.has_record_with, ("chat_messages", "data_files")))


def _read(document: Document, _: Context) -> Iterator[LogItem]:
    if document.has_record_with("data_files"):
        raise NotALogError("it is the index of a Claude.ai export, so import the zips it lists")
    return read_each(document, _read_conversation)


def _read_conversation(fields: dict[str, Any], where: str) -> Iterator[LogItem]:
    title = as_text(fields.get("name") or fields.get("title"))
    listed = map(as_object, as_list(fields.get("chat_messages") or fields.get("messages")))
    messages = {as_id(each.get("uuid")) or str(n): each for n, each in enumerate(listed, 1)}
    parents = _parents(messages)
    branch = last_seen_branch(
        parents,
        as_id(fields.get("current_leaf_message_uuid")),
        lambda key: epoch_seconds(messages[key].get("created_at")),
    )
    yield from broken_start(parents, branch, titled(where, title))
    turns = (_turn(key, messages[key]) for key in branch)
    yield conversation_or_skip(NAME, fields.get("uuid"), title, turns, where)


def _parents(messages: dict[str, dict[str, Any]]) -> dict[str, str | None]:
    """In older exports, which have no links, each message follows the one before it."""
    links = {key: as_id(message.get("parent_message_uuid")) for key, message in messages.items()}
    if not any(link in messages for link in links.values()):
        return dict(zip(messages, [None, *messages], strict=False))
    return {key: None if link == _NO_PARENT else link for key, link in links.items()}


def _turn(key: str, message: dict[str, Any]) -> LoggedTurn | None:
    role = role_of(as_text(message.get("sender") or message.get("role")))
    if role is None:
        return None
    content = message.get("content")
    if isinstance(content, dict):  # a design chat
        content = content.get("contentBlocks") or content.get("content")
    text = "\n\n".join(map(str.strip, block_texts(content or message.get("text"))))
    if role == ASSISTANT:
        text = _NOT_SHOWN.sub("", text).strip()
    return LoggedTurn(key, speaker_for(role), text, iso_time(message.get("created_at")), role)


FORMAT = LogFormat(NAME, _recognises, _read, _SIDE_FILES, EXPORT_FOLDER)
