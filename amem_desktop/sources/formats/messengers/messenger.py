"""Messenger's and Instagram's JSON, from the account's download or from encrypted chats."""

import re
from collections.abc import Iterator
from typing import Any

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.formats.common.derived_ids import TurnIds
from amem_desktop.sources.formats.common.fields import as_list, as_object, as_text
from amem_desktop.sources.formats.common.insertions import Heading, headed
from amem_desktop.sources.formats.common.json_chats import (
    conversation_or_skip,
    files_among,
    read_each,
)
from amem_desktop.sources.formats.common.shapes import Fields
from amem_desktop.sources.formats.common.times import epoch_seconds, iso_time
from amem_desktop.sources.formats.log_format import LogFormat, LogItem
from amem_desktop.sources.records import LoggedTurn

NAME = "messenger"

_EXPORT_FOLDER = re.compile(r"(.*?)(?:/your_\w+_activity)?/messages/[^/]+/[^/]+/message_\d+\.json$")
_NOTICE = re.compile(
    r"(?:.{1,60} )?(?:[Rr]eacted .{1,8} to your message|[Ll]iked a message|sent an attachment\."
    r"|unsent a message\.?)\s*"
    r"|(?:You|\S+) (?:named the group|changed the (?:group photo|theme)|set (?:the|your|his|her|"
    r"their)(?: own)? nickname|(?:added|removed) .{1,80} (?:to|from) the group|left the group).*"
    r"|You are now connected on Messenger\.?"
)
_MESSAGE = Fields(
    "sender_name senderName content text",
    silent="""reactions photos videos gifs audio_files files sticker media users share ip""",
)
_THREAD = Fields(
    "title threadName thread_path",
    silent="participants image magic_words joinable_mode",
    inner={"messages": _MESSAGE},
)


def _recognises(document: Document) -> bool:
    return document.lists_record_with("messages", "sender_name", "timestamp_ms") or (
        document.has_record_with("threadName")
        and document.lists_record_with("messages", "senderName", "timestamp")
    )


def _read_thread(fields: dict[str, Any], where: str) -> Iterator[LogItem]:
    messages = [*map(as_object, as_list(fields.get("messages")))]
    is_encrypted = "threadName" in fields  # these are oldest first, and not garbled
    said = filter(None, map(_turn, messages if is_encrypted else reversed(messages)))
    turns = TurnIds().assign(sorted(said, key=_order))
    # Archiving a chat moves it to another folder.
    name = as_text(fields.get("thread_path") or fields.get("threadName")).rpartition("/")[2]
    title = _mended(fields.get("title")) or re.sub(r"_\d+$", "", name)
    yield conversation_or_skip(NAME, name, title, turns, where)


def _turn(message: dict[str, Any]) -> LoggedTurn | None:
    text = _mended(message.get("content")) or as_text(message.get("text"))
    is_gone = message.get("is_unsent") or message.get("isUnsent")
    if is_gone or "call_duration" in message or message.get("type") in ("Subscribe", "Unsubscribe"):
        return None
    text = "" if _NOTICE.fullmatch(text) else text
    share = as_object(message.get("share"))
    if (link := as_text(share.get("link"))) not in text:
        author = _mended(share.get("original_content_owner"))
        shared = f"{_mended(share.get('share_text'))}\n{link}".strip()
        text = f"{text}\n\n{headed(Heading.FORWARD, shared, author) if author else shared}"
    speaker = _mended(message.get("sender_name")) or as_text(message.get("senderName"))
    time = iso_time(message.get("timestamp_ms") or message.get("timestamp"))
    attached = [each for key in ("photos", "files", "media") for each in as_list(message.get(key))]
    turn = LoggedTurn(
        None, speaker or "Unknown", text.strip(), time, None, files_among(attached, "uri")
    )
    return turn if turn.text or turn.files else None


def _mended(value: object) -> str:
    """The download writes each byte of UTF-8 as if it were a Latin-1 character."""
    try:
        return as_text(value).encode("latin-1").decode()
    except UnicodeError:
        return as_text(value)


def _order(turn: LoggedTurn) -> list[str]:
    return [f"{epoch_seconds(turn.time):020.3f}"]


FORMAT = LogFormat(
    NAME,
    _recognises,
    lambda document, _: read_each(document, _THREAD, _read_thread),
    export_folder=_EXPORT_FOLDER,
    turn_order=_order,
)
