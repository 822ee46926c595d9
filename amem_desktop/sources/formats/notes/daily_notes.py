"""The date in the name of a daily note."""

import re
from pathlib import PurePosixPath

from amem_desktop.sources.formats.common.written_times import WrittenDate, written_time
from amem_desktop.sources.records import DateOrder

_USUAL_ORDERS = (DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST)
_MONTH = r"[a-z]{3,9}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_YEAR = r"(?:19|20)\d\d"
_DATE = re.compile(
    rf"""(?<![\da-z])(?:
    {_YEAR}[-. ]+(?:\d\d?|{_MONTH})[-. ]+\d\d?
    |{_YEAR}[년年][ ]?\d\d?[월月][ ]?\d\d?[일日]
    |{_DAY}[-. ]+(?:\d\d?|{_MONTH})[-., ]+{_YEAR}
    |{_MONTH}[- ]{_DAY}[-, ]+{_YEAR}
    )(?!\d)""",
    re.VERBOSE | re.IGNORECASE,
)
# With a clock after it, this is also how a Zettelkasten names its notes.
_COMPACT = re.compile(rf"(?<![\da-z])({_YEAR})(\d\d)(\d\d)(?:\d{{4}}|\d{{6}})?(?!\d)")
_IN_FOLDERS = re.compile(rf"(?<!\d)({_YEAR})[-/](\d\d?)[^/\d]{{0,12}}/(?:\2-)?(\d\d?)$")


def day_in_path(path: PurePosixPath) -> WrittenDate | None:
    name = path.stem.replace("_", "-")
    spelt = [match[0] for match in _DATE.finditer(name)]
    numbered = [_COMPACT.search(name), _IN_FOLDERS.search(f"{path.parent}/{name}")]
    spelt += ["-".join(match.groups()) for match in numbered if match]
    days = (time.date for time in map(written_time, spelt) if time)
    return next((day for day in days if possible_orders(day)), None)


def possible_orders(day: WrittenDate) -> set[DateOrder]:
    return {order for order in _USUAL_ORDERS if day.iso(order)}


def only_reading(day: WrittenDate, orders: set[DateOrder], answer: DateOrder | None) -> str | None:
    """The date, if it is unambiguous under `orders`, the date orders that fit all notes' names."""
    orders = orders & possible_orders(day) or possible_orders(day)
    readings = {day.iso(order) for order in ({answer} if answer in orders else orders)}
    return readings.pop() if len(readings) == 1 else None
