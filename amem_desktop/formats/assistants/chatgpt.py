"""ChatGPT's data export, in which each conversation is a tree of edits and retries."""

import json
import re
from collections.abc import Iterator
from typing import Any

from amem_desktop.domain.logs import LoggedTurn, Skipped
from amem_desktop.formats.assistants.trees import broken_start, last_seen_branch
from amem_desktop.formats.context import Context
from amem_desktop.formats.fields import as_id, as_list, as_object, as_text
from amem_desktop.formats.json_chats import conversation_or_skip, read_each, titled
from amem_desktop.formats.log_format import LogFormat, LogItem
from amem_desktop.formats.roles import ASSISTANT, USER, speaker_for
from amem_desktop.formats.sources.document import Document
from amem_desktop.formats.times import epoch_seconds, iso_time

NAME = "chatgpt"

EXPORT_FOLDER = re.compile(r"(.*?)(?:/User Online Activity/.*)?/conversations(?:-\d+)?\.json$")

_SIDE_FILES = re.compile(
    r"/(chat\.html|report\.html|(user|user_settings|shared_conversations|message_feedback"
    r"|model_comparisons|export_manifest|conversation_asset_file_names|library_files|shopping"
    r"|sora)\.json)$"
)
# A reply that was stopped can end inside a marker.
_MARKER = re.compile("\ue200(?:([^\ue200\ue201]*)\ue201|[!-~\ue202]*)")
_MARKER_FIELD_SEPARATOR = "\ue202"
_MARKER_REMNANT = re.compile("[\ue201-\ue206]")
_OLD_CITATION = re.compile(r"【\d+(?::\d+)?†[^【】\n]*】")


def _recognises(document: Document) -> bool:
    return document.has_record_with("mapping", "current_node") or any(
        "parent" in as_object(node) or "message" in as_object(node)
        for record in document.preview
        for node in as_object(record.get("mapping")).values()
    )


def _read(document: Document, _: Context) -> Iterator[LogItem]:
    return read_each(document, _read_conversation)


def _read_conversation(fields: dict[str, Any], where: str) -> Iterator[LogItem]:
    title = as_text(fields.get("title"))
    if not isinstance(fields.get("mapping"), dict):
        yield Skipped(titled(where, title), "it has no “mapping” of messages")
        return

    nodes = {key: node for key, node in fields["mapping"].items() if isinstance(node, dict)}
    parents = {key: as_id(node.get("parent")) for key, node in nodes.items()}
    branch = last_seen_branch(
        parents,
        as_id(fields.get("current_node")),
        lambda key: epoch_seconds(_message(nodes[key]).get("create_time")),
    )
    yield from broken_start(parents, branch, titled(where, title))
    turns = (_turn(key, _message(nodes[key])) for key in branch)
    identity = as_id(fields.get("conversation_id")) or fields.get("id")
    yield conversation_or_skip(NAME, identity, title, turns, where)


def _message(node: dict[str, Any]) -> dict[str, Any]:
    return as_object(node.get("message"))


def _turn(key: str, message: dict[str, Any]) -> LoggedTurn | None:
    author, content = as_object(message.get("author")), as_object(message.get("content"))
    role = author.get("role")
    if (
        role not in (USER, ASSISTANT)
        or content.get("content_type") not in ("text", "multimodal_text")
        or message.get("recipient") not in (None, "all")
        or as_object(message.get("metadata")).get("is_visually_hidden_from_conversation")
    ):
        return None
    text = "\n".join(filter(None, map(_part_text, as_list(content.get("parts")))))
    if role == ASSISTANT:
        text = _OLD_CITATION.sub("", text)
    if not (text := _without_markers(text).strip("\n").rstrip()):
        return None
    return LoggedTurn(
        id=as_id(message.get("id")) or key,
        speaker=speaker_for(role, as_text(author.get("name"))),
        text=text,
        time=iso_time(message.get("create_time")),
        role=role,
    )


def _part_text(part: object) -> str:
    if isinstance(part, dict) and part.get("content_type") in ("audio_transcription", "text"):
        return as_text(part.get("text"))
    return as_text(part)


def _without_markers(text: str) -> str:
    if text.isascii():
        return text
    return _MARKER_REMNANT.sub("", _MARKER.sub(_visible_text, text))


def _visible_text(marker: re.Match[str]) -> str:
    kind, _, rest = (marker[1] or "").partition(_MARKER_FIELD_SEPARATOR)
    field = rest.partition(_MARKER_FIELD_SEPARATOR)[0]
    if kind == "url":
        return field
    if not kind.endswith("entity"):
        return ""
    try:
        entity = as_list(json.loads(field))
    except (ValueError, RecursionError):
        return ""
    return as_text(entity[1]) if len(entity) > 1 else ""


FORMAT = LogFormat(NAME, _recognises, _read, _SIDE_FILES, EXPORT_FOLDER)
