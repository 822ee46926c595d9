"""The app's own log: JSON Lines, one turn a line."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from amem_desktop.sources.files.document import Document, Record
from amem_desktop.sources.formats.common.fields import as_id, as_object, as_text
from amem_desktop.sources.formats.common.roles import speaker_for
from amem_desktop.sources.formats.common.shapes import Fields
from amem_desktop.sources.formats.common.times import iso_time
from amem_desktop.sources.formats.common.written_times import plain_time
from amem_desktop.sources.formats.log_format import LogFormat
from amem_desktop.sources.formats.parts import ConversationBuffer
from amem_desktop.sources.records import LoggedConversation, LoggedTurn, Skipped
from amem_desktop.text.strings import counted

NAME = "amem"

_LINE = Fields("conversation conversation_key id speaker role", silent="text time")

# Legal in JSON strings, but many tools take them for line ends.
_LINE_SEPARATORS = {"\u2028": "\\u2028", "\u2029": "\\u2029", "\x85": "\\u0085"}


def log_lines(conversations: Iterable[LoggedConversation]) -> Iterator[str]:
    """One line for each turn of these whole conversations, without its line end."""
    names = _DistinctNames()
    for conversation in conversations:
        name = names.claim(conversation.title)
        for turn in conversation.turns:
            fields = {
                "conversation": name,
                "id": turn.id,
                "speaker": turn.speaker,
                "time": turn.time,
                "text": turn.text,
            }
            if turn.role:
                fields["role"] = turn.role
            if conversation.key not in (None, _key_for(name)):
                fields["conversation_key"] = conversation.key
            line = json.dumps(fields, ensure_ascii=False)
            for separator, escape in _LINE_SEPARATORS.items():
                line = line.replace(separator, escape)
            yield line


class _DistinctNames:
    def __init__(self) -> None:
        self._last_number: dict[str, int] = {}

    def claim(self, title: str) -> str:
        name = title
        while name in self._last_number:
            self._last_number[title] += 1
            name = f"{title} ({self._last_number[title]})"
        self._last_number[name] = 1
        return name


def _key_for(name: str) -> str:
    return f"{NAME}:{name}"


def _recognises(document: Document) -> bool:
    return any(
        document.has_record_with("conversation", "text", key) for key in ("speaker", "id", "role")
    )


def conversations_in(
    records: Iterable[Record | Skipped], format_name: str = NAME
) -> Iterator[LoggedConversation | Skipped]:
    buffer = ConversationBuffer()
    first_bad_time, bad_times = "", 0
    for record in records:
        if isinstance(record, Skipped):
            yield record
            continue
        if why := _defect(record.value):
            yield Skipped(record.where, why)
            continue
        fields = as_object(record.value)
        turn = _turn(fields)
        if turn.time is None and fields.get("time") not in (None, ""):
            first_bad_time, bad_times = first_bad_time or record.where, bad_times + 1
        name = as_id(fields["conversation"]) or ""
        key = as_text(fields.get("conversation_key")) or f"{format_name}:{name}"
        buffer.add(format_name, key, name, turn)
        if buffer.is_full:
            yield from buffer.drain()
    yield from buffer.drain()
    if bad_times:
        why = f"its time is not ISO 8601 ({counted(bad_times, 'turn')} imported without a time)"
        yield Skipped(first_bad_time, why)


def _defect(value: object) -> str | None:
    if not isinstance(value, dict):
        return "it is not a JSON object"
    if as_id(value.get("conversation")) is None:
        return "it names no conversation"
    if not as_text(value.get("text")).strip():
        return "it has no text"
    return None


def _turn(fields: dict[str, Any]) -> LoggedTurn:
    role = as_text(fields.get("role"))
    return LoggedTurn(
        id=as_id(fields.get("id")),
        speaker=as_id(fields.get("speaker")) or speaker_for(role) or "Unknown",
        text=fields["text"],
        time=iso_time(fields.get("time")) or plain_time(as_text(fields.get("time"))),
        role=role or None,
    )


FORMAT = LogFormat(NAME, _recognises, lambda document, _: conversations_in(document.records(_LINE)))
