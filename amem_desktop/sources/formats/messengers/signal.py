"""Signal's chats as signal-export writes them: a folder each, with `data.json` and `chat.md`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.formats.common.derived_ids import identified_chats
from amem_desktop.sources.formats.common.fields import as_text
from amem_desktop.sources.formats.common.json_chats import (
    files_among,
    objects_in,
)
from amem_desktop.sources.formats.common.shapes import Fields
from amem_desktop.sources.formats.common.times import iso_time
from amem_desktop.sources.formats.context import Context
from amem_desktop.sources.formats.log_format import LogFormat, LogItem
from amem_desktop.sources.records import LoggedTurn, Skipped

NAME = "signal"

_EXPORT_FOLDER = re.compile(r"(.*)/data\.json$")
_SIDE_FILES = re.compile(r"/(?:chat\.md|index\.html|style\.css)$")
_HEADER = re.compile(r"\ufeff?\[(\d{4}-\d\d-\d\d) (\d\d:\d\d(?::\d\d)?)\] ([^:\n]{1,80}):(?: |$)")
_EXTRAS = re.compile(
    r"^\(- .{1,500} -\)|^\(\( .{1,20} \)\)"
    r"|!?\[[^\[\]\n]*\]\(\.\.?/(?:media|exported_stickers)/.*?\) *",
    re.MULTILINE,
)
_QUOTE = re.compile(r"\n\n(?:>.*\n)+\n")  # of the message that this one answers
_ROW = Fields("sender body", silent="date quote sticker reactions attachments")


def _read_rows(document: Document, _: Context) -> Iterator[LogItem]:
    turns = []
    for item in objects_in(document, _ROW):
        if isinstance(item, Skipped):
            yield item
            continue
        sender, body, time = (as_text(item[0].get(name)) for name in ("sender", "body", "date"))
        files = files_among(item[0].get("attachments"), "path")
        turns.append(replace(_turn(sender or "Unknown", body, time[:19]), files=files))
    yield from _chat(document, turns)


def _is_page(document: Document) -> bool:
    """In some countries WhatsApp writes the same lines, but never as Markdown."""
    is_markdown = document.path.suffix.lower() == ".md" or _EXTRAS.search(document.head)
    return bool(is_markdown and _HEADER.match(document.head))


def _read_page(document: Document, _: Context) -> Iterator[LogItem]:
    entries: list[tuple[re.Match[str], list[str]]] = []
    for line in document.lines():
        if header := _HEADER.match(line):
            entries.append((header, [line[header.end() :]]))
        elif entries:
            entries[-1][1].append(line)
    turns, said = [], set[str]()
    for header, lines in entries:
        text = "\n".join(lines)
        quote = found[0] if (found := _QUOTE.match(text)) else ""
        if {line.lstrip(">").strip() for line in quote.split("\n")} - said - {""}:
            document.unread.add(document.name, "it quotes a message that the file does not have")
        text = _EXTRAS.sub("", text.removeprefix(quote))
        said.update(map(str.strip, text.split("\n")))
        turns.append(_turn(header[3], text, f"{header[1]}T{header[2]}"))
    yield from _chat(document, turns)


def _turn(sender: str, text: str, time: str) -> LoggedTurn:
    return LoggedTurn(None, sender, text.strip(), iso_time(time))


def _chat(document: Document, turns: list[LoggedTurn]) -> Iterator[LogItem]:
    others = dict.fromkeys(turn.speaker for turn in turns if turn.speaker != "Me")
    title = document.path.parent.name or ", ".join([*others][:4])
    yield from identified_chats(
        NAME, title, (("", turn) for turn in turns if turn.text or turn.files)
    )


ROWS = LogFormat(
    NAME,
    lambda document: document.has_record_with("date", "sender", "body", "reactions"),
    _read_rows,
    _SIDE_FILES,
    _EXPORT_FOLDER,
)
# Beside its rows it only repeats them.
PAGE = LogFormat(NAME, _is_page, _read_page, is_generic=True)
