"""iMessage's chats as imessage-exporter writes them in text: a time, a sender and the message."""

import re
from collections.abc import Iterator

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.formats.common.derived_ids import NamedTurn, identified_chats
from amem_desktop.sources.formats.common.written_times import plain_time
from amem_desktop.sources.formats.context import Context
from amem_desktop.sources.formats.log_format import LogFormat, LogItem
from amem_desktop.sources.records import LoggedTurn

NAME = "imessage"

_STAMP = re.compile(
    r"\ufeff?([A-Z][a-z]{2} \d\d?, \d{4}\s+\d\d?:\d\d:\d\d\s[AP]M)"
    r"(?: \(Read by .*\))?(?: (.*\S))?\s*"
)
_EDIT = re.compile(r"Edited .{1,80}? later: ")
_NOT_SPEECH = re.compile(
    r"This message (?:responded to an earlier message\.|was deleted from the conversation!)"
    r"|Attachment missing!|(?:\S+ )?Sticker from .+: .*|.* unsent this message part.*!"
    r"|Sent with (?:Confetti|Echo|Fireworks|Balloons|Heart|Lasers|Shooting Star|Sparkles|Spotlight"
    r"|Slam|Loud|Gentle|Invisible Ink)"
    r"|(?:\S.*/(?:Attachments|StickerCache)|attachments)/.*\.\w{2,5}"
)
_NOTICE = re.compile(
    r".* (?:unsent a message!|(?:re)?named the conversation .*|(?:to|from|left) the conversation\."
    r"|the (?:group photo|chat background)\.|kept an audio message\.)"
)
_TAPBACK = re.compile(r"Tapbacks:|Reactions:|\S{1,12} by .+|Sticker from .+|\s*")
_INDENT = "    "


def _recognises(document: Document) -> bool:
    stamps = [_STAMP.fullmatch(line) for line in document.head_lines[:20]]
    return bool(stamps[0]) and any(
        stamp and not stamp[2] and len(sender) < 80
        for stamp, sender in zip(stamps, document.head_lines[1:], strict=False)
    )


def _read(document: Document, _: Context) -> Iterator[LogItem]:
    title = re.sub(r" - \d+$", "", document.path.stem)  # a group's file is numbered
    return identified_chats(NAME, title, _turns(document))


def _blocks(document: Document) -> Iterator[tuple[int, re.Match[str], list[str]]]:
    block, before = None, ""
    for number, line in enumerate(map(str.rstrip, document.lines()), 1):
        stamp = _STAMP.fullmatch(line)
        # With text after it, a time begins a notice, or else the first wording of an edit.
        if stamp and not (stamp[2] and before.strip()):
            yield from filter(None, [block])
            block = number, stamp, list[str]()
        elif block:
            block[2].append(line)
        before = line
    yield from filter(None, [block])


def _turns(document: Document) -> Iterator[NamedTurn]:
    awaited: set[str] = set()  # a reply is printed under what it answers, and again in its place
    for number, stamp, lines in _blocks(document):
        if stamp[2] or not lines:
            if not _NOTICE.fullmatch("\n".join([stamp[2] or "", *lines]).strip()):
                why = "it names no sender, so it was taken for one of the app's notices"
                document.unread.add(f"{document.name}, line {number}", why)
            continue
        own, below = _parted(lines[1:])
        awaited.difference_update(map(str.strip, (stamp[0], *lines[: 1 + len(own)])))
        awaited.update(each for each in map(str.strip, below) if not _TAPBACK.fullmatch(each))
        if text := "\n".join(_last_wording(own)).strip():
            yield "", LoggedTurn(None, lines[0].strip() or "Unknown", text, plain_time(stamp[1]))
    if awaited:
        document.unread.add(document.name, "it has lines under a message that belong to no reply")


def _parted(lines: list[str]) -> tuple[list[str], list[str]]:
    """A message's own lines, and its tapbacks and the indented copies of its replies."""
    own, below = list[str](), list[str]()
    for line in lines:
        is_indented = line.startswith(_INDENT)
        opens = line in ("Tapbacks:", "Reactions:") or (
            is_indented and _STAMP.fullmatch(line.strip())
        )
        is_below = opens or (below and (is_indented or _TAPBACK.fullmatch(line)))
        (below if is_below else own).append(line)
    return own, below


def _last_wording(lines: list[str]) -> list[str]:
    said = [line for line in lines if not _NOT_SPEECH.fullmatch(line)]
    edits = [(place, edit) for place, line in enumerate(said) if (edit := _EDIT.match(line))]
    if not (edits and _STAMP.fullmatch(said[0])):
        return said
    place, edit = edits[-1]
    return [said[place][edit.end() :], *said[place + 1 :]]


FORMAT = LogFormat(NAME, _recognises, _read)
