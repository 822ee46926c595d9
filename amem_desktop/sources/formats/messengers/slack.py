"""Slack's workspace export: a folder for each channel, with a file for each day."""

import re
from collections.abc import Iterator
from typing import Any

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.files.names import padded_numbers
from amem_desktop.sources.files.problems import BadFileError, NotALogError
from amem_desktop.sources.formats.common.fields import as_text
from amem_desktop.sources.formats.common.json_chats import objects_in
from amem_desktop.sources.formats.common.shapes import Kinds
from amem_desktop.sources.formats.common.times import iso_time
from amem_desktop.sources.formats.context import Context
from amem_desktop.sources.formats.log_format import LogFormat, LogItem
from amem_desktop.sources.formats.messengers.slack_text import SPOKEN_MESSAGE, message_text
from amem_desktop.sources.formats.messengers.slack_workspace import (
    Channel,
    SlackWorkspace,
    profile_name,
)
from amem_desktop.sources.records import LoggedConversation, LoggedTurn, Skipped

NAME = "slack"

_SIDE_FILES = re.compile(
    r"/((org_)?users|channels|groups|dms|mpims|integration_logs|canvases|lists|content_flags"
    r"|file_conversations|huddle_transcripts|canvas_in_the_conversation)\.json$"
)
_DAY_FILE = re.compile(r"(.*)/[^/]+/\d{4}-\d\d-\d\d\.json$")
_SPOKEN_SUBTYPES = (
    "", "bot_message", "thread_broadcast", "reply_broadcast", "me_message", "file_share",
    "file_comment", "slackbot_response",
)  # fmt: skip
_NOTICES = """
    channel_join channel_leave channel_topic channel_purpose channel_name channel_archive
    channel_unarchive channel_convert_to_private channel_convert_to_public
    channel_posting_permissions channel_canvas_updated group_join group_leave group_topic
    group_purpose group_name group_archive group_unarchive bot_add bot_remove bot_enable bot_disable
    pinned_item unpinned_item reminder_add huddle_thread sh_room_created tombstone file_mention
    message_changed message_deleted message_replied joiner_notification tabbed_canvas_updated"""
_MESSAGE = Kinds(
    "message",
    {" ".join(_SPOKEN_SUBTYPES): SPOKEN_MESSAGE},
    _NOTICES,
    lambda message: message.get("subtype"),
)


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
    for item in objects_in(document, _MESSAGE):
        if isinstance(item, Skipped):
            yield item
        elif turn := _turn(item[0], workspace):
            turns.append(turn)
    unlisted = Channel(f"{workspace.team}/{folder.name}", folder.name, ())
    channel = workspace.channels.get(folder.name, unlisted)
    if turns:
        key = f"{NAME}:{channel.id}"
        yield LoggedConversation(
            NAME, key, workspace.title_of(channel), tuple(turns), account=workspace.team
        )


def _turn(message: dict[str, Any], workspace: SlackWorkspace) -> LoggedTurn | None:
    stamp, thread = as_text(message.get("ts")), as_text(message.get("thread_ts"))
    if (message.get("subtype") or "") not in _SPOKEN_SUBTYPES or message.get("hidden"):
        return None
    text = message_text(message, workspace)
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


def _thread_order(turn: LoggedTurn) -> list[str]:
    return padded_numbers(turn.id) if turn.id else ["~"]


FORMAT = LogFormat(NAME, _recognises, _read, _SIDE_FILES, _DAY_FILE, turn_order=_thread_order)
