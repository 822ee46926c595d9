"""Telegram Desktop's JSON export of one chat or a whole account."""

import re
from collections.abc import Iterator
from functools import partial

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.files.json_batches import Batch
from amem_desktop.sources.formats.common.fields import as_id, as_object, as_text
from amem_desktop.sources.formats.common.shapes import Fields
from amem_desktop.sources.formats.context import Context
from amem_desktop.sources.formats.log_format import LogFormat, LogItem
from amem_desktop.sources.formats.messengers.json_rooms import Room, RoomReader
from amem_desktop.sources.formats.messengers.telegram_messages import MESSAGE, turn_of
from amem_desktop.sources.records import ACCOUNT_MARK

NAME = "telegram"

_EXPORT_FOLDER = re.compile(r"(.*)/result\.json$")
# In a whole account, thousands of contacts can come before the first chat.
_ACCOUNT_LISTS = ("chats", "left_chats", "contacts", "frequent_contacts")
_CHAT = Fields("name")
_CHATS = Fields(silent="about", inner={"list": _CHAT})
_EXPORT = Fields(
    silent="""about personal_information profile_pictures profile_music contacts frequent_contacts
    sessions web_sessions other_data""",
    inner={"chats": _CHATS, "left_chats": _CHATS, "stories": Fields(silent="media")},
)
_ROOMS = RoomReader(NAME, _EXPORT, _CHAT, MESSAGE, turn_of)


def _recognises(document: Document) -> bool:
    sections = (record.get(key) for record in document.preview for key in _ACCOUNT_LISTS)
    return (
        any("list" in as_object(section) for section in sections)
        or document.lists_record_with("messages", "type", "date", "text")
        or document.lists_record_with("messages", "type", "date_unixtime")
    )


def _read(document: Document, _: Context) -> Iterator[LogItem]:
    owners = (
        as_object(each.get("personal_information")).get("user_id") for each in document.preview
    )
    return _ROOMS.read(document, partial(_room, as_id(next(owners, None))))


def _room(owner: str | None, batch: Batch) -> Room:
    chat_id, kind = as_id(batch.owner.get("id")), as_text(batch.owner.get("type"))
    owner = owner or _owner_among_senders(batch)
    title = as_text(batch.owner.get("name")) or (
        "Saved Messages" if kind == "saved_messages" else ""
    )
    # Only in supergroups and channels do all accounts see the same messages under the same ids.
    if chat_id and owner and not kind.endswith(("supergroup", "channel")):
        chat_id += ACCOUNT_MARK + owner
    return Room(chat_id, title, owner or "")


def _owner_among_senders(batch: Batch) -> str | None:
    """A private chat has the id of the other side, so whoever else writes in it is the owner."""
    chat_id, kind = as_id(batch.owner.get("id")), batch.owner.get("type")
    if kind not in ("personal_chat", "bot_chat") or chat_id is None:
        return chat_id if kind == "saved_messages" else None
    senders = (as_id(as_object(message).get("from_id")) for message in batch.items)
    others = {sender.removeprefix("user") for sender in senders if sender} - {chat_id}
    return others.pop() if len(others) == 1 else None


FORMAT = LogFormat(NAME, _recognises, _read, export_folder=_EXPORT_FOLDER)
