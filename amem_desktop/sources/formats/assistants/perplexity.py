"""Perplexity's threads, in the two shapes that browser exporters write."""

from collections.abc import Iterator
from typing import Any

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.formats.common.fields import as_id, as_list, as_object, as_text
from amem_desktop.sources.formats.common.json_chats import (
    conversation_or_skip,
    read_each,
    turn_by,
)
from amem_desktop.sources.formats.common.roles import ASSISTANT, USER
from amem_desktop.sources.formats.common.shapes import Fields
from amem_desktop.sources.formats.log_format import LogFormat, LogItem
from amem_desktop.sources.records import LoggedTurn

NAME = "perplexity"

_BLOCK = Fields(
    silent="""web_result_block plan_block sources_mode_block reasoning_plan_block media_block
    inline_entity_block pro_search_steps_block answer_tabs_block""",
    inner={"markdown_block": Fields("answer", silent="chunks inline_token_annotations")},
)
_ENTRY = Fields(
    "query query_str answer thread_title",
    silent="""sources related_queries related_query_items attachments author_username
    featured_images collection_info social_info classifier_results""",
    inner={"blocks": _BLOCK},
)
_THREAD = Fields(
    "title",
    silent="metadata thread_metadata",
    inner={"conversations": _ENTRY, "entries": _ENTRY},
)


def _recognises(document: Document) -> bool:
    return document.lists_record_with(
        "conversations", "query", "answer"
    ) or document.lists_record_with("entries", "query_str")


def _read_thread(fields: dict[str, Any], where: str) -> Iterator[LogItem]:
    entries = [*map(as_object, as_list(fields.get("entries") or fields.get("conversations")))]
    first = entries[0] if entries else {}
    about = first | fields | as_object(fields.get("metadata") or fields.get("thread_metadata"))
    title = as_text(about.get("thread_title")) or as_text(about.get("title"))
    turns = (turn for entry in entries for turn in _turns(entry))
    # The exporters name a thread differently, but both keep its first entry's id.
    yield conversation_or_skip(
        NAME, first.get("uuid") or about.get("thread_id"), title, turns, where
    )


def _turns(entry: dict[str, Any]) -> Iterator[LoggedTurn]:
    key = as_id(entry.get("uuid"))
    names = "timestamp", "entry_created_datetime", "updated_datetime"
    time = next(filter(None, map(entry.get, names)), None)
    blocks = (as_object(as_object(e).get("markdown_block")) for e in as_list(entry.get("blocks")))
    answers = [as_text(entry.get("answer")), *map(_answer_in, blocks)]
    # A thread has its answer both whole and in pieces.
    whole = [a for a in dict.fromkeys(answers) if not any(a != b and a in b for b in answers)]
    yield turn_by(USER, key, as_text(entry.get("query") or entry.get("query_str")), time)
    yield turn_by(ASSISTANT, key and f"{key}/answer", "\n\n".join(whole), time)


def _answer_in(block: dict[str, Any]) -> str:
    return as_text(block.get("answer")) or "".join(map(as_text, as_list(block.get("chunks"))))


FORMAT = LogFormat(
    NAME, _recognises, lambda document, _: read_each(document, _THREAD, _read_thread)
)
