"""Gemini CLI's sessions: a header and a row for each message, or in older files one object."""

import re
from collections.abc import Iterator
from typing import Any

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.files.problems import NotALogError
from amem_desktop.sources.formats.assistants.content import block_texts
from amem_desktop.sources.formats.common.fields import as_id, as_list, as_object, as_text
from amem_desktop.sources.formats.common.json_chats import (
    conversation_or_skip,
    objects_in,
    turn_by,
)
from amem_desktop.sources.formats.common.roles import ASSISTANT, USER
from amem_desktop.sources.formats.common.shapes import Fields, Kinds, TextOr
from amem_desktop.sources.formats.context import Context
from amem_desktop.sources.formats.log_format import LogFormat, LogItem
from amem_desktop.sources.records import LoggedTurn, Skipped

NAME = "gemini_cli"

_EXPORT_FOLDER = re.compile(r"(.*)/chats/session-[^/]*\.jsonl?$")
_SIDE_FILES = re.compile(r"/(?:logs\.json|shell_history|checkpoint-[^/]*\.json)$")
_ROLES = {"user": USER, "gemini": ASSISTANT}
_ADDED_FILES = "--- Content from referenced files ---"
_PARTS = TextOr(Fields("text", silent="functionCall functionResponse inlineData fileData"))
_MESSAGES = Kinds(
    "message",
    {
        " ".join(_ROLES): Fields(
            silent="thoughts toolCalls tokens", inner={"content": _PARTS, "displayContent": _PARTS}
        )
    },
    "info error warning",
)
_HEADER = Fields("summary", silent="directories memoryScratchpad", inner={"messages": _MESSAGES})
_ROW = Kinds(
    "row",
    {"message": _MESSAGES, "header": _HEADER, "change": Fields(inner={"$set": _HEADER})},
    kind_of=lambda row: "message" if "type" in row else "change" if "$set" in row else "header",
)


def _recognises(document: Document) -> bool:
    return document.has_record_with("sessionId", "projectHash") or (
        document.has_record_with("sessionId", "startTime")
        and any(
            as_object(each).get("type") == "gemini"
            for row in document.preview
            for each in (row, *as_list(row.get("messages")))
        )
    )


def _read(document: Document, _: Context) -> Iterator[LogItem]:
    header: dict[str, Any] = {}
    turns: dict[str, LoggedTurn | None] = {}  # a later row with the same id replaces the earlier
    for item in objects_in(document, _ROW):
        if isinstance(item, Skipped):
            yield item
            continue
        row, where = item
        row = as_object(row.get("$set")) or row
        if (back_to := as_id(row.get("$rewindTo"))) in turns:
            turns = dict([*turns.items()][: [*turns].index(back_to or "")])
        if "type" not in row:
            header |= {key: value for key, value in row.items() if key != "messages"}
        messages = [row] if "type" in row else map(as_object, as_list(row.get("messages")))
        for place, message in enumerate(messages):
            turns[as_id(message.get("id")) or f"{where} {place}"] = _turn(message)
    if header.get("kind") == "subagent":
        raise NotALogError("it holds only a subagent's work")
    title = as_text(header.get("summary"))
    yield conversation_or_skip(NAME, header.get("sessionId"), title, turns.values(), document.name)


def _turn(message: dict[str, Any]) -> LoggedTurn | None:
    if not (role := _ROLES.get(as_text(message.get("type")))):
        return None
    content = message.get("displayContent") or message.get("content")
    spoken = [each for each in as_list(content) or [content] if not as_object(each).get("thought")]
    text = "".join(block_texts(spoken))
    if role == USER and text.lstrip().startswith("<session_context>"):
        return None
    text = text.partition(_ADDED_FILES)[0] if role == USER else text
    return turn_by(role, message.get("id"), text, message.get("timestamp"))


FORMAT = LogFormat(NAME, _recognises, _read, _SIDE_FILES, _EXPORT_FOLDER)
