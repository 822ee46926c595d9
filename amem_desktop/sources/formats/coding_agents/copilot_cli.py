"""GitHub Copilot CLI's log of events."""

import re
from collections.abc import Iterator

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.formats.common.fields import as_object, as_text
from amem_desktop.sources.formats.common.json_chats import (
    conversation_or_skip,
    objects_in,
    turn_by,
)
from amem_desktop.sources.formats.common.roles import ASSISTANT, USER
from amem_desktop.sources.formats.common.shapes import Fields, Kinds
from amem_desktop.sources.formats.context import Context
from amem_desktop.sources.formats.log_format import LogFormat, LogItem
from amem_desktop.sources.records import Skipped

NAME = "copilot_cli"

_EXPORT_FOLDER = re.compile(r"(.*)/events\.jsonl$")
_ROLES = {"user.message": USER, "assistant.message": ASSISTANT}
_DATA = Fields(
    "content",
    silent="""transformedContent attachments toolRequests reasoningText reasoningOpaque
    encryptedContent""",
)
_EVENT = Kinds(
    "event",
    {" ".join(_ROLES): Fields(inner={"data": _DATA})},
    "session assistant tool subagent hook skill system permission abort",
    lambda event: (
        kind if (kind := as_text(event.get("type"))) in _ROLES else kind.partition(".")[0]
    ),
)


def _recognises(document: Document) -> bool:
    return any(
        "data" in row and row.get("type") in ("session.start", *_ROLES) for row in document.preview
    )


def _read(document: Document, _: Context) -> Iterator[LogItem]:
    session, turns = None, []
    for item in objects_in(document, _EVENT):
        if isinstance(item, Skipped):
            yield item
            continue
        event, data = item[0], as_object(item[0].get("data"))
        session = session or data.get("sessionId")
        is_injected = data.get("parentToolCallId") or as_text(data.get("source")).startswith(
            "skill"
        )
        if (role := _ROLES.get(as_text(event.get("type")))) and not is_injected:
            text = as_text(data.get("content"))
            turns.append(turn_by(role, event.get("id"), text, event.get("timestamp")))
    yield conversation_or_skip(NAME, session, "", turns, document.name)


FORMAT = LogFormat(NAME, _recognises, _read, export_folder=_EXPORT_FOLDER)
