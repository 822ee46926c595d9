"""Times are kept as the source gave them, in ISO 8601, and only compared as numbers."""

from datetime import UTC, datetime


def epoch_seconds(time: str | None) -> float | None:
    """A time without an offset counts as UTC, so the order is the same on every computer."""
    if time is None:
        return None
    moment = datetime.fromisoformat(time)
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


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
