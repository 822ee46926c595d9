"""KakaoTalk's chat export: text from Windows, Android and iOS, and a table from macOS."""

import re
from collections.abc import Iterator

from amem_desktop.domain.logs import ColumnRole, DateQuestion, LoggedTurn, Skipped
from amem_desktop.domain.text import clean_text
from amem_desktop.formats.context import Context
from amem_desktop.formats.derived_ids import NamedTurn, identified_chats
from amem_desktop.formats.log_format import LogFormat, LogItem
from amem_desktop.formats.messengers.kakaotalk_lines import is_message, messages_in
from amem_desktop.formats.messengers.kakaotalk_notices import english_doer, is_spoken
from amem_desktop.formats.sources.document import Document
from amem_desktop.formats.tables.columns import Columns
from amem_desktop.formats.tables.layout import Layout, headed_layout
from amem_desktop.formats.tables.table_turns import Table
from amem_desktop.formats.tally import UNREADABLE_TIME, Tally

NAME = "kakaotalk"

_EXPORT_FOLDER = re.compile(
    r"(.*(?=/KakaoTalkChats[^/]*\.txt$)|.*(?:\.zip|Kakao[Tt]alk[^/]*)(?=/Talk_[^/]*\.txt$))"
)
_SAVED = re.compile(r"(저장한 날짜|Date Saved) ?: ")
_ROOM = re.compile(
    r"(.+?)(?: 님과)? 카카오톡 대화|(.+) with KakaoTalk Chats|KakaoTalk Chats with (.+)"
    r"|KakaoTalk_Chat_(.+?)(?:_\d{4}-[-\d]+.*)?"
)
_MAC_HEADER = ("Date", "User", "Message")
_MAC_ROLES = (ColumnRole.TIME, ColumnRole.SPEAKER, ColumnRole.TEXT)


def _opening(document: Document) -> list[str]:
    return [clean_text(line) for line in document.head_lines[:60]]


def _mac_layout(document: Document) -> Layout | None:
    layout = headed_layout(document)
    return layout if layout and tuple(filter(None, layout.header)) == _MAC_HEADER else None


def _is_text_log(document: Document) -> bool:
    lines = _opening(document)
    has_header = any(map(_SAVED.match, lines[:3]))
    return has_header or 2 * sum(map(is_message, lines)) > len(lines)


def _read_text_log(document: Document, _: Context) -> Iterator[LogItem]:
    title = _room(_opening(document)[0]) or document.path.stem
    return identified_chats(NAME, title, _text_turns(document))


def _text_turns(document: Document) -> Iterator[NamedTurn | Skipped]:
    problems = Tally()
    for message in messages_in(map(clean_text, document.lines()), _opening(document)):
        text = "\n".join(message.lines).strip()
        if message.speaker and is_spoken(text):
            if not message.time:
                problems.add(f"a message in {document.name}", UNREADABLE_TIME)
            yield "", LoggedTurn(None, message.speaker.strip(), text, message.time)
    yield from problems.report()


def _read_table(document: Document, context: Context) -> Iterator[LogItem]:
    if not (layout := _mac_layout(document)):
        return
    places = (column for column, heading in enumerate(layout.header) if heading)
    columns = dict(zip(_MAC_ROLES, places, strict=True))
    table = Table(document, layout, Columns(columns, clock=None, chat_role=None, unsure=False))
    order = table.date_order(context.options.date_order)
    if isinstance(order, DateQuestion):
        yield order
        return
    items = (item for item in table.turns(order) if isinstance(item, Skipped) or _is_said(item[1]))
    yield from identified_chats(NAME, _room(document.path.stem) or document.path.stem, items)


def _is_said(turn: LoggedTurn) -> bool:
    """On macOS a notice is an ordinary row under a member's name."""
    return is_spoken(turn.text) and english_doer(turn.text) != turn.speaker


def _room(heading: str) -> str:
    match = _ROOM.fullmatch(heading.strip()[:300])
    return next(filter(None, match.groups())) if match else ""


TEXT_LOG = LogFormat(NAME, _is_text_log, _read_text_log, export_folder=_EXPORT_FOLDER)
MAC_TABLE = LogFormat(NAME, lambda document: bool(_mac_layout(document)), _read_table)
