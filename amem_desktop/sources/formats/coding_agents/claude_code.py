"""Claude Code's logs: a tree of rows, in which a rewind leaves a branch behind."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.files.problems import NotALogError
from amem_desktop.sources.formats.coding_agents.claude_code_queue import PromptQueue
from amem_desktop.sources.formats.coding_agents.claude_code_rows import (
    ROW,
    blocks_of,
    interjected_turn,
    is_hidden,
    message_turn,
)
from amem_desktop.sources.formats.common.fields import as_id, as_object, as_text
from amem_desktop.sources.formats.common.json_chats import conversation_or_skip, objects_in
from amem_desktop.sources.formats.common.roles import ASSISTANT, USER
from amem_desktop.sources.formats.context import Context
from amem_desktop.sources.formats.log_format import LogFormat, LogItem
from amem_desktop.sources.records import LoggedTurn, Skipped

NAME = "claude_code"

_SIDE_FILES = re.compile(r"/(agent-[\w-]+\.(jsonl|meta\.json)|sessions-index\.json)$")
_EXPORT_FOLDER = re.compile(r"(.*)/[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\.jsonl$")
_BOOKKEEPING = ("file-history-snapshot", "queue-operation")


@dataclass(slots=True)
class _Row:
    parent: str | None
    follows: str | None  # the nearest message above it, or else the root above it
    is_message: bool
    is_prompt: bool  # or a compaction, which also goes on from the message that the user chose
    reply_id: str | None  # shared by the rows of one reply
    turn: LoggedTurn | None
    interjections: list[LoggedTurn] = field(default_factory=list)


def _recognises(document: Document) -> bool:
    return document.has_record_with("sessionId", "parentUuid") or any(
        record.get("type") in _BOOKKEEPING for record in document.preview
    )


def _read(document: Document, _: Context) -> Iterator[LogItem]:
    rows: dict[str, _Row] = {}
    queue = PromptQueue()
    title, last = "", None
    for item in objects_in(document, ROW):
        if isinstance(item, Skipped):
            yield item
            continue
        fields, where = item
        title = as_text(fields.get("customTitle")) or title or as_text(fields.get("aiTitle"))
        uuid = as_id(fields.get("uuid"))
        if fields.get("isSidechain") or uuid in rows:
            continue
        if fields.get("type") == "queue-operation":
            queue.take_operation(fields, where, last)
        elif uuid:
            row = rows[uuid] = _row(uuid, fields, rows, last)
            last = uuid
            for turn in filter(None, [row.turn, *row.interjections]):
                queue.take_prompt(turn.text, is_interjected=turn is not row.turn)
        elif fields.get("type") in (USER, ASSISTANT) and message_turn("", fields):
            document.unread.add(where, "it is a message without a “uuid”")
    if not rows:
        raise NotALogError("it holds only a subagent's work or bookkeeping")

    for prompt in queue.absorbed:
        if prompt.turn and not prompt.has_own_row:
            rows[prompt.absorbed_after or next(iter(rows))].interjections.append(prompt.turn)
    for prompt in queue.waiting:
        if prompt.turn and not prompt.has_own_row:
            document.unread.add(prompt.where, "it is a queued prompt that was not sent yet")
    turns = _joined(_without_rewinds(rows))
    # A fork gets a new `sessionId` but copies the rows, so the first of them is the identity.
    yield conversation_or_skip(NAME, turns[0].id if turns else None, title, turns, document.name)


def _row(uuid: str, fields: dict[str, Any], rows: dict[str, _Row], last: str | None) -> _Row:
    is_compaction = fields.get("subtype") == "compact_boundary"
    parent = as_id(fields.get("logicalParentUuid" if is_compaction else "parentUuid"))
    if (parent or is_compaction) and parent not in rows:
        parent = last  # a parent that was never written is taken to be the row before
    follows = parent
    if parent and not rows[parent].is_message:
        follows = rows[parent].follows or parent
    is_message = fields.get("type") in (USER, ASSISTANT) and not is_hidden(fields)
    is_result = any(block.get("type") == "tool_result" for block in blocks_of(fields))
    is_prompt = is_message and fields["type"] == USER and not is_result
    return _Row(
        parent,
        follows,
        is_message or is_compaction,
        is_prompt or is_compaction,
        as_id(as_object(fields.get("message")).get("id")),
        message_turn(uuid, fields),
        list(filter(None, [interjected_turn(uuid, fields)])),
    )


def _without_rewinds(rows: dict[str, _Row]) -> Iterator[_Row]:
    """Drop rewound branches. Among the prompts after one message, or the replies to one prompt,
    only the latest is kept.

    Progress reports, parallel tools and resumed chats also branch, but those branches are all kept.
    """
    newest = {uuid: number for number, uuid in enumerate(rows)}  # of the rows below each
    rivals: dict[tuple[str, bool], list[str]] = defaultdict(list)
    for uuid, row in reversed(rows.items()):
        if row.parent:
            newest[row.parent] = max(newest[row.parent], newest[uuid])
        if row.follows and (row.is_prompt or (row.reply_id and rows[row.follows].is_prompt)):
            rivals[row.follows, row.is_prompt].append(uuid)
    rewound: set[str | None] = set()
    for uuids in rivals.values():
        kept = max(uuids, key=newest.__getitem__)
        reply_id = None if rows[kept].is_prompt else rows[kept].reply_id
        rewound.update(
            each
            for each in uuids
            if each != kept and not (reply_id and rows[each].reply_id == reply_id)
        )
    for uuid, row in rows.items():
        if uuid in rewound or row.parent in rewound:
            rewound.add(uuid)
        else:
            yield row


def _joined(rows: Iterator[_Row]) -> list[LoggedTurn]:
    turns: list[LoggedTurn] = []
    reply_id, start = None, 0
    for row in rows:
        if row.turn and (row.reply_id is None or row.reply_id != reply_id):
            reply_id, start = row.reply_id, len(turns)
            turns.append(row.turn)
        elif row.turn and row.turn.text != turns[start].text:
            turns[start] = replace(turns[start], text=f"{turns[start].text}\n\n{row.turn.text}")
        turns += row.interjections
    return turns


FORMAT = LogFormat(NAME, _recognises, _read, _SIDE_FILES, _EXPORT_FOLDER)
