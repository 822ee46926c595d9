"""The LoCoMo benchmark: each sample is a long dialogue in dated sessions."""

import re
from collections.abc import Iterator
from typing import Any

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.files.names import padded_numbers
from amem_desktop.sources.formats.common.fields import as_id, as_list, as_object, as_text
from amem_desktop.sources.formats.common.json_chats import conversation_or_skip, read_each
from amem_desktop.sources.formats.common.shapes import Fields
from amem_desktop.sources.formats.common.times import iso_time
from amem_desktop.sources.formats.common.written_times import plain_time
from amem_desktop.sources.formats.log_format import LogFormat, LogItem
from amem_desktop.sources.records import LoggedTurn

NAME = "locomo"

_SESSION = re.compile(r"session_\d+")
_MESSAGE = Fields("speaker text blip_caption", silent="query img_url")


class _Dialogue:
    """Its fields are numbered by session."""

    def unread(self, value: object, name: str) -> Iterator[str]:
        dates = (key for key in as_object(value) if key.endswith("_date_time"))
        sessions = dict.fromkeys(filter(_SESSION.fullmatch, as_object(value)), _MESSAGE)
        return Fields("speaker_a speaker_b", " ".join(dates), sessions).unread(value, name)


# The questions, observations and summaries beside the dialogue would give answers away.
_SAMPLE = Fields(
    "sample_id", "qa observation session_summary event_summary", {"conversation": _Dialogue()}
)


def _recognises(document: Document) -> bool:
    return document.lists_record_with("qa", "question", "evidence") or any(
        "session_1" in as_object(record.get("conversation")) for record in document.preview
    )


def _read_sample(fields: dict[str, Any], where: str) -> Iterator[LogItem]:
    dialogue = as_object(fields.get("conversation"))
    sample = as_id(fields.get("sample_id"))
    for session in sorted(filter(_SESSION.fullmatch, dialogue), key=padded_numbers):
        date = as_text(dialogue.get(f"{session}_date_time"))
        turns = (_turn(as_object(message), date) for message in as_list(dialogue[session]))
        title = f"{sample or 'LoCoMo'}, {session.replace('_', ' ')}"
        yield conversation_or_skip(NAME, sample and f"{sample}/{session}", title, turns, where)


def _turn(message: dict[str, Any], date: str) -> LoggedTurn:
    text = as_text(message.get("text")).strip()
    if caption := as_text(message.get("blip_caption")).strip():
        text = f"{text} [Image: {caption}]".lstrip()
    speaker = as_text(message.get("speaker")) or "Unknown"
    time = iso_time(date) or plain_time(date)
    return LoggedTurn(as_id(message.get("dia_id")), speaker, text, time)


FORMAT = LogFormat(
    NAME, _recognises, lambda document, _: read_each(document, _SAMPLE, _read_sample)
)
