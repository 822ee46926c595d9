"""The periods that a text mentions, in English and Korean: "7 May 2023", "last week", "지난달".

dateparser finds dates in "what may we do" and "I sat in the sun", misses "last weekend", and gives
a moment where search needs a period.
"""

import calendar
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal, TypeAlias

Unit: TypeAlias = Literal["day", "weekend", "week", "month", "season", "year"]

MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_MONTH = rf"(?P<name>{'|'.join(MONTHS)}|{'|'.join(name[:3] for name in MONTHS)}|Sept)\b\.?"
_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?\b"
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
COUNTS = {"a couple of": 2, "a few": 3, "a": 1} | {word: n for n, word in enumerate(_NUMBERS, 1)}
_STEPS = {
    "last": -1,
    "this past": -1,
    "this": 0,
    "next": 1,
    "지난": -1,
    "저번": -1,
    "이번": 0,
    "다음": 1,
}
_KOREAN_UNITS: dict[str, Unit] = {
    "일": "day",
    "주말": "weekend",
    "주": "week",
    "달": "month",
    "개월": "month",
    "해": "year",
    "년": "year",
}
UNITS: dict[str, Unit] = {unit: unit for unit in _KOREAN_UNITS.values()} | _KOREAN_UNITS
_NAMED: dict[str, tuple[Unit, int]] = {
    **dict.fromkeys(("the day before yesterday", "그저께", "그제"), ("day", -2)),
    **dict.fromkeys(("yesterday", "last night", "어제", "어젯밤"), ("day", -1)),
    **dict.fromkeys(("today", "tonight", "this morning", "오늘"), ("day", 0)),
    **dict.fromkeys(("tomorrow", "내일"), ("day", 1)),
    **dict.fromkeys(("the day after tomorrow", "모레"), ("day", 2)),
    **{word: ("year", step) for step, word in enumerate(("재작년", "작년", "올해", "내년"), -2)},
}


@dataclass(frozen=True)
class Period:
    first: date
    last: date
    unit: Unit
    at: tuple[int, int] = (0, 0)  # where the text says it
    is_relative: bool = False
    any_year: bool = False  # the text gave none

    def in_year(self, year: int) -> tuple[date, date]:
        """Its first and last day. In a common year, 29 February is the 28th."""
        first, last = (
            date(year, day.month, min(day.day, calendar.monthrange(year, day.month)[1]))
            for day in (self.first, self.last)
        )
        return first, last


def periods_in(text: str, today: date) -> list[Period]:
    """In the order written. Of two readings that overlap, the more exact is kept."""
    found: list[Period] = []
    for pattern, read in _RULES:
        for match in pattern.finditer(text):
            start, stop = match.span()
            if all(stop <= other.at[0] or start >= other.at[1] for other in found):
                # No such day, or no such word: ignoring case lets "thıs" match "this".
                with suppress(ValueError, OverflowError, KeyError):
                    found += [replace(period, at=(start, stop)) for period in read(match, today)]
    return sorted(found, key=lambda period: period.at)


def spoken(period: Period) -> str:
    first = period.first
    month = f"{MONTHS[first.month - 1]} {first.year}"
    names = {"day": f"{first.day} {month}", "month": month, "year": str(first.year)}
    return names.get(period.unit) or f"the {period.unit} of {first.day} {month}"


def _written(match: re.Match[str], today: date) -> Iterator[Period]:
    parts = match.groupdict()
    year, name = int(parts.get("year") or 0), (parts.get("name") or "")[:3].title()
    month = [each[:3] for each in MONTHS].index(name) + 1 if name else int(parts.get("month") or 0)
    known_year = year or 2000  # a leap year, so that it has every day
    if parts.get("day"):
        day = date(known_year, month, int(parts["day"]))
        yield Period(day, day, "day", any_year=not year)
    elif month:
        yield Period(*_months(known_year, month, 1), "month", any_year=not year)
    elif season := parts.get("season"):
        yield Period(*_months(year, _SEASONS[season.lower()], 3), "season")
    else:
        yield Period(*_months(year, 1, 12), "year")


def _named(match: re.Match[str], today: date) -> Iterator[Period]:
    yield _away(today, *_NAMED[match.group().lower()])


def _stepped(match: re.Match[str], today: date) -> Iterator[Period]:
    step, unit = _STEPS[match["step"].lower()], match["unit"].lower()
    if re.fullmatch(_WEEKDAY, unit):
        yield _weekday(today, _WEEKDAYS.index(unit[:3]), step)
    else:
        yield _away(today, UNITS[unit], step)


def _korean_weekday(match: re.Match[str], today: date) -> Iterator[Period]:
    step, weekday = _STEPS[match["step"]], "월화수목금토일".index(match["unit"])
    in_that_week = 7 * step + weekday - today.weekday()
    yield _away(today, "day", in_that_week) if match["week"] else _weekday(today, weekday, step)


def _weekday(today: date, weekday: int, step: int) -> Period:
    ahead = (weekday - today.weekday()) % 7
    return _away(today, "day", ahead - 7 if step < 0 else ahead or 7 * step)


def _counted(match: re.Match[str], today: date) -> Iterator[Period]:
    count = match["count"].lower()
    yield _away(today, UNITS[match["unit"].lower()], -(COUNTS.get(count) or int(count)))


def _away(today: date, unit: Unit, steps: int) -> Period:
    monday = today + timedelta(days=7 * steps - today.weekday()) if "week" in unit else today
    if unit == "day":
        span = (today + timedelta(days=steps),) * 2
    elif unit == "week":
        span = monday, monday + timedelta(days=6)
    elif unit == "weekend":
        span = monday + timedelta(days=5), monday + timedelta(days=6)
    elif unit == "month":
        span = _months(today.year, today.month + steps, 1)
    else:
        span = _months(today.year + steps, 1, 12)
    return Period(*span, unit, is_relative=True)


def _months(year: int, month: int, count: int) -> tuple[date, date]:
    """`month` may lie outside 1 to 12."""
    first, last = (divmod(year * 12 + month - 1 + later, 12) for later in (0, count - 1))
    days = calendar.monthrange(last[0], last[1] + 1)[1]
    return date(first[0], first[1] + 1, 1), date(last[0], last[1] + 1, days)


_Reader: TypeAlias = Callable[[re.Match[str], date], Iterator[Period]]
_SPANS = "weekend|week|month|year"
# Not the end of a longer number: "1.5", "twenty-one", "sixty two", "half a".
_NO_TAIL = r"(?<!\d[.,/])(?<!\w-)(?<!half )(?<!(?:wen|hir|for|fif|six|ven|igh|ine)ty )"
_BEFORE_A_YEAR = r"(?:in|during|(?:start|beginning|middle|end|half|quarter|all|most|rest|as) of)"
# 2000 ms, 2048 bytes and 1920x1080 are no years.
NO_UNIT = (
    r"(?![\dx%]|[.,]\d| ?(?:[mµn]?s|[kmgt]i?b|[kcm]?m|[km]?g|px|[kmg]?hz|rpm|kcal|usd|eur|won|"
    r"people|(?!was|has|his|is|as|us|its|this|does|plans)(?-i:[a-z]+s))\b)"
)
_KOREAN_STEP = "(?P<step>지난|저번|이번|다음) ?"
# Only particles may follow, or 다음 주제 ("the next topic") would be next week.
_KOREAN_END = (
    "(?=(?:[에엔는은도의만이가을를쯤밤로랑와과요]|부터|까지|보다|처럼"
    "|[었였][가-힣]+|에요|예요|이야){0,2}(?![가-힣]))"
)
_RULES: list[tuple[re.Pattern[str], _Reader]] = [
    (re.compile(pattern, re.IGNORECASE), read)
    for pattern, read in (
        (rf"\b{_YEAR}[-./](?P<month>[01]?\d)[-./](?P<day>[0-3]?\d)(?!\d)", _written),
        (
            rf"(?:{_YEAR}년 ?)?(?<!\d)(?P<month>1[0-2]|0?[1-9])월(?: ?(?P<day>[0-3]?\d)일)?",
            _written,
        ),
        (rf"\b{_DAY} (?:of )?{_MONTH}(?:,? ?{_YEAR}\b)?", _written),
        (rf"\b{_MONTH} {_DAY}(?:,? ?{_YEAR}\b)?", _written),
        (rf"\b{_MONTH},? (?:of )?{_YEAR}\b", _written),
        (rf"\b(?P<season>{'|'.join(_SEASONS)}),? (?:of )?{_YEAR}\b", _written),
        # Alone, "may" and "march" are seldom months, and "2048" is seldom a year.
        (rf"\b(?:in|during|early|late|mid|of)[ -]{_MONTH}", _written),
        (rf"(?:\b{_BEFORE_A_YEAR} |(?=\d{{4}}년)){_YEAR}{NO_UNIT}", _written),
        (rf"(?<!\w)(?:{'|'.join(_NAMED)})(?![a-z]){_KOREAN_END}", _named),
        (
            rf"(?<!the )\b(?P<step>last|this past|this|next) (?P<unit>{_SPANS}|{_WEEKDAY})\b",
            _stepped,
        ),
        (rf"{_KOREAN_STEP}(?P<week>주 ?)?(?P<unit>[월화수목금토일])요일", _korean_weekday),
        (rf"{_KOREAN_STEP}(?P<unit>주말|주|달|해){_KOREAN_END}", _stepped),
        (
            rf"{_NO_TAIL}\b(?P<count>\d{{1,3}}|{'|'.join(COUNTS)}) (?P<unit>day|{_SPANS})s? ago\b",
            _counted,
        ),
        (
            rf"(?<!\d)(?<!\d[.,])(?P<count>\d{{1,3}}) ?(?P<unit>일|주|달|개월|년) ?전{_KOREAN_END}",
            _counted,
        ),
    )
]
