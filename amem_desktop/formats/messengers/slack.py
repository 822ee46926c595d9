"""Slack's workspace export: a folder for each channel, with a file for each day."""

import re
from collections.abc import Iterator
from typing import Any

from amem_desktop.domain.logs import LoggedConversation, LoggedTurn, Skipped
from amem_desktop.formats.context import Context
from amem_desktop.formats.fields import as_list, as_object, as_text
from amem_desktop.formats.json_chats import objects_in
from amem_desktop.formats.log_format import LogFormat, LogItem
from amem_desktop.formats.messengers.slack_workspace import Channel, Workspace, profile_name
from amem_desktop.formats.sources.document import Document
from amem_desktop.formats.sources.names import padded_numbers
from amem_desktop.formats.sources.problems import BadFileError, NotALogError
from amem_desktop.formats.times import iso_time

NAME = "slack"

_SIDE_FILES = re.compile(
    r"/((org_)?users|channels|groups|dms|mpims|integration_logs|canvases|lists|content_flags"
    r"|file_conversations|huddle_transcripts|canvas_in_the_conversation)\.json$"
)
_DAY_FILE = re.compile(r"(.*)/[^/]+/\d{4}-\d\d-\d\d\.json$")
_SPOKEN_SUBTYPES = (
    None, "bot_message", "thread_broadcast", "reply_broadcast", "me_message", "file_share",
    "file_comment",
)  # fmt: skip
_MARKUP = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")


def _recognises(document: Document) -> bool:
    is_empty_day = document.head.strip() == "[]" and _DAY_FILE.match(document.name)
    return bool(is_empty_day) or any(
        "ts" in record and record.get("type") == "message" and "role" not in record
        for record in document.preview
    )


def _read(document: Document, context: Context) -> Iterator[LogItem]:
    folder = document.path.parent
    workspace = context.workspaces.get(folder.parent)
    if workspace is None:
        raise BadFileError(
            "it is part of a Slack export, so import the whole zip or the folder with users.json"
        )
    if not _DAY_FILE.match(document.name):
        raise NotALogError("it is not one of a Slack channel's days")
    turns = []
    for item in objects_in(document):
        if isinstance(item, Skipped):
            yield item
        elif turn := _turn(item[0], workspace):
            turns.append(turn)
    unlisted = Channel(f"{workspace.team}/{folder.name}", folder.name, ())
    channel = workspace.channels.get(folder.name, unlisted)
    if turns:
        key = f"{NAME}:{channel.id}"
        yield LoggedConversation(NAME, key, workspace.title_of(channel), tuple(turns))


def _turn(message: dict[str, Any], workspace: Workspace) -> LoggedTurn | None:
    stamp, thread = as_text(message.get("ts")), as_text(message.get("thread_ts"))
    if message.get("subtype") not in _SPOKEN_SUBTYPES or message.get("hidden"):
        return None
    text = _plain(as_text(message.get("text")).strip() or _attached_text(message), workspace)
    if not text:
        return None
    user = as_text(message.get("user"))
    speaker = (
        workspace.names.get(user)
        or profile_name(message.get("user_profile"))
        or as_text(message.get("username"))
        or profile_name(message.get("bot_profile"))
    )
    # A reply's id starts with its thread's, so that sorting puts it under the opening message.
    identity = f"{thread}/{stamp}" if stamp and thread not in ("", stamp) else stamp
    return LoggedTurn(identity or None, speaker or user or "Unknown", text, iso_time(stamp))


def _attached_text(message: dict[str, Any]) -> str:
    lines = []
    for attachment in map(as_object, as_list(message.get("attachments"))):
        texts = [as_text(attachment.get(key)) for key in ("pretext", "title", "text")]
        lines += texts if any(texts) else [as_text(attachment.get("fallback"))]
    return "\n".join(filter(None, lines)).strip()


def _plain(text: str, workspace: Workspace) -> str:
    def shown(markup: re.Match[str]) -> str:
        target, label = markup[1], markup[2] or ""
        if target[0] in "@#":
            return target[0] + (workspace.names.get(target[1:]) or label or target[1:])
        if target[0] == "!":
            return label or "@" + target[1:].partition("^")[0]
        return label or target if target.endswith(label) else f"{label} ({target})"

    text = _MARKUP.sub(shown, text)
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _thread_order(turn: LoggedTurn) -> list[str]:
    return padded_numbers(turn.id) if turn.id else ["~"]


FORMAT = LogFormat(NAME, _recognises, _read, _SIDE_FILES, _DAY_FILE, turn_order=_thread_order)
