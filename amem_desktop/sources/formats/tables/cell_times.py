"""The times that spreadsheets and databases put in a cell."""

import re
from datetime import datetime, timedelta

from amem_desktop.sources.formats.common.times import iso_time
from amem_desktop.sources.formats.common.written_times import WrittenTime, written_time

_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_SPREADSHEET_DAYS = re.compile(r"[3-6]\d{4}(?:[.,]\d{1,20})?", re.ASCII)
_COMPACT = re.compile(
    r"((?:19|20)\d\d)(\d\d)(\d\d)(?:[T _]?(\d\d):?(\d\d):?(\d\d)?(Z?))?", re.ASCII
)


def cell_time(cell: str) -> WrittenTime | None:
    if _SPREADSHEET_DAYS.fullmatch(cell):
        seconds = round(float(cell.replace(",", ".")) * 86_400)
        moment = _SPREADSHEET_EPOCH + timedelta(seconds=seconds)
        return written_time(str(moment.date() if cell.isdecimal() else moment))
    if compact := _COMPACT.fullmatch(cell):
        year, month, day, hour, minute, second, zone = compact.groups()
        clock = f" {hour}:{minute}:{second or '00'}{zone}" if hour else ""
        return written_time(f"{year}-{month}-{day}{clock}")
    return written_time(cell) or written_time(iso_time(cell) or "")
