"""Claude Code's logs, in which most rows are tools and bookkeeping."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from amem_desktop.domain.logs import LoggedTurn, Skipped
from amem_desktop.formats.assistants.content import block_texts
from amem_desktop.formats.assistants.trees import last_seen_branch
from amem_desktop.formats.context import Context
from amem_desktop.formats.fields import as_id, as_list, as_object, as_text
from amem_desktop.formats.json_chats import conversation_or_skip, objects_in
from amem_desktop.formats.log_format import LogFormat, LogItem
from amem_desktop.formats.roles import ASSISTANT, USER, speaker_for
from amem_desktop.formats.sources.document import Document
from amem_desktop.formats.sources.problems import NotALogError
from amem_desktop.formats.times import iso_time

NAME = "claude_code"

_SIDE_FILES = re.compile(r"/(agent-[\w-]+\.(jsonl|meta\.json)|sessions-index\.json)$")
_EXPORT_FOLDER = re.compile(r"(.*)/[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\.jsonl$")
_BOOKKEEPING = ("file-history-snapshot", "queue-operation")
_HIDING_FLAGS = ("isMeta", "isCompactSummary", "isVisibleInTranscriptOnly", "isApiErrorMessage")
_INJECTED = re.compile(
    r"<(system-reminder|(?:local-)?command-\w+|bash-\w+|ide_\w+|task-notification"
    r"|user-prompt-submit-hook|user-memory-input|teammate-message)(?: [^<>]{0,300})?>"
    r"(?:.*?</\1>|(?P<unclosed>.*))"
    r"|\[Request interrupted by user[^\]\n]{0,40}\]",
    re.DOTALL,
)


@dataclass(frozen=True, slots=True)
class _Row:
    parent: str | None
    reply_id: str | None  # shared by the rows of one reply
    turn: LoggedTurn | None


def _recognises(document: Document) -> bool:
    return document.has_record_with("sessionId", "parentUuid") or any(
        record.get("type") in _BOOKKEEPING for record in document.preview
    )


def _read(document: Document, _: Context) -> Iterator[LogItem]:
    rows: dict[str, _Row] = {}
    title, last = "", None
    for item in objects_in(document):
        if isinstance(item, Skipped):
            yield item
            continue
        fields = item[0]
        title = as_text(fields.get("customTitle")) or title or as_text(fields.get("aiTitle"))
        uuid = as_id(fields.get("uuid"))
        if uuid and uuid not in rows and not fields.get("isSidechain"):
            parent = as_id(fields.get("parentUuid"))
            if fields.get("subtype") == "compact_boundary":
                logical = as_id(fields.get("logicalParentUuid"))
                parent = logical if logical in rows else last
            reply_id = as_id(as_object(fields.get("message")).get("id"))
            rows[uuid], last = _Row(parent, reply_id, visible_turn(uuid, fields)), uuid
    if not rows:
        raise NotALogError("it holds only a subagent's work or bookkeeping")

    # A parent that was never written is taken to be the row before.
    parents = {
        uuid: row.parent if row.parent is None or row.parent in rows else before
        for (uuid, row), before in zip(rows.items(), [None, *rows], strict=False)
    }
    turns = _joined(rows[uuid] for uuid in last_seen_branch(parents, last))
    # A fork gets a new `sessionId` but copies the rows, so the first of them is the identity.
    yield conversation_or_skip(NAME, turns[0].id if turns else None, title, turns, document.name)


def _joined(branch: Iterable[_Row]) -> list[LoggedTurn]:
    turns: list[LoggedTurn] = []
    reply_id = None
    for row in branch:
        if row.turn is None:
            continue
        if row.reply_id is None or row.reply_id != reply_id:
            turns.append(row.turn)
        elif row.turn.text != turns[-1].text:
            turns[-1] = replace(turns[-1], text=f"{turns[-1].text}\n\n{row.turn.text}")
        reply_id = row.reply_id
    return turns


def visible_turn(uuid: str, fields: dict[str, Any]) -> LoggedTurn | None:
    role, message = as_text(fields.get("type")), as_object(fields.get("message"))
    content = message.get("content")
    if (
        role not in (USER, ASSISTANT)
        or any(map(fields.get, _HIDING_FLAGS))
        or as_object(fields.get("origin")).get("kind") not in (None, "human")
        or message.get("model") == "<synthetic>"
    ):
        return None
    texts = block_texts(as_list(content) or as_text(content))
    if role == USER:
        # A tag that is never closed was typed by the user.
        texts = [_INJECTED.sub(lambda tag: tag[0] if tag["unclosed"] else "", t) for t in texts]
    text = "\n\n".join(filter(None, map(str.strip, texts)))
    time = iso_time(fields.get("timestamp"))
    return LoggedTurn(uuid, speaker_for(role), text, time, role) if text else None


FORMAT = LogFormat(NAME, _recognises, _read, _SIDE_FILES, _EXPORT_FOLDER)
