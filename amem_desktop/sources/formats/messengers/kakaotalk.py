"""KakaoTalk's chat export: text from Windows, Android and iOS, and a table from macOS."""

import re
from collections.abc import Iterator
from itertools import dropwhile, islice

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.formats.common.derived_ids import NamedTurn, identified_chats
from amem_desktop.sources.formats.common.tally import UNREADABLE_TIME, Tally
from amem_desktop.sources.formats.context import Context
from amem_desktop.sources.formats.log_format import LogFormat, LogItem
from amem_desktop.sources.formats.messengers.kakaotalk_lines import is_message, messages_in
from amem_desktop.sources.formats.messengers.kakaotalk_notices import (
    english_notice_subject,
    is_notice,
    is_spoken,
)
from amem_desktop.sources.formats.tables.columns import choose_columns
from amem_desktop.sources.formats.tables.headings import meaning_of
from amem_desktop.sources.formats.tables.layout import headed_layout
from amem_desktop.sources.formats.tables.table_turns import TableReader
from amem_desktop.sources.records import ColumnRole, DateQuestion, LoggedTurn, Skipped
from amem_desktop.text.strings import clean_text, one_line

NAME = "kakaotalk"

_EXPORT_FOLDER = re.compile(
    r"(.*(?=/KakaoTalkChats[^/]*\.txt$)|.*(?:\.zip|Kakao[Tt]alk[^/]*)(?=/Talk_[^/]*\.txt$))"
)
_SAVED = re.compile(r"\s*(저장한\s날짜|Date\sSaved)\s?:\s")
_ROOM = re.compile(
    r"(.+?)(?: 님과)? 카카오톡 대화|(.+) with KakaoTalk Chats|KakaoTalk Chats with (.+)"
    r"|KakaoTalk_Chat_(.+?)(?:_\d{4}-[-\d]+.*)?"
)
_MAC_COLUMNS = {ColumnRole.TIME: "Date", ColumnRole.SPEAKER: "User", ColumnRole.TEXT: "Message"}
_MAC_HEADER = tuple(_MAC_COLUMNS.values())


def _opening(document: Document) -> list[str]:
    return [clean_text(line) for line in document.head_lines[:60]]


def _is_mac_table(document: Document) -> bool:
    layout = headed_layout(document)
    if not layout:
        return False
    known = [heading for heading in layout.header if meaning_of(heading)]
    if sorted(map(str.title, known)) != sorted(_MAC_HEADER):
        return False
    # Any table may have these headings, so other spellings need further evidence.
    cells = (cell for row in layout.sample for cell in row)
    is_named = "kakaotalk" in document.path.name.lower()
    return tuple(known) == _MAC_HEADER or is_named or any(map(is_notice, cells))


def _is_text_log(document: Document) -> bool:
    lines = _opening(document)
    has_header = any(map(_SAVED.match, lines[:3]))
    return has_header or 2 * sum(map(is_message, lines)) > len(lines)


def _read_text_log(document: Document, _: Context) -> Iterator[LogItem]:
    title = _room(_opening(document)[0]) or document.path.stem
    return identified_chats(NAME, title, _text_turns(document))


def _text_turns(document: Document) -> Iterator[NamedTurn | Skipped]:
    problems = Tally()
    opening = _opening(document)
    lines: Iterator[str] = map(clean_text, document.lines())
    if any(map(_SAVED.match, opening[:3])):
        lines = islice(dropwhile(lambda line: not _SAVED.match(line), lines), 1, None)
    for message in messages_in(lines, opening):
        text = "\n".join(message.lines).strip()
        if text and not message.speaker:
            problems.add(f"{document.name}, “{one_line(text, 40)}”", "it belongs to no message")
        elif is_spoken(text):
            if not message.time:
                problems.add(f"a message in {document.name}", UNREADABLE_TIME)
            yield "", LoggedTurn(None, message.speaker.strip(), text, message.time)
    yield from problems.report()


def _read_table(document: Document, context: Context) -> Iterator[LogItem]:
    layout = headed_layout(document)
    assert layout is not None
    table = TableReader(document, layout, choose_columns(layout, _MAC_COLUMNS))
    order = table.date_order(context.options.date_order)
    if isinstance(order, DateQuestion):
        yield order
        return
    items = (item for item in table.turns(order) if isinstance(item, Skipped) or _is_said(item[1]))
    yield from identified_chats(NAME, _room(document.path.stem) or document.path.stem, items)


def _is_said(turn: LoggedTurn) -> bool:
    """Whether the row is a message. On macOS a notice is an ordinary row under a member's name."""
    return is_spoken(turn.text) and english_notice_subject(turn.text) != turn.speaker


def _room(heading: str) -> str:
    match = _ROOM.fullmatch(heading.strip()[:300])
    return next(filter(None, match.groups())) if match else ""


TEXT_LOG = LogFormat(NAME, _is_text_log, _read_text_log, export_folder=_EXPORT_FOLDER)
MAC_TABLE = LogFormat(NAME, _is_mac_table, _read_table)
