"""Grok's account export, which is one object with a list of conversations."""

import re
from collections.abc import Iterator
from itertools import count, pairwise
from typing import Any

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.files.json_batches import Batch, stream_batches
from amem_desktop.sources.formats.assistants.trees import last_seen_branch
from amem_desktop.sources.formats.common.fields import as_id, as_list, as_object, as_text
from amem_desktop.sources.formats.common.json_chats import (
    conversation_or_skip,
    read_each,
    turn_by,
)
from amem_desktop.sources.formats.common.roles import ASSISTANT, role_of
from amem_desktop.sources.formats.common.shapes import Fields, Kinds
from amem_desktop.sources.formats.common.times import epoch_seconds
from amem_desktop.sources.formats.context import Context
from amem_desktop.sources.formats.log_format import LogFormat, LogItem

NAME = "grok"

_EXPORT_FOLDER = re.compile(r"(.*)/prod-grok-backend\.json$")
_SIDE_FILES = re.compile(r"/prod-mc-(?:[\w-]+\.json|asset-server/.*)$")
_CARD = re.compile(
    r"<grok:render\b[^<>]*>(?:\s*<argument\b[^<>]*>[^<>]*</argument>)*\s*</grok:render>"
)
_RESPONSE = Kinds(
    "message",
    {
        "user assistant": Fields(
            "message",
            silent="""thinking_trace agent_thinking_traces steps web_search_results query error
            cited_web_search_results card_attachments_json metadata xpost_ids file_attachments
            generated_image_urls webpage_urls""",
        )
    },
    kind_of=lambda response: _role(response) or response.get("sender"),
)
_EXPORT = Fields(silent="projects tasks media_posts")
_CHAT = Fields(
    silent="share_link",
    inner={
        "conversation": Fields("title", silent="summary system_prompt_name system_prompt_id"),
        "responses": Fields(silent="share_link", inner={"response": _RESPONSE}),
    },
)


def _recognises(document: Document) -> bool:
    return document.has_record_with("conversation", "responses") or document.lists_record_with(
        "conversations", "conversation", "responses"
    )


def _read(document: Document, _: Context) -> Iterator[LogItem]:
    if not document.has_record_with("conversations"):
        yield from read_each(document, _CHAT, _read_conversation)
        return
    numbers = count(1)
    for batch in stream_batches(document.text(), "conversations"):
        if not isinstance(batch, Batch):
            document.count_unread(document.name, batch, Fields())
            continue
        if batch.is_last:
            document.count_unread(document.name, batch.owner, _EXPORT)
        for chat in batch.items:
            document.count_unread(where := f"{document.name}, item {next(numbers)}", chat, _CHAT)
            yield from _read_conversation(as_object(chat), where)


def _read_conversation(fields: dict[str, Any], where: str) -> Iterator[LogItem]:
    about = as_object(fields.get("conversation"))
    listed = (as_object(as_object(e).get("response")) for e in as_list(fields.get("responses")))
    in_order = sorted(filter(None, listed), key=lambda each: epoch_seconds(_time(each)))
    responses = {as_id(each.get("_id")) or str(place): each for place, each in enumerate(in_order)}
    # Older messages name no parent, and then follow the one before.
    parents = {
        key: as_id(responses[key].get("parent_response_id")) or before
        for before, key in pairwise([None, *responses])
        if key
    }
    branch = last_seen_branch(parents, as_id(about.get("leaf_response_id")))
    turns = (
        turn_by(role, key, _CARD.sub("", as_text(each.get("message"))), _time(each))
        for key in branch
        if (role := _role(each := responses[key]))
    )
    yield conversation_or_skip(NAME, about.get("id"), as_text(about.get("title")), turns, where)


def _role(response: dict[str, Any]) -> str | None:
    sender = as_text(response.get("sender"))
    return ASSISTANT if sender.casefold().startswith("grok") else role_of(sender)


def _time(response: dict[str, Any]) -> object:
    """MongoDB's extended JSON wraps a time once or twice."""
    time = response.get("create_time")
    time = as_object(time).get("$date", time)
    return as_object(time).get("$numberLong", time)


FORMAT = LogFormat(NAME, _recognises, _read, _SIDE_FILES, _EXPORT_FOLDER)
