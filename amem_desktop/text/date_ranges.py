"""Ranges of days in words: "before March", "between 2 May and 1 July", "last 7 days", "5월부터"."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta

from amem_desktop.text.dates import COUNTS, MONTHS, NO_UNIT, UNITS, Period, periods_in

_ONE_DAY = timedelta(days=1)
_DAYS_IN = {"day": 1, "week": 7, "month": 30.44, "year": 365.25}
_MOST_WORDS_IN_A_DATE = 4
_OPENING = re.compile(r"\b(before|until|till|after|since|between|from) ", re.IGNORECASE)
_JOINING = re.compile(r" (?:and|to|until|till) ", re.IGNORECASE)
_KOREAN_ENDING = re.compile(r"(\S+?) ?(이전|전까지|전에|까지|이후|후에|부터)[에의는로]*(?!\S)")
_KOREAN_SIDES = {"까지": "until", "부터": "since", "이후": "after", "후에": "after"}
_LATEST = re.compile(
    rf"\b(?:(?:in|over|during) )?(?:the )?(?:(?:last|past) (?P<count>\d{{1,3}}|{'|'.join(COUNTS)})"
    r"|past) (?P<unit>day|week|month|year)s?\b(?! of\b)"
    r"|(?:지난|최근) ?(?P<korean_count>\d{1,3}) ?(?P<korean_unit>일|주|달|개월|년)\S*(?: 동안)?",
    re.IGNORECASE,
)
_YEAR_AND_MONTH = re.compile(r"(\d{4})[-./](0?[1-9]|1[0-2])")
_BETWEEN_ENDS = re.compile(r"\s*(?:\.\.|\u2013|~| - | to )\s*")


@dataclass(frozen=True)
class DateRange:
    """Both ends are included."""

    first: date = date.min
    last: date = date.max
    at: tuple[int, int] = (0, 0)  # where the text says it
    any_year: bool = False  # the text gave none

    def __and__(self, other: "DateRange") -> "DateRange":
        """An end without a year is the first such day after the start."""
        first, end = max(self.first, other.first), min(self, other, key=lambda each: each.last)
        return DateRange(first, end.last_from(first))

    def last_from(self, first: date) -> date:
        if not self.any_year or self.last >= first or first.year == date.max.year:
            return self.last
        period = Period(self.last, self.last, "day")
        return next(
            day for year in (0, 1) if (day := period.in_year(first.year + year)[1]) >= first
        )

    def side(self, word: str) -> "DateRange":
        """The days "before", "until", "after" or "since" these."""
        if word == "before":
            return replace(
                self, first=date.min, last=max(self.first, date.min + _ONE_DAY) - _ONE_DAY
            )
        if word == "after":
            return DateRange(min(self.last, date.max - _ONE_DAY) + _ONE_DAY)
        return DateRange(self.first) if word == "since" else replace(self, first=date.min)

    @property
    def seconds(self) -> tuple[float, float]:
        """On the wall clock: its first moment, and the first one after it."""
        start, stop = ((day - date(1970, 1, 1)).days for day in (self.first, self.last))
        return start * 86_400.0, (stop + 1) * 86_400.0

    @property
    def in_a_sentence(self) -> str:
        words = self.in_words
        return f"from {words}" if words[0].isdigit() else words

    @property
    def in_words(self) -> str:
        first, last = (
            f"{d.day} {MONTHS[d.month - 1][:3]} {d.year}" for d in (self.first, self.last)
        )
        if self.first == date.min or self.last == date.max:
            return f"until {last}" if self.first == date.min else f"since {first}"
        return f"on {first}" if first == last else f"{first} to {last}"


@dataclass(frozen=True)
class DateReader:
    today: date
    latest: date  # a date without a year is the last such one that had begun by this day...
    earliest: date = date.min  # ...unless that was over before this one

    def whole(self, text: str) -> DateRange | None:
        """If the text names some days and says nothing else."""
        text = " ".join(text.split())
        whole = (each for each in self.ranges_in(text) if each.at == (0, len(text)))
        first, *others = _BETWEEN_ENDS.split(text, 1)
        return next(whole, None) or (self._between(first, *others) if others else self._days(text))

    def ranges_in(self, text: str) -> list[DateRange]:
        found = [*self._latest(text), *self._opened(text), *self._korean(text)]
        return [
            each
            for index, each in enumerate(found)
            if all(each.at[0] >= o.at[1] or each.at[1] <= o.at[0] for o in found[:index])
        ]

    def _days(self, text: str) -> DateRange | None:
        if month := _YEAR_AND_MONTH.fullmatch(text):
            text = f"{MONTHS[int(month[2]) - 1]} {month[1]}"
        for said in (text, f"in {text}"):
            for period in periods_in(said, self.today):
                if period.at[1] == len(said) and period.at[0] <= len(said) - len(text):
                    if not period.any_year:
                        return DateRange(period.first, period.last)
                    year = self.latest.year
                    if period.in_year(year)[0] > self.latest and year > 1:
                        year -= period.in_year(year - 1)[1] >= self.earliest
                    return DateRange(*period.in_year(year), any_year=True)
        return None

    def _between(self, first: str, last: str) -> DateRange | None:
        """A year that only the second gives is the first one's too."""
        if (end := self._days(last)) is None:
            return None
        reader = self if end.any_year else DateReader(self.today, end.last)
        if (start := reader._days(first)) is None:
            return None
        return DateRange(
            min(start.first, end.first) if not end.any_year else start.first,
            max(start.last, end.last_from(start.first)),
        )

    def _longest_date(self, text: str, start: int) -> str:
        words = re.match(rf"(?:\S+ ?){{0,{_MOST_WORDS_IN_A_DATE}}}", text[start : start + 60])
        parts = words.group().split() if words else []
        for count in range(len(parts), 0, -1):
            said = " ".join(parts[:count]).rstrip("?!.,;:)")
            if self._days(said) and (
                not said.isdigit() or re.match(NO_UNIT, text[start + len(said) :], re.IGNORECASE)
            ):
                return said
        return ""

    def _opened(self, text: str) -> Iterator[DateRange]:
        for opening in _OPENING.finditer(text):
            word, first = opening[1].lower(), self._longest_date(text, opening.end())
            stop, days = opening.end() + len(first), self._days(first)
            if days and word not in ("between", "from"):
                yield replace(days.side(word), at=(opening.start(), stop))
            elif days and (joining := _JOINING.match(text, stop)):
                last = self._longest_date(text, joining.end())
                if between := self._between(first, last):
                    yield replace(between, at=(opening.start(), joining.end() + len(last)))

    def _korean(self, text: str) -> Iterator[DateRange]:
        for ending in _KOREAN_ENDING.finditer(text):
            before = text[max(ending.end(1) - 30, 0) : ending.end(1)].split(" ")
            for count in range(min(len(before), 3), 0, -1):
                if days := self._days(said := " ".join(before[-count:])):
                    at = ending.end(1) - len(said), ending.end()
                    yield replace(days.side(_KOREAN_SIDES.get(ending[2], "before")), at=at)
                    break

    def _latest(self, text: str) -> Iterator[DateRange]:
        for found in _LATEST.finditer(text):
            count = (found["count"] or found["korean_count"] or "1").lower()
            with suppress(KeyError, ValueError, OverflowError):  # ignoring case admits "ſix"
                unit = UNITS[(found["unit"] or found["korean_unit"]).lower()]
                days = round((COUNTS.get(count) or int(count)) * _DAYS_IN[unit])
                yield DateRange(self.today - timedelta(days), self.today, found.span())
