"""Dates and times as people and apps write them in English and Korean.

dateparser takes 3 to 12 ms for a stamp, some 300 times as long, and reads "12" and "Sam" as dates.
"""

import re
import unicodedata
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from amem_desktop.sources.records import DateOrder

_MAX_CHARACTERS = 80
_MORNING = r"a\.? ?m\.?|오전|上午|午前|ص"
_AFTERNOON = r"p\.? ?m\.?|오후|下午|午後|م"
_HALF = f"{_MORNING}|{_AFTERNOON}"
_IS_AFTERNOON = re.compile(_AFTERNOON)
# Abbreviations with several meanings, such as CST and IST, leave the time as wall-clock time.
_ZONE_HOURS = {
    "kst": 9, "jst": 9, "sgt": 8, "hkt": 8, "awst": 8, "aest": 10, "aedt": 11, "nzst": 12,
    "nzdt": 13, "wet": 0, "west": 1, "bst": 1, "cet": 1, "cest": 2, "eet": 2, "eest": 3, "msk": 3,
    "est": -5, "edt": -4, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7, "akst": -9,
    "akdt": -8, "hst": -10, "utc": 0, "gmt": 0, "z": 0,
}  # fmt: skip
_CLOCK = re.compile(
    rf"""
    (?:(?P<half_before>{_HALF.replace(" ", "[ ]")})[ ]?|(?<![\d.:/+-]))
    (?P<hour>\d\d?)
    (?:
        (?::|[.h](?=\d\d(?:[.]\d\d)?(?![\d./-])))(?P<minute>\d\d)
        (?:[:.](?P<second>\d\d)(?P<fraction>[.,]\d{{1,9}})?)?
        |시(?:[ ]?(?P<minute_ko>\d\d?)분)?(?:[ ]?(?P<second_ko>\d\d?)초)?
        |(?=[ ]?[ap]\.?m\b)
    )(?!\d)
    (?:[ ]?(?P<half>{_HALF.replace(" ", "[ ]")})(?![a-z]))?
    (?:[ ]?(?P<zone>z|[a-z]{{1,3}}t|utc|msk)(?![a-z]))?
    (?:[ ]?(?P<sign>[-+])(?P<zone_hour>\d\d?):?(?P<zone_minute>\d\d)?$)?
    """,
    re.VERBOSE,
)
_LEADING_DATE = re.compile(r"\d{1,4}(?P<mark>[-./]) ?\d\d?(?P=mark) ?\d{1,4}\.?")
_FILLER = re.compile(
    r"\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|at|on|of)\b"
    r"|[월화수목금토일]요일|\([월화수목금토일]\)|(?<=\d)(?:st|nd|rd|th|t)\b"
)
_DATE_WORD = re.compile(r"\d+|[^\W\d_]+|[^-\s.,،/'()]")
_MONTHS = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
)  # fmt: skip
_MONTH_NUMBERS = {
    name[:length]: str(number) for number, name in enumerate(_MONTHS, 1) for length in (3, 4, 9)
}
_POSITIONS = {  # of the year, the month and the day
    DateOrder.YEAR_FIRST: (0, 1, 2),
    DateOrder.DAY_FIRST: (2, 1, 0),
    DateOrder.MONTH_FIRST: (2, 0, 1),
}
_DIRECTION_MARKS = dict.fromkeys(map(ord, "\u200e\u200f\u202a\u202b\u202c"))


@dataclass(frozen=True, slots=True)
class WrittenDate:
    numbers: tuple[str, ...]  # three, as written
    order: DateOrder | None  # if the way it is written shows it

    def iso(self, order: DateOrder | None = None) -> str | None:
        order = self.order or order
        return order and _iso_date(self.numbers, order)


@dataclass(frozen=True, slots=True)
class WrittenTime:
    text: str
    date: WrittenDate
    clock: str  # ISO 8601, with any offset; empty for a date alone

    def iso(self, order: DateOrder | None = None) -> str | None:
        day = self.date.iso(order)
        return f"{day}T{self.clock}" if day and self.clock else day


@lru_cache(maxsize=256)
def written_time(text: str) -> WrittenTime | None:
    """The date, with or without a time, that is all of `text`."""
    if len(text) > _MAX_CHARACTERS:
        return None
    plain = _plain(text)
    leading = _LEADING_DATE.match(plain)  # 04.03.25 would pass for a clock
    start = leading.end() if leading else 0
    match = _CLOCK.search(plain[start:])
    clock = _iso_clock(match) if match else ""
    if match:
        plain = f"{plain[: start + match.start()]} {plain[start + match.end() :]}"
    day = _written_date(plain, is_east_asian=bool(match and match["half_before"]))
    return WrittenTime(text.strip(), day, clock) if day and clock is not None else None


def plain_time(text: str) -> str | None:
    """ISO 8601 for a date that can be read in only one way."""
    written = written_time(text)
    return written.iso() if written else None


@lru_cache(maxsize=4096)
def clock_time(text: str) -> str | None:
    """ISO 8601 for a time of day without a date."""
    match = _CLOCK.fullmatch(_plain(text)) if len(text) <= _MAX_CHARACTERS else None
    return _iso_clock(match) if match else None


def _plain(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_DIRECTION_MARKS).replace("−", "-")
    return " ".join(text.lower().split())


def _iso_clock(match: re.Match[str]) -> str | None:
    hour = int(match["hour"])
    minute = int(match["minute"] or match["minute_ko"] or 0)
    second = int(match["second"] or match["second_ko"] or 0)
    if (half := match["half"] or match["half_before"]) and hour <= 12:
        hour = hour % 12 + (12 if _IS_AFTERNOON.match(half) else 0)
    if hour > 23 or minute > 59 or second > 59:
        return None
    digits = "".join(str(int(digit)) for digit in (match["fraction"] or "")[1:]).rstrip("0")
    return f"{hour:02}:{minute:02}:{second:02}{digits and '.'}{digits}{_offset(match)}"


def _offset(match: re.Match[str]) -> str:
    if match["sign"]:
        hours, minutes = int(match["zone_hour"]), int(match["zone_minute"] or 0)
        return f"{match['sign']}{hours:02}:{minutes:02}" if hours < 24 and minutes < 60 else ""
    if match["zone"] not in _ZONE_HOURS:
        return ""
    return f"{hours:+03}:00" if (hours := _ZONE_HOURS[match["zone"]]) else "Z"


@lru_cache(maxsize=256)
def _written_date(text: str, *, is_east_asian: bool) -> WrittenDate | None:
    words = _DATE_WORD.findall(_FILLER.sub(" ", text))
    if words[1::2] in (["년", "월", "일"], ["年", "月", "日"]):
        words, is_east_asian = words[::2], True
    if len(words) != 3:
        return None
    numbers = tuple(_MONTH_NUMBERS.get(word, word) for word in words)
    if not all(number.isdecimal() and len(number) in (1, 2, 4) for number in numbers):
        return None
    order = None
    if words[0] in _MONTH_NUMBERS:
        order = DateOrder.MONTH_FIRST
    elif len(words[0]) == 4:
        order = DateOrder.YEAR_FIRST
    elif words[1] in _MONTH_NUMBERS:
        order = DateOrder.DAY_FIRST
    elif is_east_asian and _iso_date(numbers, DateOrder.YEAR_FIRST):
        order = DateOrder.YEAR_FIRST
    return WrittenDate(numbers, order)


@lru_cache(maxsize=256)
def _iso_date(numbers: tuple[str, ...], order: DateOrder) -> str | None:
    year, month, day = (numbers[position] for position in _POSITIONS[order])
    if len(year) == 1:
        return None
    century = 0 if len(year) == 4 else 2000 if int(year) < 70 else 1900
    try:
        return date(century + int(year), int(month), int(day)).isoformat()
    except ValueError:
        return None
