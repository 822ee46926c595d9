"""DeepSeek's data export: trees like ChatGPT's, whose messages are lists of fragments."""

import re
from collections.abc import Iterator
from typing import Any

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.formats.assistants.chatgpt import EXPORT_FOLDER
from amem_desktop.sources.formats.assistants.trees import broken_start, last_seen_branch
from amem_desktop.sources.formats.common.fields import as_id, as_list, as_object, as_text
from amem_desktop.sources.formats.common.json_chats import (
    conversation_or_skip,
    read_each,
    titled,
    turn_by,
)
from amem_desktop.sources.formats.common.roles import ASSISTANT, USER
from amem_desktop.sources.formats.common.shapes import Fields, Kinds
from amem_desktop.sources.formats.common.times import epoch_seconds
from amem_desktop.sources.formats.log_format import LogFormat, LogItem
from amem_desktop.sources.records import LoggedTurn

NAME = "deepseek"

_ROLES = {"REQUEST": USER, "RESPONSE": ASSISTANT, "TEMPLATE_RESPONSE": ASSISTANT}
_CITATION = re.compile(r" ?\[(?:citation|reference):\d+\]")
_FRAGMENT = Kinds(
    "fragment",
    {" ".join(_ROLES): Fields("content", silent="references")},
    "THINK SEARCH READ_LINK FILE TIP TOOL_SEARCH TOOL_OPEN TOOL_FIND",
)
_NODE = Fields(
    silent="parent children",
    inner={"message": Fields(silent="files", inner={"fragments": _FRAGMENT})},
)
_CONVERSATION = Fields("title", inner={"mapping": Fields(others=_NODE)})


def _recognises(document: Document) -> bool:
    return any(
        "fragments" in _message(node)
        for record in document.preview
        for node in as_object(record.get("mapping")).values()
    )


def _read_conversation(fields: dict[str, Any], where: str) -> Iterator[LogItem]:
    title, nodes = as_text(fields.get("title")), as_object(fields.get("mapping"))
    parents = {key: as_id(as_object(node).get("parent")) for key, node in nodes.items()}
    branch = last_seen_branch(
        parents,
        as_id(fields.get("current_node")),
        lambda key: epoch_seconds(_message(nodes[key]).get("inserted_at")),
    )
    yield from broken_start(parents, branch, titled(where, title))
    turns = (turn for key in branch for turn in _turns(key, _message(nodes[key])))
    yield conversation_or_skip(NAME, fields.get("id"), title, turns, where)


def _message(node: object) -> dict[str, Any]:
    return as_object(as_object(node).get("message"))


def _turns(key: str, message: dict[str, Any]) -> Iterator[LoggedTurn]:
    """One node may hold both a request and its response."""
    texts: dict[str, list[str]] = {}
    for fragment in map(as_object, as_list(message.get("fragments"))):
        if role := _ROLES.get(as_text(fragment.get("type"))):
            texts.setdefault(role, []).append(as_text(fragment.get("content")))
    for place, (role, parts) in enumerate(texts.items()):
        text = "\n\n".join(parts)
        text = _CITATION.sub("", text) if role == ASSISTANT else text
        yield turn_by(role, f"{key}/{role}" if place else key, text, message.get("inserted_at"))


FORMAT = LogFormat(
    NAME,
    _recognises,
    lambda document, _: read_each(document, _CONVERSATION, _read_conversation),
    export_folder=EXPORT_FOLDER,
)
