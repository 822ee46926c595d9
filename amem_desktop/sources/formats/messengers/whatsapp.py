"""WhatsApp's chat export, from Android and iOS."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.formats.common.date_order import settle_date_order
from amem_desktop.sources.formats.common.derived_ids import NamedTurn, identified_chats
from amem_desktop.sources.formats.common.tally import UNREADABLE_TIME, Tally
from amem_desktop.sources.formats.common.written_times import WrittenTime
from amem_desktop.sources.formats.context import Context
from amem_desktop.sources.formats.log_format import LogFormat, LogItem
from amem_desktop.sources.formats.messengers.whatsapp_stamps import stamp_time
from amem_desktop.sources.formats.messengers.whatsapp_text import (
    attached_names,
    is_notice,
    sender_and_text,
    sender_of,
)
from amem_desktop.sources.records import DateOrder, DateQuestion, LoggedFile, LoggedTurn, Skipped
from amem_desktop.text.strings import HANGUL, clean_text

NAME = "whatsapp"

_EXPORT_FOLDER = re.compile(
    r"(.*(?=/_chat\.txt$)|.*(?:\.zip|WhatsApp[^/]*)(?=/[^/]*WhatsApp[^/]*$))"
)
_STAMP = re.compile(
    r"[\ufeff\u200e\u200f ]*"
    r"(?:\[(?P<bracketed>[^\[\]]{9,46})\]\s|(?P<dashed>\d.{8,45}?)\s[-–]\s)"
)
_UNREADABLE_CLOCK = "its time of day could not be read, so it was imported with its date alone"
_UNKNOWN_NOTICE = "it names no sender, so it was taken for one of the app's notices"
_CLOCK_FIRST = re.compile(r"\d\d?:")
_FILE_NAME = re.compile(
    r"WhatsApp[ -]Chat (?:with|mit|-) (.+)|(.+?)(?:님과의|과의|와의) WhatsApp 대화.*", re.IGNORECASE
)


class _Style(NamedTuple):
    is_bracketed: bool
    is_clock_first: bool


@dataclass(frozen=True, slots=True)
class _Header:
    time: WrittenTime
    style: _Style  # lines pasted from another chat often have another
    rest: str


def _header(line: str) -> _Header | None:
    match = _STAMP.match(line)
    if not match:
        return None
    rest = line[match.end() :]
    # A line that someone typed can start with a date and a time too, but has no sender.
    time = stamp_time(match["bracketed"] or match["dashed"], allows_any_words=": " in rest)
    if not time:
        return None
    style = _Style(bool(match["bracketed"]), bool(_CLOCK_FIRST.match(time.text)))
    return _Header(time, style, rest)


def _opening(document: Document) -> list[str]:
    return [clean_text(line) for line in document.head_lines[:200]]


def _recognises(document: Document) -> bool:
    found = list(map(_header, _opening(document)))
    headers = list(filter(None, found))
    # A transcript may open with a dated title, or quote a line or two from a chat.
    if any(":" in header.rest or "：" in header.rest for header in headers):
        return bool(found[0]) or 3 * len(headers) > len(found)
    return bool(headers) and len(headers) == len(found)


def _read(document: Document, context: Context) -> Iterator[LogItem]:
    times = (("", header.time) for _, header, _ in _lines(document) if header)
    is_korean = bool(HANGUL.search(document.head))
    order = settle_date_order(document.name, times, context.options.date_order, is_korean=is_korean)
    if isinstance(order, DateQuestion):
        yield order
    else:
        yield from identified_chats(NAME, _title(document.path), _turns(document, order))


def _lines(document: Document) -> Iterator[tuple[str, _Header | None, bool]]:
    """Each line, its header, and whether it follows a bare LF in a file that also has CRLF."""
    style = None
    has_crlf = follows_lf = False
    for written in document.lines(keep_crlf=True):
        line = clean_text(written.removesuffix("\r"))
        header = _header(line)
        style = style or (header and header.style)
        yield line, header if header and header.style == style else None, has_crlf and follows_lf
        follows_lf = not written.endswith("\r")
        has_crlf |= not follows_lf


def _entries(document: Document, order: DateOrder) -> Iterator[tuple[int, str | None, list[str]]]:
    """Each entry's line number, time and lines. Number 0 is whatever precedes the first."""
    start, time, lines = 0, None, list[str]()
    for number, (line, header, is_inner) in enumerate(_lines(document), 1):
        new_time = header.time.iso(order) if header else None
        is_quoted = is_inner and new_time and time and new_time < time[: len(new_time)]
        if header and not is_quoted:
            yield start, time, lines
            start, time, lines = number, new_time, [header.rest]
        else:
            lines.append(line)
    yield start, time, lines


def _turns(document: Document, order: DateOrder) -> Iterator[NamedTurn | Skipped]:
    problems = Tally()
    senders: set[str] = set()
    is_ios = next(filter(None, map(_header, _opening(document)))).style.is_bracketed
    for number, time, lines in _entries(document, order):
        entry = "\n".join(lines)
        if not number:
            if entry.strip():
                yield Skipped(f"the start of {document.name}", "no message has begun yet")
        elif said := sender_and_text(entry, senders, is_ios=is_ios):
            senders.add(said[0])
            if "T" not in (time or ""):
                problems.add(
                    f"{document.name}, line {number}",
                    _UNREADABLE_CLOCK if time else UNREADABLE_TIME,
                )
            yield "", LoggedTurn(None, *said, time, files=_files(entry))
        elif files := _files(entry):
            yield "", LoggedTurn(None, sender_of(entry, senders), "", time, files=files)
        elif not is_notice(entry):
            problems.add(f"{document.name}, line {number}", _UNKNOWN_NOTICE)
    yield from problems.report()


def _files(entry: str) -> tuple[LoggedFile, ...]:
    return tuple(map(LoggedFile, attached_names(entry)))


def _title(path: PurePosixPath) -> str:
    name = path.parent.name.removesuffix(".zip") if path.stem == "_chat" else path.stem
    match = _FILE_NAME.fullmatch(name)
    return match[1] or match[2] if match else name or "WhatsApp chat"


FORMAT = LogFormat(NAME, _recognises, _read, export_folder=_EXPORT_FOLDER)
