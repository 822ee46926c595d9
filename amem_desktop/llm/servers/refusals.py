"""Translate a model server's HTTP errors, and track how long to wait when it is busy."""

import json
import math
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import TypeVar

from amem_desktop.errors import AmemError, ModelUnavailableError, NoReplyError
from amem_desktop.jobs.task import Task
from amem_desktop.text.strings import one_line

T = TypeVar("T")
_BUSY_STATUSES = {429, 503}
# The server is at fault, not the prompt: no access or credit, no such model, or a dead gateway.
_SERVER_STATUSES = {401, 402, 403, 404, 407, 502}
_BACKOFF_SECONDS = (1.0, 2.0, 4.0)
_LONGEST_WAIT_SECONDS = 24 * 3600.0
# When each server may be asked again. A Retry-After applies to all threads.
_not_before: dict[str, float] = {}


class ServerBusyError(ModelUnavailableError):
    def __init__(self, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class ReportedError(NoReplyError):
    def __init__(self, message: str, in_full: str) -> None:
        super().__init__(message)
        self.in_full = in_full


def explain(url: str, status: int, headers: Mapping[str, str], body: str) -> AmemError:
    told = one_line(_message(body), 160) or f"HTTP {status}"
    reported = f"The server reported “{told}”."
    if status in _BUSY_STATUSES:
        if seconds := _retry_after(headers.get("retry-after", "")):
            _not_before[url] = time.monotonic() + seconds
        if "loading" in told.casefold():
            return ServerBusyError(f"The server at {url} is still loading its model.", seconds)
        return _told_to_wait(url, seconds) if seconds else ServerBusyError(reported)
    if 300 <= status < 400:
        target = one_line(headers.get("location", "").partition("?")[0], 120) or "another address"
        return ModelUnavailableError(
            f"The server at {url} redirects to {target}; if you trust that, make it the address."
        )
    if status in _SERVER_STATUSES:
        return ModelUnavailableError(reported)
    return ReportedError(reported, body)


def raise_if_told_to_wait(url: str) -> None:
    if (seconds := _not_before.get(url, 0) - time.monotonic()) > 0:
        raise _told_to_wait(url, seconds)


def retry_while_busy(request: Callable[[], T], longest_wait: float, task: Task) -> T:
    for backoff in _BACKOFF_SECONDS:
        try:
            return request()
        except ServerBusyError as error:
            if (seconds := max(error.retry_after, backoff)) > longest_wait:
                raise
            task.report(str(error))
            task.sleep(seconds)
    return request()


def _told_to_wait(url: str, seconds: float) -> ServerBusyError:
    message = f"The server at {url} is busy, and asks for a wait of {math.ceil(seconds):,} s."
    return ServerBusyError(message, seconds)


def _retry_after(header: str) -> float:
    """The header holds either seconds or a date."""
    try:
        seconds = float(header)
    except ValueError:
        try:
            seconds = parsedate_to_datetime(header).timestamp() - time.time()
        except (ValueError, OverflowError):
            return 0
    return min(seconds, _LONGEST_WAIT_SECONDS) if seconds > 0 else 0


def _message(body: str) -> str:
    """Servers say `{"error": "…"}`, `{"error": {"message": "…"}}`, `{"detail": …}` and more."""
    with suppress(ValueError, RecursionError):
        told = json.loads(body)
        for name in ("error", "message", "detail"):
            told = told.get(name, told) if isinstance(told, dict) else told
        return str(told or "")
    return "" if body.lstrip().startswith("<") else body  # a proxy's web page says nothing more
