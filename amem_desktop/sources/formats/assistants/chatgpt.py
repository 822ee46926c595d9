"""ChatGPT's data export, in which each conversation is a tree of edits and retries."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.formats.assistants.chatgpt_documents import (
    CANVAS_TOOL,
    canvas_text,
    research_reports,
)
from amem_desktop.sources.formats.assistants.chatgpt_files import files_of
from amem_desktop.sources.formats.assistants.trees import broken_start, last_seen_branch
from amem_desktop.sources.formats.common.fields import as_id, as_list, as_object, as_text
from amem_desktop.sources.formats.common.json_chats import conversation_or_skip, read_each, titled
from amem_desktop.sources.formats.common.roles import ASSISTANT, USER, speaker_for
from amem_desktop.sources.formats.common.shapes import Fields, Kinds, TextOr
from amem_desktop.sources.formats.common.times import epoch_seconds, iso_time
from amem_desktop.sources.formats.context import Context
from amem_desktop.sources.formats.log_format import LogFormat, LogItem
from amem_desktop.sources.records import LoggedTurn, Skipped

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

_PART = Kinds(
    "part",
    {"text audio_transcription": Fields("text")},
    "image_asset_pointer audio_asset_pointer real_time_user_audio_video_asset_pointer",
    lambda part: part.get("content_type"),
)
_CONTENT = Kinds(
    "message",
    {"text multimodal_text": Fields("text", inner={"parts": TextOr(_PART)})},
    """code thoughts reasoning_recap user_editable_context model_editable_context execution_output
    computer_output citable_code_output system_error tether_quote tether_browsing_display
    tether_browsing_code sonic_webpage app_pairing_content""",
    lambda content: content.get("content_type"),
)
_METADATA = Fields(
    silent="""
    attachments citations _cite_metadata content_references search_result_groups search_queries
    search_display_string searched_display_string image_results aggregate_result command args
    kwargs reasoning_title reasoning_titles finished_text initial_text user_context_message_data
    canvas dalle chatgpt_sdk targeted_reply targeted_reply_label serialization_metadata
    async_task_title async_task_prompt async_task_status_messages sonic_classification_result
    selected_github_repos selected_sources system_hints invoked_plugin invoked_resource
    jit_plugin_data permissions safe_urls model_switcher_deny"""
)
_MESSAGE = Kinds(
    "message",
    {"user assistant": Fields(silent="author", inner={"content": _CONTENT, "metadata": _METADATA})},
    "system developer tool",
    lambda message: as_object(message.get("author")).get("role"),
)
_CONVERSATION = Fields(
    "title",
    silent="safe_urls blocked_urls moderation_results",
    inner={"mapping": Fields(others=Fields(silent="parent children", inner={"message": _MESSAGE}))},
)


def _recognises(document: Document) -> bool:
    return document.has_record_with("mapping", "current_node") or any(
        "parent" in as_object(node) or "message" in as_object(node)
        for record in document.preview
        for node in as_object(record.get("mapping")).values()
    )


def _read(document: Document, context: Context) -> Iterator[LogItem]:
    account = context.account_around(document.path)
    return read_each(document, _CONVERSATION, partial(_read_conversation, account))


def _read_conversation(account: str, fields: dict[str, Any], where: str) -> Iterator[LogItem]:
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
    turns = _turns({key: _message(nodes[key]) for key in branch})
    identity = as_id(fields.get("conversation_id")) or fields.get("id")
    yield conversation_or_skip(NAME, identity, title, turns, where, account)


def _message(node: dict[str, Any]) -> dict[str, Any]:
    return as_object(node.get("message"))


def _turns(messages: dict[str, dict[str, Any]]) -> Iterator[LoggedTurn]:
    said = set()  # a report is in every later state of its widget
    for key, message in messages.items():
        author, metadata = as_object(message.get("author")), as_object(message.get("metadata"))
        turn_id, time = as_id(message.get("id")) or key, iso_time(message.get("create_time"))
        text, files = _visible_message(message), files_of(message)
        if files and author.get("role") == "tool":
            yield LoggedTurn(turn_id, speaker_for(ASSISTANT), "", time, ASSISTANT, files)
        elif text or files:
            speaker = speaker_for(author["role"], as_text(author.get("name")))
            yield LoggedTurn(turn_id, speaker, text, time, author["role"], files)
            said.add(text)
        for report in research_reports(metadata.get("chatgpt_sdk")):
            if (text := _shown(_written(report), ASSISTANT)) and text not in said:
                yield LoggedTurn(f"{turn_id}/report", speaker_for(ASSISTANT), text, time, ASSISTANT)
                said.add(text)


def _visible_message(message: dict[str, Any]) -> str:
    role, recipient = as_object(message.get("author")).get("role"), message.get("recipient")
    if role == ASSISTANT and as_text(recipient).startswith(CANVAS_TOOL):
        return _shown(canvas_text(_written(message)), role)
    if (
        role not in (USER, ASSISTANT)
        or as_object(message.get("content")).get("content_type") not in ("text", "multimodal_text")
        or recipient not in (None, "all")
        or as_object(message.get("metadata")).get("is_visually_hidden_from_conversation")
    ):
        return ""
    return _shown(_written(message), role)


def _written(message: dict[str, Any]) -> str:
    content = as_object(message.get("content"))
    parts = [*(as_list(content.get("parts")) or [content.get("parts")]), content.get("text")]
    return "\n".join(filter(None, map(_part_text, parts)))


def _shown(text: str, role: str) -> str:
    if role == ASSISTANT:
        text = _OLD_CITATION.sub("", text)
    return _without_markers(text).strip("\n").rstrip()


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
