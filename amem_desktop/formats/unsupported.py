"""Formats that have no reader yet. They are recognised so as not to be misread as another."""

import re
from collections.abc import Callable
from typing import Any, NoReturn

from amem_desktop.domain.text import clean_text
from amem_desktop.formats.fields import as_list, as_object
from amem_desktop.formats.log_format import LogFormat
from amem_desktop.formats.sources.document import Document
from amem_desktop.formats.sources.problems import BadFileError

_KAKAOTALK_HEADER = re.compile(r"(저장한 날짜|Date Saved) ?: |Date,User,Message\s*$")
_WHATSAPP_LINE = re.compile(
    r"[\u200e\u200f]?\[?\d{1,4}[-./] ?\d{1,2}[-./] ?\d{1,4}\.?[,،]?\s"
    r"\D{0,6}\d{1,2}[:.]\d\d(?:[:.]\d\d)?\D{0,7}?(?:\] | - )"
)
_TEXT_COLUMNS = frozenset({"text", "message", "content", "내용", "메시지"})
_SUBTITLE_CUE = re.compile(r"[\d:]{5,8}[.,]\d{3} --> \d")
_FRONT_MATTER = re.compile(r"---[ \t]*\n(?:.*\n){1,100}?---[ \t]*$", re.MULTILINE)


def _refused(description: str, recognises: Callable[[Document], bool]) -> LogFormat:
    def refuse(*_: object) -> NoReturn:
        raise BadFileError(f"it looks like {description}, which this version does not read")

    return LogFormat(description, recognises, refuse)


def _lists_with(document: Document, list_key: str, *keys: str) -> bool:
    return any(
        all(key in as_object(item) for key in keys)
        for record in document.preview
        for item in as_list(record.get(list_key))
    )


def _is_open_webui(document: Document) -> bool:
    def has_history(chat: dict[str, Any]) -> bool:
        return "messages" in as_object(chat.get("history"))

    return _lists_with(document, "messages", "childrenIds") or any(
        has_history(record) or has_history(as_object(record.get("chat")))
        for record in document.preview
    )


def _is_telegram(document: Document) -> bool:
    return (
        any("list" in as_object(record.get("chats")) for record in document.preview)
        or _lists_with(document, "messages", "type", "date", "text")
        or _lists_with(document, "messages", "type", "date_unixtime")
    )


def _is_gemini(document: Document) -> bool:
    is_activity_page = document.head.startswith("<") and "outer-cell" in document.head
    return is_activity_page or document.has_record_with("header", "title", "time")


def _is_codex(document: Document) -> bool:
    return (
        document.has_record_with("type", "payload")
        or document.has_record_with("record_type")
        or document.has_record_with("id", "timestamp", "instructions")
    )


def _is_kakaotalk(document: Document) -> bool:
    return any(_KAKAOTALK_HEADER.match(clean_text(line)) for line in document.head_lines[:3])


def _is_whatsapp(document: Document) -> bool:
    lines = document.head_lines[:60]
    dated = [line for line in lines if _WHATSAPP_LINE.match(line)]
    # A transcript may open with a dated title, or quote a line or two from a chat.
    return any(": " in line for line in dated) and (
        dated[0] == lines[0] or 3 * len(dated) > len(lines)
    )


def _is_csv(document: Document) -> bool:
    header = clean_text(document.head_lines[0][:1000]).casefold()
    columns = [column.strip(' "') for column in re.split("[,;\t]", header)]
    return len(columns) > 1 and ":" not in header and not _TEXT_COLUMNS.isdisjoint(columns)


SLACK = _refused("a Slack export", lambda document: document.has_record_with("ts", "type", "text"))
CLAUDE_AI = _refused(
    "a Claude.ai export", lambda document: document.has_record_with("chat_messages")
)
OPEN_WEBUI = _refused("an Open WebUI export", _is_open_webui)
LM_STUDIO = _refused(
    "an LM Studio chat", lambda document: _lists_with(document, "messages", "versions")
)
DISCORD = _refused(
    "a Discord export", lambda document: document.has_record_with("guild", "channel", "messages")
)
TELEGRAM = _refused("a Telegram export", _is_telegram)
GEMINI = _refused("a Gemini activity log", _is_gemini)
CODEX = _refused("a Codex CLI log", _is_codex)
CLAUDE_CODE = _refused(
    "a Claude Code log", lambda document: document.has_record_with("sessionId", "parentUuid")
)
SHAREGPT = _refused(
    "a ShareGPT file",
    lambda document: (
        _lists_with(document, "conversations", "from", "value")
        or _lists_with(document, "conversations", "role", "content")
    ),
)
KAKAOTALK = _refused("a KakaoTalk chat", _is_kakaotalk)
WHATSAPP = _refused("a WhatsApp chat", _is_whatsapp)
CSV = _refused("a CSV table", _is_csv)
SUBTITLES = _refused(
    "a subtitle file", lambda document: any(map(_SUBTITLE_CUE.match, document.head_lines[:10]))
)
MARKDOWN_NOTE = _refused(
    "a Markdown note", lambda document: bool(_FRONT_MATTER.match(document.head))
)
