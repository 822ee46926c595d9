"""A Discord channel, or one part of it, as DiscordChatExporter writes it in JSON."""

import re
from typing import Any

from amem_desktop.sources.files.json_batches import Batch
from amem_desktop.sources.files.names import padded_numbers
from amem_desktop.sources.formats.common.fields import as_id, as_list, as_object, as_text
from amem_desktop.sources.formats.common.insertions import Heading, headed, lines, paragraphs
from amem_desktop.sources.formats.common.json_chats import files_among
from amem_desktop.sources.formats.common.shapes import Fields, Kinds
from amem_desktop.sources.formats.common.times import iso_time
from amem_desktop.sources.formats.log_format import LogFormat
from amem_desktop.sources.formats.messengers.json_rooms import Room, RoomReader
from amem_desktop.sources.formats.messengers.rich_text import rich_text
from amem_desktop.sources.records import LoggedTurn

NAME = "discord"

_EXPORT_FOLDER = re.compile(r"(.*)/[^/]*\[\d{15,20}\][^/]*\.json$")
# A kind that the exporter has no name for is written as its number. 20 and 23 answer commands.
_SPOKEN_KINDS = (
    "",
    "Default",
    "Reply",
    "ChatInputCommand",
    "ContextMenuCommand",
    "0",
    "19",
    "20",
    "23",
)
_NOTICE_KINDS = """
    RecipientAdd RecipientRemove Call ChannelNameChange ChannelIconChange ChannelPinnedMessage
    GuildMemberJoin ThreadCreated ThreadStarterMessage PollResult
    1 2 3 4 5 6 7 8 9 10 11 12 14 15 16 17 18 21 22 24 25 26 27 28 29 31 32 36 37 38 39 44 46"""
_EMBED = Fields(
    "title description",
    silent="author footer thumbnail image images video inlineEmojis",
    inner={"fields": Fields("name value")},
)
_EXTRAS = "author attachments stickers reactions mentions interaction inlineEmojis poll"
_FORWARDED = Fields("content", _EXTRAS, {"embeds": _EMBED})
_MESSAGE = Kinds(
    "message",
    {
        " ".join(_SPOKEN_KINDS): Fields(
            "content", _EXTRAS, {"embeds": _EMBED, "forwardedMessage": _FORWARDED}
        )
    },
    _NOTICE_KINDS,
    lambda message: as_id(message.get("type")),
)
_EXPORT = Fields(silent="guild channel")


def _room(batch: Batch) -> Room:
    guild, channel = as_object(batch.owner.get("guild")), as_object(batch.owner.get("channel"))
    name, server = as_text(channel.get("name")), as_id(guild.get("id"))
    if server is None or server == "0":  # direct messages
        return Room(as_id(channel.get("id")), name, "")
    return Room(as_id(channel.get("id")), f"{as_text(guild.get('name'))} #{name}", server)


def _turn(message: dict[str, Any]) -> LoggedTurn | None:
    if (as_id(message.get("type")) or "") not in _SPOKEN_KINDS:
        return None
    forwarded = as_object(message.get("forwardedMessage"))
    return LoggedTurn(
        id=as_id(message.get("id")),
        speaker=_author(message) or "Unknown",
        text=paragraphs(
            [_text(message), headed(Heading.FORWARD, _text(forwarded), _author(forwarded))]
        ),
        time=iso_time(message.get("timestamp")),
        files=files_among(message.get("attachments"), "url"),  # a path, if media were saved
    )


def _author(message: dict[str, Any]) -> str:
    author = as_object(message.get("author"))
    return as_text(author.get("nickname")) or as_text(author.get("name"))


def _text(message: dict[str, Any]) -> str:
    content = as_text(message.get("content")).strip()
    embeds = (_embed_text(as_object(embed), content) for embed in as_list(message.get("embeds")))
    return paragraphs([content, *embeds, headed(Heading.POLL, rich_text(message.get("poll")))])


def _embed_text(embed: dict[str, Any], content: str) -> str:
    """What a bot wrote. The preview of a link is the page's text, not the sender's."""
    if embed.get("url") and "://" in content:
        return ""
    fields = (
        ": ".join(filter(None, (as_text(field.get("name")), as_text(field.get("value")))))
        for field in map(as_object, as_list(embed.get("fields")))
    )
    text = lines([as_text(embed.get("title")), as_text(embed.get("description")), *fields])
    author = as_text(as_object(embed.get("author")).get("name"))
    return headed(Heading.QUOTE, text, author) if author else text


_ROOMS = RoomReader(NAME, _EXPORT, _EXPORT, _MESSAGE, _turn)
FORMAT = LogFormat(
    NAME,
    lambda document: document.has_record_with("guild", "channel", "messages"),
    lambda document, _: _ROOMS.read(document, _room),
    export_folder=_EXPORT_FOLDER,
    turn_order=lambda turn: padded_numbers(turn.id or ""),  # ids grow with time
)
