"""The records of Google's activity log, from its JSON or its HTML page."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.files.json_stream import MAX_RECORD_CHARACTERS
from amem_desktop.sources.files.problems import BadFileError
from amem_desktop.sources.formats.assistants.html_text import html_text
from amem_desktop.sources.formats.common.fields import as_list, as_object, as_text
from amem_desktop.sources.formats.common.json_chats import objects_in
from amem_desktop.sources.formats.common.shapes import Fields
from amem_desktop.sources.formats.common.times import iso_time
from amem_desktop.sources.formats.common.written_times import plain_time
from amem_desktop.sources.records import Skipped

CELL_CLASS = "outer-cell"

_CELL = re.compile(rf"""<div class=["']?{CELL_CLASS}[^<>]*>""")
_INNER_CELL = re.compile(r"""<div class=["']?content-cell[^<>]*>""")
_LINE_BREAK = re.compile(r"<br ?/?>")
_ANSWER_START = re.compile(r"<(?:p|h\d|ul|ol|pre|table)[ >]")
_SECONDS = re.compile(r"\d[:.]\d\d[:.]\d\d|\d초")
_CHAT_LINK = re.compile(r"gemini\.google\.com/(?:u/\d+/)?(?:app|gem/[\w-]+)/(?:c_)?(\w+)")
_LONGEST_CELL_TAG = 500
_RECORD = Fields(
    "header title",
    silent="products activityControls details subtitles attachedFiles imageFile locationInfos",
    inner={"safeHtmlItem": Fields("html")},
)


@dataclass(frozen=True, slots=True)
class Activity:
    where: str
    product: str
    title: str
    answer: str  # HTML
    time: str | None  # to the second, which is all that the page shows
    chat: str | None


def activities(document: Document) -> Iterator[Activity | Skipped]:
    if document.starts_like_json:
        for item in objects_in(document, _RECORD):
            yield item if isinstance(item, Skipped) else _from_record(*item)
    else:
        for number, cell in enumerate(_cells(document.text()), 1):
            yield _from_cell(cell, f"{document.name}, item {number}")


def _from_record(fields: dict[str, Any], where: str) -> Activity:
    answers = (as_text(as_object(each).get("html")) for each in as_list(fields.get("safeHtmlItem")))
    links = [fields.get("titleUrl"), fields.get("details")]
    return Activity(
        where,
        product=f"{fields.get('header') or ''} {fields.get('products') or ''}",
        title=as_text(fields.get("title")),
        answer="<p>".join(answers),
        time=_in_utc(iso_time(fields.get("time"))),
        chat=_chat_in(str(links)),
    )


def _cells(chunks: Iterable[str]) -> Iterator[str]:
    pending, has_begun = "", False
    for chunk in chunks:
        searched = max(len(pending) - _LONGEST_CELL_TAG, 0)
        pending += chunk
        start = 0
        for tag in _CELL.finditer(pending, searched):
            if has_begun:
                yield pending[start : tag.start()]
            start, has_begun = tag.end(), True
        pending = pending[start:]
        if len(pending) > MAX_RECORD_CHARACTERS:
            raise BadFileError("one of its records is too large")
    if has_begun:
        yield pending


def _from_cell(cell: str, where: str) -> Activity:
    header, body, *others = *_INNER_CELL.split(cell), ""
    lines = _LINE_BREAK.split(body)
    # The time lies between the prompt and the answer, and either may hold other times.
    end, time = len(lines), None
    for number, line in enumerate(lines[1:], 1):
        if _ANSWER_START.search(line):
            break
        if _SECONDS.search(line):
            stamp = plain_time(html_text(line))
            if stamp or (time is None and len(line) < 60):
                end, time = number, stamp
    return Activity(
        where,
        product=html_text(header),
        title="\n".join(_unwrapped(line) for line in lines[:end]),
        answer="<br>".join(lines[end + 1 :]),
        time=_in_utc(time),
        chat=_chat_in("".join(others)),
    )


def _unwrapped(prompt: str) -> str:
    """A prompt's own line breaks are not marked up."""
    return "\n".join(map(html_text, prompt.split("\n")))


def _chat_in(links: str) -> str | None:
    return match[1] if (match := _CHAT_LINK.search(links)) else None


def _in_utc(time: str | None) -> str | None:
    if time is None or time < "1970" or time > "9000":
        return None
    moment = datetime.fromisoformat(time).replace(microsecond=0)
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}" if moment.tzinfo else moment.isoformat()
