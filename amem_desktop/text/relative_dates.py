"""Relative dates, resolved against the day on which they were said."""

import re
from datetime import date

from amem_desktop.text.dates import MONTHS, Period, periods_in, spoken
from amem_desktop.text.strings import HANGUL

_PREPOSITION = re.compile(r"\b(?:since|from|until|till|by|of|for|before|after|than|about) $", re.I)
_DATE_FOLLOWS = re.compile(rf",? \(?(?:\d\d? (?:{'|'.join(MONTHS)})|(?:{'|'.join(MONTHS)}) \d)")
_IS_A_NOUN = re.compile(r"['’]s\b| (?:is|was|has been)\b")
_WEEKDAYS = "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"
_WEEKDAY = re.compile(rf" (?:{'|'.join(name[:3] for name in _WEEKDAYS)})", re.IGNORECASE)


def written(day: date) -> str:
    return spoken(Period(day, day, "day"))


def written_span(first: date | None, last: date | None) -> str:
    """Such as "8 to 14 January 2024"."""
    if not (first and last):
        return "Undated"
    start = written(first).split()
    kept = 3 if first.year != last.year else 2 if first.month != last.month else int(first != last)
    return " ".join([*start[:kept], *["to"] * bool(kept), written(last)])


def with_dates_resolved(text: str, said: date | None) -> str:
    """A small model repeats "yesterday" even beside its date, so the words are replaced."""
    if said is None:
        return text
    for period in reversed(periods_in(text, said)):
        start, stop = period.at
        before, after = text[:start], text[stop:]
        is_a_name = text[start].isupper() and before.rstrip(" ")[-1:].isalpha()  # "USA Today"
        is_spelled_out = _DATE_FOLLOWS.match(after)  # "this Sunday, 26 October"
        if period.is_relative and not (is_a_name or is_spelled_out):
            resolved = in_words(period, text[start:stop])
            if not HANGUL.search(resolved):
                resolved = f"{'on' if period.unit in ('day', 'weekend') else 'in'} {resolved}"
            if _PREPOSITION.search(before[-12:]) or _IS_A_NOUN.match(after):
                resolved = resolved.removeprefix("on ").removeprefix("in ")
            if text[start].isupper():
                resolved = resolved[0].upper() + resolved[1:]
            text = f"{before}{resolved}{after}"
    return text


def in_words(period: Period, said: str) -> str:
    """`said` are the words that named it. A day keeps its weekday if they had one."""
    if HANGUL.search(said):
        return _korean(period)
    has_weekday = period.unit == "day" and period.is_relative and _WEEKDAY.search(said)
    return (
        f"{_WEEKDAYS[period.first.weekday()]} {spoken(period)}" if has_weekday else spoken(period)
    )


def _korean(period: Period) -> str:
    first = period.first
    year, month = f"{first.year}년", f"{first.year}년 {first.month}월"
    day = f"{month} {first.day}일"
    names = {"year": year, "month": month, "week": f"{day} 주간", "weekend": f"{day} 주말"}
    return names.get(period.unit, day)
