"""Lists of `{role, content}`, bare or under `messages`. A record is one chat or one message."""

from collections.abc import Iterable, Iterator
from typing import Any

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.formats.assistants.content import CONTENT, block_texts, without_thoughts
from amem_desktop.sources.formats.common.fields import as_id, as_list, as_object, as_text
from amem_desktop.sources.formats.common.roles import (
    ASSISTANT,
    is_machinery,
    is_tool_step,
    role_of,
    speaker_for,
)
from amem_desktop.sources.formats.common.shapes import Fields, Kinds, Shape
from amem_desktop.sources.formats.common.times import iso_time
from amem_desktop.sources.formats.context import Context
from amem_desktop.sources.formats.log_format import LogFormat
from amem_desktop.sources.records import LoggedConversation, LoggedTurn, Skipped
from amem_desktop.text.strings import clean_text, one_line

NAME = "openai_messages"

# The Responses API lists these beside messages, without a role.
_MACHINERY_TYPES = ("reasoning", "_call", "_call_output")
_TIME_FIELDS = ("timestamp", "created_at", "time")

CHAT_SETTINGS = "id system instructions tools functions tool_choice response_format model metadata"
SPOKEN_MESSAGE = Fields(
    "name refusal",
    silent=f"""{" ".join(_TIME_FIELDS)} id role conversation_id tool_calls function_call
    reasoning reasoning_content reasoning_details thinking annotations model""",
    inner={"content": CONTENT},
)


def message_shape(role_field: str, spoken: Shape) -> Shape:
    """A message's shape. Other roles than a speaker's are skipped, or reported by
    `read_messages`."""

    def kind_of(message: dict[str, Any]) -> str:
        role = as_text(message.get("role") or message.get(role_field))
        return "spoken" if role_of(role, facing_user=True) else "other"

    return Kinds("message", {"spoken": spoken}, "other", kind_of)


_MESSAGE = message_shape("role", SPOKEN_MESSAGE)
_RECORD = Kinds(
    "record",
    {"chat": Fields("title", CHAT_SETTINGS, {"messages": _MESSAGE}), "message": _MESSAGE},
    kind_of=lambda record: "chat" if "messages" in record else "message",
)


def _recognises(document: Document) -> bool:
    return any(
        "role" in as_object(message) and "content" in message
        for record in document.preview
        for message in as_list(record.get("messages")) or [record]
    )


def _read(document: Document, _: Context) -> Iterator[LoggedConversation | Skipped]:
    # Ids such as 1 or "chat" recur across unrelated files, so none of them makes a key.
    loose_turns: dict[str | None, list[LoggedTurn]] = {}
    for record in document.records(_RECORD):
        if isinstance(record, Skipped):
            yield record
            continue
        fields = as_object(record.value)
        messages = fields.get("messages", record.value)
        if isinstance(messages, list):
            yield from read_messages(NAME, messages, as_text(fields.get("title")), record.where)
            continue
        match _read_message(fields, record.where):
            case LoggedTurn() as turn:
                loose_turns.setdefault(as_id(fields.get("conversation_id")), []).append(turn)
            case Skipped() as skipped:
                yield skipped
    title = document.path.stem if len(loose_turns) == 1 else ""
    for turns in loose_turns.values():
        yield LoggedConversation(NAME, None, title, tuple(turns))


def read_messages(
    format_name: str, messages: Iterable[object], title: str, where: str
) -> Iterator[LoggedConversation | Skipped]:
    results = [
        _read_message(as_object(message), f"{where}, message {number}")
        for number, message in enumerate(messages, 1)
    ]
    yield from (result for result in results if isinstance(result, Skipped))
    if turns := tuple(result for result in results if isinstance(result, LoggedTurn)):
        yield LoggedConversation(format_name, None, title.strip(), turns)
    elif not any(results):
        yield Skipped(where, "it has no user or assistant message with text")


def _read_message(message: dict[str, Any], where: str) -> LoggedTurn | Skipped | None:
    written_role = as_text(message.get("role"))
    is_step = is_tool_step(written_role) or as_text(message.get("type")).endswith(_MACHINERY_TYPES)
    if is_step or is_machinery(written_role):
        return None
    if not written_role:
        return Skipped(where, "it is not a message with a role")
    role = role_of(written_role, facing_user=True)
    if role is None:
        return Skipped(where, f"its role “{one_line(clean_text(written_role), 40)}” is unknown")
    content = message.get("content")
    if not isinstance(content, str | list | dict | None):
        return Skipped(where, "its content is not text")
    text = "\n".join(block_texts(content))
    text = text or as_text(message.get("refusal"))
    if role == ASSISTANT:
        text = without_thoughts(text)
    if not text.strip():
        return None
    return LoggedTurn(
        id=as_id(message.get("id")),
        speaker=speaker_for(role, as_text(message.get("name"))),
        text=text,
        time=next(filter(None, (iso_time(message.get(key)) for key in _TIME_FIELDS)), None),
        role=role,
    )


FORMAT = LogFormat(NAME, _recognises, _read)
