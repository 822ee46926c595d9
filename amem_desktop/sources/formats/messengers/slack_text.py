"""The words of a Slack message, from its text, blocks, attachments and files."""

import re
from typing import Any

from amem_desktop.sources.formats.common.fields import as_list, as_object, as_text
from amem_desktop.sources.formats.common.insertions import Heading, headed, lines, paragraphs
from amem_desktop.sources.formats.common.shapes import Fields, Kinds, Shape, TextOr
from amem_desktop.sources.formats.messengers.rich_text import with_address
from amem_desktop.sources.formats.messengers.slack_workspace import SlackWorkspace

_MARKUP = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")
_BLOCK_PARTS = ("title", "text", "description", "fields", "elements", "rows")
_INLINE_BLOCKS = ("rich_text_section", "rich_text_preformatted", "rich_text_quote")
_MENTIONS = {
    "user": "<@{user_id}>",
    "channel": "<#{channel_id}>",
    "usergroup": "<!{usergroup_id}>",
    "broadcast": "<!{range}>",
    "emoji": ":{name}:",
    "date": "{fallback}",
}
_CONTROLS = ("actions", "button", "input", "image", "overflow", "static_select", "datepicker")

_block_parts: dict[str, Shape] = {}
_BLOCK = Kinds(
    "block",
    {"text": Fields("url fallback", "accessory alt_text author_name provider_name", _block_parts)},
    silent="control",
    kind_of=lambda block: "control" if block.get("type") in _CONTROLS else "text",
)
_block_parts |= dict.fromkeys(_BLOCK_PARTS, TextOr(_BLOCK))
_ATTACHMENT = Fields(
    "pretext title text fallback author_name author_subname",
    silent="footer service_name channel_name actions message_blocks video_html audio_html",
    inner={"blocks": _BLOCK, "fields": Fields("title value")},
)
SPOKEN_MESSAGE = Fields(
    "text username",
    silent="user_profile bot_profile root reactions metadata files file comment",
    inner={"blocks": _BLOCK, "attachments": _ATTACHMENT},
)


def message_text(message: dict[str, Any], workspace: SlackWorkspace) -> str:
    text = as_text(message.get("text")).strip()
    # A person's blocks repeat the text. An app's text may be only what its notification shows.
    is_typed = bool(text) and not message.get("bot_id") and message.get("subtype") != "bot_message"
    blocks = (
        _block_text(block)
        for block in as_list(message.get("blocks"))
        if not (is_typed and as_object(block).get("type") == "rich_text")
    )
    text = lines([text, *(block for block in blocks if block.strip() not in text)]).strip()
    attachments = map(as_object, as_list(message.get("attachments")))
    files = map(as_object, [*as_list(message.get("files")), message.get("file")])
    comment = as_text(as_object(message.get("comment")).get("comment"))
    written = paragraphs(
        [
            text,
            "" if comment in text else comment,
            *(_attached_text(each, workspace, follows_text=bool(text)) for each in attachments),
        ]
    )
    return paragraphs([_plain(written, workspace), *map(_file_text, files)])


def _block_text(block: object) -> str:
    if isinstance(block, list):
        return lines(map(_block_text, block))
    if not isinstance(block, dict):
        return as_text(block)
    kind = as_text(block.get("type"))
    if kind in _MENTIONS:
        return re.sub(r"\{(\w+)\}", lambda field: as_text(block.get(field[1])), _MENTIONS[kind])
    if kind in ("link", "message_mention"):
        return with_address(as_text(block.get("text")), as_text(block.get("url")))
    if kind == "text":  # unlike other text, this is not escaped
        return as_text(block.get("text")).replace("&", "&amp;").replace("<", "&lt;")
    if kind in _INLINE_BLOCKS:
        text = "".join(map(_block_text, as_list(block.get("elements")))).strip("\n")
        return "> " + text.replace("\n", "\n> ") if kind == "rich_text_quote" else text
    return "" if kind in _CONTROLS else lines(_block_text(block.get(key)) for key in _BLOCK_PARTS)


def _attached_text(
    attachment: dict[str, Any], workspace: SlackWorkspace, *, follows_text: bool
) -> str:
    is_forward = any(map(attachment.get, ("is_share", "is_msg_unfurl", "is_reply_unfurl")))
    is_link_preview = any(map(attachment.get, ("from_url", "original_url")))
    if is_link_preview and follows_text and not is_forward:
        return ""
    shared = (
        as_object(as_object(each).get("message"))
        for each in as_list(attachment.get("message_blocks"))
    )
    fields = (
        ": ".join(filter(None, (as_text(field.get("title")), as_text(field.get("value")))))
        for field in map(as_object, as_list(attachment.get("fields")))
    )
    own = lines(as_text(attachment.get(key)) for key in ("pretext", "title", "text"))
    blocks = _block_text(
        attachment.get("blocks") or [each.get("blocks") for each in shared if not own]
    )
    further = lines([*fields, "" if blocks in own else blocks])
    text = lines([own, further]).strip() or as_text(attachment.get("fallback"))
    author = as_text(attachment.get("author_name") or attachment.get("author_subname"))
    author = author or workspace.names.get(as_text(attachment.get("author_id")), "")
    if is_forward:
        return headed(Heading.FORWARD, text, author)
    return headed(Heading.QUOTE, text, author) if author else text


def _file_text(file: dict[str, Any]) -> str:
    """A snippet, an e-mail or the transcript of a clip, as far as the export has it."""
    transcript = as_object(as_object(file.get("transcription")).get("preview")).get("content")
    text = as_text(file.get("plain_text") or file.get("preview") or transcript)
    return headed(Heading.ATTACHMENT, text, as_text(file.get("title") or file.get("name")))


def _plain(text: str, workspace: SlackWorkspace) -> str:
    def shown(markup: re.Match[str]) -> str:
        target, label = markup[1], markup[2] or ""
        if target[0] in "@#":
            return target[0] + (workspace.names.get(target[1:]) or label or target[1:])
        if target[0] == "!":
            return label or "@" + target[1:].partition("^")[0]
        return with_address(label, target)

    text = _MARKUP.sub(shown, text)
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
