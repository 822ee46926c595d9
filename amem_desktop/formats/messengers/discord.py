"""A Discord channel, or one part of it, as DiscordChatExporter writes it in JSON."""

import re
from collections.abc import Iterator
from typing import Any

from amem_desktop.domain.logs import LoggedTurn
from amem_desktop.formats.context import Context
from amem_desktop.formats.fields import as_id, as_object, as_text
from amem_desktop.formats.log_format import LogFormat, LogItem
from amem_desktop.formats.messengers.json_rooms import read_rooms
from amem_desktop.formats.sources.document import Document
from amem_desktop.formats.sources.names import padded_numbers
from amem_desktop.formats.times import iso_time

NAME = "discord"

_EXPORT_FOLDER = re.compile(r"(.*)/[^/]*\[\d{15,20}\][^/]*\.json$")
# A kind that the exporter has no name for is written as its number. 20 and 23 answer commands.
_SPOKEN_KINDS = (None, "Default", "Reply", "ChatInputCommand", "ContextMenuCommand")
_SPOKEN_NUMBERS = ("0", "19", "20", "23")


def _read(document: Document, _: Context) -> Iterator[LogItem]:
    return read_rooms(NAME, document, _id_and_title, _turn)


def _id_and_title(export: dict[str, Any]) -> tuple[object, str]:
    guild, channel = as_object(export.get("guild")), as_object(export.get("channel"))
    name = as_text(channel.get("name"))
    is_direct = as_id(guild.get("id")) in (None, "0")
    return channel.get("id"), name if is_direct else f"{as_text(guild.get('name'))} #{name}"


def _turn(message: dict[str, Any]) -> LoggedTurn | None:
    if as_id(message.get("type")) not in _SPOKEN_KINDS + _SPOKEN_NUMBERS:
        return None
    author = as_object(message.get("author"))
    forwarded = as_object(message.get("forwardedMessage"))
    texts = (as_text(each.get("content")).strip() for each in (message, forwarded))
    return LoggedTurn(
        id=as_id(message.get("id")),
        speaker=as_text(author.get("nickname")) or as_text(author.get("name")) or "Unknown",
        text="\n\n".join(filter(None, texts)),
        time=iso_time(message.get("timestamp")),
    )


FORMAT = LogFormat(
    NAME,
    lambda document: document.has_record_with("guild", "channel", "messages"),
    _read,
    export_folder=_EXPORT_FOLDER,
    turn_order=lambda turn: padded_numbers(turn.id or ""),  # ids grow with time
)
