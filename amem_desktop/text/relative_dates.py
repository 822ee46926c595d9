"""Relative dates, resolved against the day on which they were said."""

import re
from datetime import date

from amem_desktop.text.dates import MONTHS, Period, periods_in, spoken
from amem_desktop.text.strings import HANGUL

_PREPOSITION = re.compile(r"\b(?:since|from|until|till|by|of|for|before|after|than|about) $", re.I)
_DATE_FOLLOWS = re.compile(rf",? \(?(?:\d\d? (?:{'|'.join(MONTHS)})|(?:{'|'.join(MONTHS)}) \d)")


def written(day: date) -> str:
    return spoken(Period(day, day, "day"))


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
            is_korean = HANGUL.search(text[start:stop])
            resolved = _korean(period) if is_korean else _english(period, said)
            if _PREPOSITION.search(before[-12:]) or after.startswith(("'s", "’s")):
                resolved = resolved.removeprefix("on ").removeprefix("in ")
            text = f"{before}{resolved}{after}"
    return text


def _english(period: Period, said: date) -> str:
    if period.unit in ("week", "weekend"):  # "last week" is seldom meant as Monday to Sunday
        if 0 < (said - period.last).days <= 7:
            return f"the {period.unit} before {written(said)}"
        if 0 < (period.first - said).days <= 7:
            return f"the {period.unit} after {written(said)}"
        return spoken(period)
    return f"{'on' if period.unit == 'day' else 'in'} {spoken(period)}"


def _korean(period: Period) -> str:
    first = period.first
    year, month = f"{first.year}년", f"{first.year}년 {first.month}월"
    day = f"{month} {first.day}일"
    names = {"year": year, "month": month, "week": f"{day} 주간", "weekend": f"{day} 주말"}
    return names.get(period.unit, day)
