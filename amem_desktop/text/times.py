"""Times are kept as the source gave them, in ISO 8601, and only compared as numbers."""

from datetime import UTC, date, datetime


def epoch_seconds(time: str | None) -> float | None:
    """A time without an offset counts as UTC, so the order is the same on every computer."""
    if time is None:
        return None
    moment = datetime.fromisoformat(time)
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


def local_time(time: str) -> datetime:
    """As this computer's clock would show it. A time without an offset already is."""
    given = datetime.fromisoformat(time)
    try:
        return given.astimezone() if given.tzinfo else given
    except (OverflowError, OSError, ValueError):  # a year that the system's clock cannot hold
        return given


def local_day(time: str | None) -> date | None:
    return local_time(time).date() if time else None


def local_iso_day(time: str | None) -> str:
    return str(local_day(time) or "")


def wall_clock_seconds(time: str | None) -> float | None:
    """The local time counted as if it were UTC, so that every day is 86,400 of them."""
    return local_time(time).replace(tzinfo=UTC).timestamp() if time else None


def now_iso() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def readable_duration(seconds: float) -> str:
    if seconds < 50:
        return "under a minute"
    if seconds < 90 * 60:
        return f"about {max(1, round(seconds / 60))} min"
    if seconds < 48 * 3600:
        return f"about {round(seconds / 3600)} h"
    return f"about {round(seconds / 86400)} days"
