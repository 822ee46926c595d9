"""A session as `opencode export` writes it."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from amem_desktop.sources.formats.common.fields import as_list, as_object, as_text
from amem_desktop.sources.formats.common.json_chats import conversation_or_skip, read_each, turn_by
from amem_desktop.sources.formats.common.roles import ASSISTANT, USER
from amem_desktop.sources.formats.common.shapes import Fields, Kinds
from amem_desktop.sources.formats.log_format import LogFormat, LogItem
from amem_desktop.sources.records import LoggedTurn

NAME = "opencode"

_PART = Kinds(
    "part",
    {"text": Fields("text", silent="metadata")},
    """reasoning tool step-start step-finish file patch snapshot agent subtask retry compaction""",
)
_INFO = Kinds(
    "message",
    {"user assistant": Fields(silent="summary system path error tools structured format")},
    kind_of=lambda info: info.get("role"),
)
_SESSION = Fields(silent="info", inner={"messages": Fields(inner={"info": _INFO, "parts": _PART})})


def _read_session(fields: dict[str, Any], where: str) -> Iterator[LogItem]:
    about = as_object(fields.get("info"))
    undone_from = as_object(about.get("revert")).get("messageID")
    messages = takewhile(
        lambda each: not undone_from or as_object(each.get("info")).get("id") != undone_from,
        map(as_object, as_list(fields.get("messages"))),
    )
    title = as_text(about.get("title"))
    title = "" if title.startswith("New session - ") else title
    yield conversation_or_skip(NAME, about.get("id"), title, map(_turn, messages), where)


def _turn(message: dict[str, Any]) -> LoggedTurn | None:
    info = as_object(message.get("info"))
    if (role := info.get("role")) not in (USER, ASSISTANT) or info.get("summary") is True:
        return None
    texts = (
        as_text(part.get("text")).strip()
        for part in map(as_object, as_list(message.get("parts")))
        if part.get("type") == "text" and not (part.get("synthetic") or part.get("ignored"))
    )
    time = as_object(info.get("time")).get("created")
    return turn_by(role, info.get("id"), "\n\n".join(filter(None, texts)), time)


FORMAT = LogFormat(
    NAME,
    lambda document: document.lists_record_with("messages", "info", "parts"),
    lambda document, _: read_each(document, _SESSION, _read_session),
)
