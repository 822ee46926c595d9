"""LINE's chat history: a line for each day, and time, name and text between tabs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from amem_desktop.sources.files.document import Document
from amem_desktop.sources.files.problems import BadFileError
from amem_desktop.sources.formats.common.date_order import settle_date_order
from amem_desktop.sources.formats.common.derived_ids import NamedTurn, identified_chats
from amem_desktop.sources.formats.common.tally import UNREADABLE_TIME
from amem_desktop.sources.formats.common.written_times import (
    WrittenTime,
    clock_time,
    written_time,
)
from amem_desktop.sources.formats.context import Context
from amem_desktop.sources.formats.log_format import LogFormat, LogItem
from amem_desktop.sources.records import (
    DateOrder,
    DateQuestion,
    LoggedTurn,
)
from amem_desktop.text.strings import clean_text

NAME = "line"

_TITLE = re.compile(
    r"\[LINE\] ?(?:Chat (?:history )?(?:with|in) |與)?[「“]?(.*?)[」”]?"
    r"(?:との?トーク(?:履歴)?|のトーク(?:履歴)?|的聊天(?:記錄|记录)?| ?님과의 대화|의 대화)?"
)
_WEEKDAY = re.compile(r"\s*[(（]\w{1,3}[)）]$")
_WEEKDAYS = "mon", "tue", "wed", "thu", "fri", "sat", "sun"
_PLACEHOLDER = re.compile(
    r"\[(?:Photo|Sticker|Video|Voice message|File|Album|Contact|Gift"
    r"|写真|スタンプ|動画|ボイスメッセージ|ファイル|アルバム|連絡先"
    r"|사진|스티커|동영상|음성 ?메시지|파일|앨범|연락처"
    r"|照片|貼圖|影片|語音訊息|檔案)\]"
    r"|☎.{0,40}"
)
_NOTICE = re.compile(
    r".*(?:unsent a message|(?:joined|left) the (?:group|chat)|invited .* to the group)\.?"
    r"|.*(?:送信を取り消し|参加し|退会し|退出し|招待し)ました。?|.*(?:취소|참여|초대)했습니다\.?|.*나갔습니다\.?"
)
_UNKNOWN_NOTICE = "it names no sender, so it was taken for one of the app's notices"


@dataclass
class _Entry:
    number: int
    day: WrittenTime
    clock: str
    lines: list[str]

    @property
    def is_open(self) -> bool:
        """A message of several lines is in quotes, and may then hold anything."""
        text = "\n".join(self.lines).partition("\t")[2]
        return text.startswith('"') and text.count('"') % 2 == 1


def _day(line: str) -> WrittenTime | None:
    written = written_time(_WEEKDAY.sub("", line.strip())) if line[:60] == line else None
    return written if written and not written.clock else None


def _clock(line: str) -> str | None:
    return clock_time(line.partition("\t")[0]) if "\t" in line else None


def _recognises(document: Document) -> bool:
    first, second, *_ = *map(clean_text, document.head_lines[:2]), ""
    return first.startswith("[LINE]") or bool(
        _day(first) and _clock(second) and second.count("\t") == 2
    )


def _read(document: Document, context: Context) -> Iterator[LogItem]:
    days = [entry.day for entry in _entries(document)]
    if not days:
        raise BadFileError("it has no lines of a time, a name and a text between tabs")
    answer = _by_weekdays(days) or context.options.date_order
    order = settle_date_order(document.name, (("", day) for day in days), answer, is_korean=False)
    if isinstance(order, DateQuestion):
        yield order
        return
    named = _TITLE.fullmatch(clean_text(document.head_lines[0]).strip())
    title = named[1] if named else document.path.stem
    yield from identified_chats(NAME, title, _turns(document, order))


def _by_weekdays(days: list[WrittenTime]) -> DateOrder | None:
    """With "Wed" before it, 03/04/2026 can only be in March."""

    def fits(day: WrittenTime, order: DateOrder) -> bool:
        found = day.date.iso(order)
        return bool(found and _WEEKDAYS[date.fromisoformat(found).weekday()] in day.text.lower())

    usual = DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST
    fitting = [order for order in usual if all(fits(day, order) for day in set(days))]
    return fitting[0] if len(fitting) == 1 else None


def _entries(document: Document) -> Iterator[_Entry]:
    day, entry, follows_blank = None, None, True
    for number, line in enumerate(map(clean_text, document.lines()), 1):
        is_inside = entry is not None and len(entry.lines) < 500 and entry.is_open
        if day and (clock := _clock(line)) and not (is_inside and line.count("\t") < 2):
            yield from filter(None, [entry])
            entry = _Entry(number, day, clock, [line.partition("\t")[2]])
        elif (follows_blank or not entry) and not is_inside and (new_day := _day(line)):
            day = new_day
        elif entry:
            entry.lines.append(line)
        follows_blank = not line.strip()
    yield from filter(None, [entry])


def _turns(document: Document, order: DateOrder) -> Iterator[NamedTurn]:
    for entry in _entries(document):
        whole = "\n".join(entry.lines).rstrip()
        sender, _, text = whole.partition("\t")
        where, day = f"{document.name}, line {entry.number}", entry.day.iso(order)
        if not (sender and text) or "\n" in sender:
            if not _NOTICE.fullmatch(whole.strip()):
                document.unread.add(where, _UNKNOWN_NOTICE)
        elif not _PLACEHOLDER.fullmatch(text):
            if "\n" in text and text[0] == text[-1] == '"':
                text = text[1:-1].replace('""', '"')
            if not day:
                document.unread.add(where, UNREADABLE_TIME)
            yield "", LoggedTurn(None, sender, text, day and f"{day}T{entry.clock}")


FORMAT = LogFormat(NAME, _recognises, _read)
