"""Codex CLI's rollout logs, which record each turn as the model saw it and as it was shown."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from amem_desktop.domain.logs import LoggedTurn, Skipped
from amem_desktop.formats.assistants.content import block_texts
from amem_desktop.formats.context import Context
from amem_desktop.formats.derived_ids import TurnIds
from amem_desktop.formats.fields import as_id, as_object, as_text
from amem_desktop.formats.json_chats import conversation_or_skip, objects_in
from amem_desktop.formats.log_format import LogFormat, LogItem
from amem_desktop.formats.roles import ASSISTANT, USER, speaker_for
from amem_desktop.formats.sources.document import Document
from amem_desktop.formats.sources.problems import NotALogError
from amem_desktop.formats.times import iso_time

NAME = "codex"

_EXPORT_FOLDER = re.compile(r"(.*(?=/sessions/\d{4}/)|.*(?=/[^/]*$)).*/rollout-[^/]*\.jsonl$")
_ROW_TYPES = ("session_meta", "response_item", "event_msg", "turn_context", "compacted")
_MODEL_VIEW = "message"
_EVENT_ROLES = {
    "user_message": USER,
    "UserMessage": USER,
    "agent_message": ASSISTANT,
    "AgentMessage": ASSISTANT,
}
_INJECTED = re.compile(
    r"\s*(?:# AGENTS\.md instructions|</?(?:environment_context|user_instructions|INSTRUCTIONS"
    r"|permissions instructions|turn_aborted|user_shell_command|user_action|skill|image"
    r"|subagent_notification|recommended_plugins)[ >])"
)
_AFTER_EDITOR_CONTEXT = "## My request for Codex:"


@dataclass(frozen=True, slots=True)
class _Message:
    kind: str
    turn: LoggedTurn


def _recognises(document: Document) -> bool:
    return (
        any("payload" in row and row.get("type") in _ROW_TYPES for row in document.preview)
        or any(row.get("record_type") == "state" for row in document.preview)
        or document.has_record_with("id", "timestamp", "instructions")
    )


def _read(document: Document, _: Context) -> Iterator[LogItem]:
    identity = None
    entries: list[_Message | int] = []  # a number takes back that many exchanges
    for item in objects_in(document):
        if isinstance(item, Skipped):
            yield item
            continue
        row = item[0]
        payload = as_object(row.get("payload")) or row  # the oldest files have no wrapper
        if identity is None and row.get("type") in ("session_meta", None):
            identity = as_id(payload.get("id"))
            if "subagent" in as_object(payload.get("source")):
                raise NotALogError("it holds only a subagent's work")
        elif payload.get("type") == "thread_rolled_back":
            entries += [count] if isinstance(count := payload.get("num_turns"), int) else []
        elif message := _message(payload, iso_time(row.get("timestamp"))):
            entries.append(message)
    turns = TurnIds().assign(_replayed(_one_view(entries)))
    yield conversation_or_skip(NAME, identity, "", turns, document.name)


def visible_turn(payload: dict[str, Any]) -> LoggedTurn | None:
    return message.turn if (message := _message(payload, None)) else None


def _message(payload: dict[str, Any], time: str | None) -> _Message | None:
    if payload.get("type") == "item_completed":
        payload = as_object(payload.get("item"))
    kind = as_text(payload.get("type"))
    role = as_text(payload.get("role")) if kind == _MODEL_VIEW else _EVENT_ROLES.get(kind, "")
    if role not in (USER, ASSISTANT):
        return None
    texts = block_texts(payload.get("content") or payload.get("message"))
    if role == USER:
        typed = [text for text in texts if not _INJECTED.match(text)]
        if texts and not typed:
            return None
        texts = [text.rpartition(_AFTER_EDITOR_CONTEXT)[2] for text in typed]
    # A prompt of images alone stays for now, since a rollback counts it.
    return _Message(kind, LoggedTurn(None, speaker_for(role), "\n".join(texts).strip(), time, role))


def _one_view(entries: list[_Message | int]) -> Iterator[_Message | int]:
    """What was shown, and the model's view only where the log has nothing else."""
    messages = [(n, each) for n, each in enumerate(entries) if isinstance(each, _Message)]
    shown = [(n, each) for n, each in messages if each.kind != _MODEL_VIEW]
    shown_roles = {each.turn.role for _, each in shown}
    # A log that an older version began has whole exchanges before the first shown prompt.
    start = shown[0][0] if shown and shown[0][1].turn.role == USER else 0
    replies = (n for n, each in messages if n < start and each.turn.role == ASSISTANT)
    older_part = max(replies, default=-1)
    for n, entry in enumerate(entries):
        is_copy = isinstance(entry, _Message) and entry.kind == _MODEL_VIEW and n > older_part
        if not (is_copy and isinstance(entry, _Message) and entry.turn.role in shown_roles):
            yield entry


def _replayed(entries: Iterator[_Message | int]) -> list[LoggedTurn]:
    turns: list[LoggedTurn] = []
    unpaired: _Message | None = None
    for entry in entries:
        if isinstance(entry, int):
            while entry > 0 and turns:
                entry -= turns.pop().role == USER
            unpaired = None
        elif unpaired and _is_second_event(unpaired, entry):
            unpaired = None
        else:
            turns.append(entry.turn)
            unpaired = entry
    return turns


def _is_second_event(first: _Message, second: _Message) -> bool:
    """The old and the new kind of event may both tell of one message."""
    is_same = (first.turn.role, first.turn.text) == (second.turn.role, second.turn.text)
    return is_same and first.kind != second.kind


FORMAT = LogFormat(NAME, _recognises, _read, export_folder=_EXPORT_FOLDER)
