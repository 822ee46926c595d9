"""Finding the exports among a folder's downloads. Nothing of them is stored."""

import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from amem_desktop.errors import CancelledError, UnreadableLogError
from amem_desktop.jobs.task import Task
from amem_desktop.sources.formats import transcript
from amem_desktop.sources.formats.messengers import whatsapp
from amem_desktop.sources.formats.notes import markdown
from amem_desktop.sources.formats.reading import read_logs
from amem_desktop.sources.formats.tables import generic
from amem_desktop.sources.records import DateQuestion, LoggedConversation
from amem_desktop.watching.bookmarks import Bookmark, Bookmarks
from amem_desktop.watching.listing import Listing, Log
from amem_desktop.watching.records import Proposal

_ANY_DOCUMENT = markdown.FORMAT.name, transcript.NAME, generic.NAME
_SECONDS_TO_SETTLE, _SECONDS_TO_LOOK = 2, 5
_OLDEST_SECONDS = 30 * 86_400


class Proposing:
    def __init__(
        self, listing: Listing, bookmarks: Bookmarks, on_found: Callable[[Proposal, bool], object]
    ) -> None:
        """`on_found` is also told whether the file is new."""
        self._listing, self._bookmarks, self._on_found = listing, bookmarks, on_found
        self._waiting: dict[Path, Log] = {}

    def notice(self, logs: Iterable[Log]) -> None:
        for log in logs:
            if (mark := self._bookmarks[log.path]).stamp == log.stamp:
                if mark.awaits:
                    self._on_found(Proposal(str(log.path), mark.format), False)
            elif time.time() - log.modified < _OLDEST_SECONDS:
                self._waiting[log.path] = log

    def step(self, task: Task) -> None:
        settled = (
            e for e in self._waiting.values() if abs(time.time() - e.modified) > _SECONDS_TO_SETTLE
        )
        if not (log := max(settled, key=lambda each: each.modified, default=None)):
            return
        if (now := next(self._listing.under(log.path), None)) != log:  # it is still arriving
            del self._waiting[log.path]
            self.notice(filter(None, [now]))
            return
        name = _format_of(log.path, task)
        self._bookmarks[log.path] = Bookmark(log.stamp, format=name, awaits=bool(name))
        self._bookmarks.save()
        del self._waiting[log.path]
        if name:
            self._on_found(Proposal(str(log.path), name), True)


def _format_of(path: Path, task: Task) -> str:
    """By its first conversation. A large archive of something else is given up on."""
    looking, found = Task(), ""
    (limit := threading.Timer(_SECONDS_TO_LOOK, looking.cancel)).start()
    with task.on_cancel(looking.cancel), suppress(UnreadableLogError, CancelledError):
        for item in read_logs(path, looking):
            if isinstance(item, LoggedConversation) and item.format not in _ANY_DOCUMENT:
                found = item.format
            elif isinstance(item, DateQuestion) and not item.where.lower().endswith(".csv"):
                found = whatsapp.NAME
            if found:
                break
    limit.cancel()
    task.raise_if_cancelled()
    return found
