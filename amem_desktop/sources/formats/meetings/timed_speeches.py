"""Meetings with a name and a time above each speech: Otter, Teams, and Zoom's captions and chat."""

import re
from collections.abc import Iterator

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.formats.common.json_chats import (
    conversation_or_skip,
)
from amem_desktop.sources.formats.common.times import iso_time
from amem_desktop.sources.formats.context import Context
from amem_desktop.sources.formats.log_format import LogFormat, LogItem
from amem_desktop.sources.formats.speaker_labels import is_written_as_name
from amem_desktop.sources.records import LoggedTurn, Skipped
from amem_desktop.text.strings import clean_text, counted

NAME = "meeting"

_CLOCK = r"(?P<clock>\d\d?:\d\d(?::\d\d)?)"
_NAME = r"(?P<name>[^\W\d_][^\t:\[\]]{0,59}?)"
_OTTER = re.compile(rf"\ufeff?(?:{_NAME}(?:\s{{2,8}}|\t))?{_CLOCK}\s*(?P<text>)")
_ZOOM_CAPTION = re.compile(rf"\ufeff?\[{_NAME}\] {_CLOCK}\s*(?P<text>)")
_ZOOM_CHAT = re.compile(
    rf"\ufeff?(?:(?P<day>\d{{4}}-\d\d-\d\d) )?{_CLOCK}\s{{1,3}}(?:From\s{{1,2}}|(?<=\t)){_NAME}"
    r"(?:\s{1,2}[tT]o\s[^:\t]{1,80})?\s?:(?:\s(?P<text>.*))?"
)
_FOOTER = "Transcribed by https://otter.ai"
_MOST_LINES_ABOVE = 15


def _style(document: Document) -> re.Pattern[str] | None:
    """An agenda or a list of tracks has such lines too, but there nobody speaks twice."""
    lines = [*map(clean_text, document.head_lines[:300])]
    for style in (_ZOOM_CHAT, _ZOOM_CAPTION, _OTTER):
        headers = {n: found for n, line in enumerate(lines) if (found := style.fullmatch(line))}
        names = [name for each in headers.values() if (name := each["name"])]
        if not names or min(headers) > _MOST_LINES_ABOVE:
            continue
        if style is not _OTTER:
            return style if min(headers) < 3 else None
        clocks = [each["clock"].zfill(8).replace(":", "0") for each in headers.values()]
        are_names = all(is_written_as_name(name) or names.count(name) > 1 for name in names)
        is_dialogue = len(set(names)) < len(names) or _FOOTER in lines or int(clocks[0]) < 60
        has_speeches = 2 * sum(n + 1 in headers for n in headers) < len(headers) < len(lines)
        if are_names and is_dialogue and has_speeches and clocks == sorted(clocks):
            return style
    return None


def _read(document: Document, _: Context) -> Iterator[LogItem]:
    style, above = _style(document) or _OTTER, 0
    speeches: list[tuple[str, str | None, list[str]]] = []
    for line in map(clean_text, document.lines()):
        if header := style.fullmatch(line):
            day = header.groupdict().get("day")
            name = header["name"] or (speeches[-1][0] if speeches else "Unknown")
            time = iso_time(f"{day}T{header['clock']}") if day else None
            speeches.append((name.strip(), time, [header["text"] or ""]))
        elif speeches and line.strip() != _FOOTER:
            speeches[-1][2].append(line.removeprefix("\t").rstrip())
        elif not speeches:
            above += bool(line.strip())
    if above:
        yield Skipped(
            f"{document.name}, {counted(above, 'line')} at the start", "no speaker is named yet"
        )
    turns = (
        LoggedTurn(None, name, "\n".join(lines).strip(), time) for name, time, lines in speeches
    )
    yield conversation_or_skip(NAME, None, document.path.stem, turns, document.name)


FORMAT = LogFormat(NAME, lambda document: bool(_style(document)), _read, is_generic=True)
