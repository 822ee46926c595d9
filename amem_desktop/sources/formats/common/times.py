"""Turns the times that sources write into ISO 8601 text."""

import re
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from amem_desktop.text import times

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_EPOCH_TEXT = re.compile(r"\d{9,19}(\.\d+)?", re.ASCII)
_YEAR_FIRST_DATE = re.compile(r"\d{4}[/.]\d\d[/.]\d\d")
# `fromisoformat` takes any character between date and time.
_ISO_SHAPE = re.compile(r"[-\dW]{7,10}(T[-+:.,\dZ]+)?", re.ASCII)
# As seconds this is the year 5138, so anything larger counts in a smaller unit.
_MAX_EPOCH_SECONDS = 10**11


def iso_time(value: object) -> str | None:
    """ISO 8601 text as it is, an epoch time in UTC, and None for anything else."""
    if isinstance(value, str):
        text = value.strip()
        return _from_epoch(float(text)) if _EPOCH_TEXT.fullmatch(text) else _from_text(text)
    seconds = _epoch_number(value)
    return _from_epoch(seconds) if seconds else None


def epoch_seconds(value: object) -> float:
    """For comparing times. Wall-clock time counts as UTC, and no time as 0."""
    return times.epoch_seconds(iso_time(value)) or 0


def _epoch_number(value: object) -> float:
    """The value if it could be an epoch time, or else 0."""
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
        return 0
    return float(value) if 0 < value < 10**20 else 0


def _from_epoch(number: float) -> str:
    while number >= _MAX_EPOCH_SECONDS:
        number /= 1000
    return (_EPOCH + timedelta(seconds=number)).isoformat().replace("+00:00", "Z")


def _from_text(text: str) -> str | None:
    text = text.upper().replace(" UTC", "Z").replace(" ", "T", 1).replace(" ", "")
    if _YEAR_FIRST_DATE.match(text):
        text = f"{text[:4]}-{text[5:7]}-{text[8:]}"
    if not _ISO_SHAPE.fullmatch(text):
        return None
    try:
        datetime.fromisoformat(text)
    except ValueError:
        return None
    return text
