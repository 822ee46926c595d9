"""Claude.ai's data export."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.files.problems import NotALogError
from amem_desktop.sources.formats.assistants.chatgpt import EXPORT_FOLDER
from amem_desktop.sources.formats.assistants.claude_documents import attached_text, written_document
from amem_desktop.sources.formats.assistants.content import block_text, content_shape
from amem_desktop.sources.formats.assistants.trees import broken_start, last_seen_branch
from amem_desktop.sources.formats.common.fields import as_id, as_list, as_object, as_text
from amem_desktop.sources.formats.common.insertions import paragraphs
from amem_desktop.sources.formats.common.json_chats import conversation_or_skip, read_each, titled
from amem_desktop.sources.formats.common.roles import ASSISTANT, USER, role_of, speaker_for
from amem_desktop.sources.formats.common.shapes import Fields, Kinds
from amem_desktop.sources.formats.common.times import epoch_seconds, iso_time
from amem_desktop.sources.formats.context import Context
from amem_desktop.sources.formats.log_format import LogFormat, LogItem
from amem_desktop.sources.records import LoggedTurn

NAME = "claude_ai"

_SIDE_FILES = re.compile(
    r"/(users|projects|memories|login_history|(projects|memories)/[^/]+|manifest-[^/]+)\.json$"
)
_NO_PARENT = "00000000-0000-4000-8000-000000000000"
_NOT_SHOWN = re.compile(
    r"<antThinking>.*?(?:</antThinking>\s*|\Z)"
    r"|(?:```\n)?(?:This block is not supported on your current device yet"
    r"|Viewing artifacts created via the [^\n]{1,80} supported on mobile)\.(?:\n```)?\s*",
    re.DOTALL,
)

_BLOCKS = content_shape(voice_note=Fields("text title"))
_DESIGN_CONTENT = Fields(inner={"content": _BLOCKS, "contentBlocks": _BLOCKS})


class _Content:
    def unread(self, value: object, name: str) -> Iterator[str]:
        return (_DESIGN_CONTENT if isinstance(value, dict) else _BLOCKS).unread(value, name)


def _role(message: dict[str, Any]) -> str:
    written = as_text(message.get("sender") or message.get("role"))
    return role_of(written) or written


_MESSAGE = Kinds(
    "message",
    {
        "user assistant": Fields(
            "text",
            silent="files files_v2 sync_sources",
            inner={"content": _Content(), "attachments": Fields("file_name extracted_content")},
        )
    },
    silent="system",
    kind_of=_role,
)
_CONVERSATION = Fields(
    "name title",
    silent="summary account project settings",
    inner={"chat_messages": _MESSAGE, "messages": _MESSAGE},
)


def _recognises(document: Document) -> bool:
    is_design_chat = document.has_record_with("uuid", "project", "messages")
    return is_design_chat or any(map(document.has_record_with, ("chat_messages", "data_files")))


def _read(document: Document, context: Context) -> Iterator[LogItem]:
    if document.has_record_with("data_files"):
        raise NotALogError("it is the index of a Claude.ai export, so import the zips it lists")
    account = context.account_around(document.path)
    return read_each(document, _CONVERSATION, partial(_read_conversation, account))


def _read_conversation(account: str, fields: dict[str, Any], where: str) -> Iterator[LogItem]:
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
    account = as_id(as_object(fields.get("account")).get("uuid")) or account
    yield conversation_or_skip(NAME, fields.get("uuid"), title, turns, where, account)


def _parents(messages: dict[str, dict[str, Any]]) -> dict[str, str | None]:
    """In older exports, which have no links, each message follows the one before it."""
    links = {key: as_id(message.get("parent_message_uuid")) for key, message in messages.items()}
    if not any(link in messages for link in links.values()):
        return dict(zip(messages, [None, *messages], strict=False))
    return {key: None if link == _NO_PARENT else link for key, link in links.items()}


def _turn(key: str, message: dict[str, Any]) -> LoggedTurn | None:
    role = _role(message)
    if role not in (USER, ASSISTANT):
        return None
    content = message.get("content")
    if isinstance(content, dict):  # a design chat
        content = content.get("contentBlocks") or content.get("content")
    blocks = as_list(content) or [content or message.get("text")]
    attachments = map(as_object, as_list(message.get("attachments")))
    text = paragraphs([*map(_block_text, blocks), *map(attached_text, attachments)])
    if role == ASSISTANT:
        text = _NOT_SHOWN.sub("", text).strip()
    return LoggedTurn(key, speaker_for(role), text, iso_time(message.get("created_at")), role)


def _block_text(block: object) -> str:
    fields = as_object(block)
    if fields.get("type") == "tool_use":
        return written_document(fields)
    return block_text(fields.get("text") if fields.get("type") == "voice_note" else block).strip()


FORMAT = LogFormat(NAME, _recognises, _read, _SIDE_FILES, EXPORT_FOLDER)
