"""Extract the text from one message of a Telegram export."""

from collections.abc import Callable
from functools import partial
from typing import Any

from amem_desktop.sources.formats.common.fields import as_id, as_list, as_object, as_text
from amem_desktop.sources.formats.common.insertions import Heading, headed, lines, paragraphs
from amem_desktop.sources.formats.common.json_chats import files_among
from amem_desktop.sources.formats.common.shapes import Fields, Kinds, TextOr
from amem_desktop.sources.formats.common.times import iso_time
from amem_desktop.sources.formats.messengers.rich_text import rich_text, with_address
from amem_desktop.sources.records import LoggedTurn

_PIECES = TextOr(Fields("text href", silent="document_id language"))
_MEDIA = """
    photo file file_name thumbnail title performer sticker_emoji reactions location_information
    contact_information contact_vcard inline_bot_buttons game_title game_description
    invoice_information giveaway_information giveaway_results"""
MESSAGE = Kinds(
    "message",
    {
        "message": Fields(
            "from forwarded_from place_name address",
            silent=f"{_MEDIA} author saved_from via_bot poll todo_list rich_message",
            inner={"text": _PIECES, "text_entities": _PIECES},
        ),
        "service": Fields(silent=f"{_MEDIA} actor inviter members new_title emoticon from to"),
    },
    kind_of=lambda message: "service" if message.get("type") == "service" else "message",
)


def turn_of(message: dict[str, Any]) -> LoggedTurn | None:
    if message.get("type") == "service":
        return None
    speaker = as_text(message.get("from")).strip() or "Deleted Account"
    text = _written(message.get("text") or message.get("text_entities"))
    if further := [read(message[key]) for key, read in _FURTHER_TEXTS.items() if key in message]:
        text = paragraphs([text, *further])
    if "forwarded_from" in message:  # which is null for a deleted account
        text = headed(Heading.FORWARD, text, as_text(message["forwarded_from"]))
    time = iso_time(message.get("date_unixtime")) or iso_time(message.get("date"))
    files = files_among([message] * (message.get("media_type") != "sticker"), "photo", "file")
    return LoggedTurn(as_id(message.get("id")), speaker, text, time, files=files)


def _written(written: object) -> str:
    """The text, and below it the addresses that its links hide."""
    if isinstance(written, str):
        return written
    text, links = "", []
    for piece in as_list(written) or [written]:
        fields = as_object(piece)
        words = as_text(fields.get("text", piece))
        if fields.get("type") == "blockquote" and text[-1:] in ("", "\n"):
            words = "".join(f"> {line}" for line in words.splitlines(keepends=True))
        if (address := as_text(fields.get("href"))) not in words:
            links.append(with_address(words.strip(), address))
        text += words
    return paragraphs([text, lines(links)])


def _choices(heading: Heading, value: object) -> str:
    fields = as_object(value)
    rest = {key: value for key, value in fields.items() if key != "answers"}
    answers = (
        rich_text(as_object(each).get("text"), "text") for each in as_list(fields.get("answers"))
    )
    return headed(heading, lines([rich_text(rest), *(f"- {each}" for each in answers if each)]))


_FURTHER_TEXTS: dict[str, Callable[[object], str]] = {
    "rich_message": rich_text,
    "place_name": as_text,
    "address": as_text,
    "poll": partial(_choices, Heading.POLL),
    "todo_list": partial(_choices, Heading.CHECKLIST),
}
