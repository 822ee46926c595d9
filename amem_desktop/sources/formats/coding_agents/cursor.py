"""Cursor's chats: its agent's transcripts, as JSON Lines or text, and its Markdown export."""

import re
from collections.abc import Iterable, Iterator

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.files.problems import NotALogError
from amem_desktop.sources.formats.assistants.content import CONTENT, block_texts
from amem_desktop.sources.formats.common.fields import as_object
from amem_desktop.sources.formats.common.json_chats import (
    conversation_or_skip,
    objects_in,
    turn_by,
)
from amem_desktop.sources.formats.common.roles import ASSISTANT, USER
from amem_desktop.sources.formats.common.shapes import Fields, Kinds
from amem_desktop.sources.formats.common.written_times import plain_time
from amem_desktop.sources.formats.context import Context
from amem_desktop.sources.formats.log_format import LogFormat, LogItem
from amem_desktop.sources.records import LoggedTurn, Skipped

NAME = "cursor"

_SIDE_FILES = re.compile(r"/(?:subagents|agent-tools|terminals|mcps)/")
_QUERY = re.compile(r"<user_query>(.*)</user_query>", re.DOTALL)
_STAMP = re.compile(r"<timestamp>([^<>()]{8,50})\((UTC[-+\d:]*)\)</timestamp>")
_ROLE_LINE = re.compile(r"^(user|assistant):[ \t]*$", re.MULTILINE)
_WORK = re.compile(r"^\[(?:Thinking|Tool call|Tool result)\].*(?:\n(?:[ \t].*)?$)*", re.MULTILINE)
_EXPORTED = re.compile(r"^[_*]Exported on .{0,80} from Cursor\b.*$", re.MULTILINE)
_SPEAKER = re.compile(r"^---[ \t]*\n\s{0,9}\*\*(User|Cursor)\*\*[ \t]*$", re.MULTILINE)
_ROW = Kinds(
    "row",
    {"user assistant": Fields(inner={"message": Fields(inner={"content": CONTENT})})},
    "system tool turn_ended",
    lambda row: row.get("role") or row.get("type"),
)


def _is_json_transcript(document: Document) -> bool:
    return any(
        row.get("role") in (USER, ASSISTANT)
        and "content" in as_object(row.get("message"))
        and not row.keys() & {"content", "uuid"}
        for row in document.preview
    )


def _read_json(document: Document, _: Context) -> Iterator[LogItem]:
    turns = []
    for item in objects_in(document, _ROW):
        if isinstance(item, Skipped):
            yield item
        elif (role := item[0].get("role")) in (USER, ASSISTANT):
            texts = block_texts(as_object(item[0].get("message")).get("content"))
            turns.append(_turn(role, "\n\n".join(texts)))
    yield _transcript(document, turns)


def _is_text_transcript(document: Document) -> bool:
    return bool(_ROLE_LINE.match(document.head)) and "<user_query>" in document.head


def _read_text(document: Document, _: Context) -> Iterator[LogItem]:
    parts = _ROLE_LINE.split("\n".join(document.lines()))[1:]
    passages = zip(parts[::2], parts[1::2], strict=True)
    yield _transcript(document, (_turn(role, _WORK.sub("", text)) for role, text in passages))


def _transcript(document: Document, turns: Iterable[LoggedTurn]) -> LogItem:
    if document.path.parent.name == "subagents":
        raise NotALogError("it holds only a subagent's work")
    return conversation_or_skip(NAME, None, "", turns, document.name)


def _turn(role: str, text: str) -> LoggedTurn:
    """What was typed lies in a tag, after the context that the editor adds."""
    if role == ASSISTANT:
        return turn_by(role, None, re.sub(r"\n{3,}", "\n\n", text.replace("[REDACTED]", "")))
    query, stamp = _QUERY.search(text), _STAMP.search(text)
    return turn_by(
        role, None, query[1] if query else text, stamp and plain_time(" ".join(stamp.groups()))
    )


def _is_export(document: Document) -> bool:
    speakers = set(_SPEAKER.findall(document.head))
    return len(speakers) > 1 or bool(speakers and _EXPORTED.search(document.head, 0, 1000))


def _read_export(document: Document, _: Context) -> Iterator[LogItem]:
    top, *parts = _SPEAKER.split("\n".join(document.lines()))
    title, *others = filter(str.strip, [*_EXPORTED.sub("", top).split("\n"), "#"])
    if others[:-1]:
        yield Skipped(f"the start of {document.name}", "no speaker is named yet")
    roles = (USER if name == "User" else ASSISTANT for name in parts[::2])
    turns = (
        turn_by(role, None, text.strip().removesuffix("\n---"))
        for role, text in zip(roles, parts[1::2], strict=True)
    )
    yield conversation_or_skip(NAME, None, title.lstrip("\ufeff# "), turns, document.name)


JSON_TRANSCRIPT = LogFormat(NAME, _is_json_transcript, _read_json, _SIDE_FILES)
TEXT_TRANSCRIPT = LogFormat(NAME, _is_text_transcript, _read_text)
EXPORT = LogFormat(NAME, _is_export, _read_export)
