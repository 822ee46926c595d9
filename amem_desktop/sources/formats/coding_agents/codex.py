"""Codex CLI's rollout logs, which record each turn as the model saw it and as it was shown."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.files.problems import NotALogError
from amem_desktop.sources.formats.coding_agents.codex_rows import (
    MODEL_VIEW,
    ROW,
    Message,
    message_in,
)
from amem_desktop.sources.formats.common.derived_ids import TurnIds
from amem_desktop.sources.formats.common.fields import as_id, as_object
from amem_desktop.sources.formats.common.json_chats import conversation_or_skip, objects_in
from amem_desktop.sources.formats.common.roles import ASSISTANT, USER
from amem_desktop.sources.formats.common.times import iso_time
from amem_desktop.sources.formats.context import Context
from amem_desktop.sources.formats.log_format import LogFormat, LogItem
from amem_desktop.sources.records import LoggedTurn, Skipped

NAME = "codex"

_EXPORT_FOLDER = re.compile(r"(.*(?=/sessions/\d{4}/)|.*(?=/[^/]*$)).*/rollout-[^/]*\.jsonl$")
_ROW_TYPES = ("session_meta", "response_item", "event_msg", "turn_context", "compacted")


def _recognises(document: Document) -> bool:
    return (
        any("payload" in row and row.get("type") in _ROW_TYPES for row in document.preview)
        or any(row.get("record_type") == "state" for row in document.preview)
        or document.has_record_with("id", "timestamp", "instructions")
    )


def _read(document: Document, context: Context) -> Iterator[LogItem]:
    threads = context.codex_threads
    header: dict[str, Any] = {}
    rows_kept = None
    entries: list[Message | int] = []  # a number takes back that many exchanges
    for number, item in enumerate(objects_in(document, ROW)):
        if isinstance(item, Skipped):
            yield item
            continue
        row = item[0]
        payload = as_object(row.get("payload")) or row  # the oldest files have no wrapper
        ordinal = given if isinstance(given := row.get("ordinal"), int) else number
        if row.get("type") in ("session_meta", None):
            # A fork copies its ancestors' headers too.
            threads.learn_parent(as_id(payload.get("id")), as_id(payload.get("forked_from_id")))
            threads.learn_parent(as_id(header.get("id")), as_id(payload.get("id")))
            if not as_id(header.get("id")):
                header, rows_kept = payload, threads.rows_kept(document.path, payload)
            if "subagent" in as_object(header.get("source")):
                raise NotALogError("it holds only a subagent's work")
        elif rows_kept is not None and ordinal >= rows_kept:
            continue
        elif payload.get("type") == "thread_rolled_back":
            entries += [count] if isinstance(count := payload.get("num_turns"), int) else []
        elif message := message_in(payload, iso_time(row.get("timestamp"))):
            entries.append(message)
    if rows_kept is not None and not entries:
        yield Skipped(document.name, "a revert took all its messages back")
        return
    if threads.lacks_base(header):
        yield Skipped(f"the start of {document.name}", "it is in a log that was not imported now")
    turns = TurnIds().assign(_replayed(_one_view(entries)))
    # A fork adds its turns to the chat that it came from.
    first = threads.first_of(as_id(header.get("id")) or "")
    chat = conversation_or_skip(NAME, first, "", turns, document.name)
    other_keys = tuple(f"{NAME}:{fork}" for fork in threads.forks_of(first))
    yield chat if isinstance(chat, Skipped) else replace(chat, other_keys=other_keys)


def _one_view(entries: list[Message | int]) -> Iterator[Message | int]:
    """The turns as shown to the user, or as the model saw them where the log has nothing else."""
    messages = [(n, each) for n, each in enumerate(entries) if isinstance(each, Message)]
    shown = [(n, each) for n, each in messages if each.kind != MODEL_VIEW]
    shown_roles = {each.turn.role for _, each in shown}
    # A log that an older version began has whole exchanges before the first shown prompt.
    start = shown[0][0] if shown and shown[0][1].turn.role == USER else 0
    replies = (n for n, each in messages if n < start and each.turn.role == ASSISTANT)
    older_part = max(replies, default=-1)
    for n, entry in enumerate(entries):
        is_copy = isinstance(entry, Message) and entry.kind == MODEL_VIEW and n > older_part
        if not (is_copy and isinstance(entry, Message) and entry.turn.role in shown_roles):
            yield entry


def _replayed(entries: Iterator[Message | int]) -> list[LoggedTurn]:
    turns: list[LoggedTurn] = []
    unpaired: Message | None = None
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


def _is_second_event(first: Message, second: Message) -> bool:
    """Whether this repeats a message, which a log may record in both the old and the new way."""
    is_same = (first.turn.role, first.turn.text) == (second.turn.role, second.turn.text)
    return is_same and first.kind != second.kind


FORMAT = LogFormat(NAME, _recognises, _read, export_folder=_EXPORT_FOLDER)
