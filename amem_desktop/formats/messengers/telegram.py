"""Telegram Desktop's JSON export of one chat or a whole account."""

import re
from collections.abc import Iterator
from typing import Any

from amem_desktop.domain.logs import LoggedTurn
from amem_desktop.formats.context import Context
from amem_desktop.formats.fields import as_id, as_list, as_object, as_text
from amem_desktop.formats.log_format import LogFormat, LogItem
from amem_desktop.formats.messengers.json_rooms import read_rooms
from amem_desktop.formats.sources.document import Document
from amem_desktop.formats.times import iso_time

NAME = "telegram"

_EXPORT_FOLDER = re.compile(r"(.*)/result\.json$")
# In a whole account, thousands of contacts can come before the first chat.
_ACCOUNT_LISTS = ("chats", "left_chats", "contacts", "frequent_contacts")


def _recognises(document: Document) -> bool:
    sections = (record.get(key) for record in document.preview for key in _ACCOUNT_LISTS)
    return (
        any("list" in as_object(section) for section in sections)
        or document.lists_record_with("messages", "type", "date", "text")
        or document.lists_record_with("messages", "type", "date_unixtime")
    )


def _read(document: Document, _: Context) -> Iterator[LogItem]:
    return read_rooms(NAME, document, _id_and_title, _turn)


def _id_and_title(chat: dict[str, Any]) -> tuple[object, str]:
    unnamed = "Saved Messages" if chat.get("type") == "saved_messages" else ""
    return chat.get("id"), as_text(chat.get("name")) or unnamed


def _turn(message: dict[str, Any]) -> LoggedTurn | None:
    if message.get("type") == "service":
        return None
    written = message.get("text") or message.get("text_entities")
    pieces = as_list(written) or [written]
    return LoggedTurn(
        id=as_id(message.get("id")),
        speaker=as_text(message.get("from")).strip() or "Deleted Account",
        text="".join(as_text(as_object(piece).get("text", piece)) for piece in pieces),
        time=iso_time(message.get("date_unixtime")) or iso_time(message.get("date")),
    )


FORMAT = LogFormat(NAME, _recognises, _read, export_folder=_EXPORT_FOLDER)
