"""Taking in the files of one folder that have changed, each once it is ready."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeAlias

from amem_desktop.agents import sharing_store
from amem_desktop.errors import UnreadableLogError
from amem_desktop.jobs.task import Task
from amem_desktop.sources import turn_store
from amem_desktop.sources.files.disk import DiskFile
from amem_desktop.sources.formats.coding_agents import claude_code, codex, vscode_copilot
from amem_desktop.sources.formats.log_format import LogItem
from amem_desktop.sources.formats.notes import markdown
from amem_desktop.sources.formats.reading import read_files
from amem_desktop.sources.operations import Imports
from amem_desktop.sources.records import ImportReceipt, LoggedConversation
from amem_desktop.sources.source_store import watched_account
from amem_desktop.vault.storage.session import Session
from amem_desktop.vault.vault import Vault
from amem_desktop.watching import growing
from amem_desktop.watching.bookmarks import Bookmark, Bookmarks, seal
from amem_desktop.watching.listing import Listing, Log
from amem_desktop.watching.records import TookIn

TakeEpisodes: TypeAlias = Callable[
    [Path, Sequence[Path], Task, Callable[[Session], object]], object
]

# How many seconds a file must have been left alone.
_COPIED, _REWRITTEN, _LINE_FINISHED, _WORK_FINISHED = 1, 30, 60, 600
_REWRITTEN_FORMATS = markdown.FORMAT.name, vscode_copilot.NAME  # each version would be stored
_WITH_EPISODES = claude_code.NAME, codex.NAME
_LINE_BY_LINE = ".jsonl", ".ndjson", ".txt", ".log", ".csv", ".tsv"
_BATCH_FILES, _BATCH_BYTES = 500, 8_000_000


@dataclass(frozen=True)
class _Ready:
    log: Log
    file: DiskFile  # without a line that may be half written
    bookmark: Bookmark  # as it will be once the file is read


class Taking:
    def __init__(
        self,
        vault: Vault,
        imports: Imports,
        take_episodes: TakeEpisodes,
        listing: Listing,
        bookmarks: Bookmarks,
    ) -> None:
        self._vault, self._imports, self._take_episodes = vault, imports, take_episodes
        self._listing, self._bookmarks = listing, bookmarks
        self._waiting: dict[Path, Log] = {}
        self._due: dict[Path, float] = {}

    def notice(self, logs: Iterable[Log]) -> None:
        for log in logs:
            if (mark := self._bookmarks[log.path]).stamp != log.stamp or mark.awaits:
                self._waiting[log.path], self._due[log.path] = log, 0

    def step(self, task: Task) -> None:
        """Take in one batch, the latest files first, so that a new turn never waits long."""
        now, batch, finished, size = time.time(), list[_Ready](), list[Log](), 0
        due = [log for path, log in self._waiting.items() if self._due[path] <= now]
        for log in sorted(due, key=lambda each: -each.modified):
            if size > _BATCH_BYTES or len(batch) + len(finished) == _BATCH_FILES:
                break
            if self._bookmarks[log.path].stamp == log.stamp:
                if self._has_rested(log, _WORK_FINISHED):
                    finished.append(log)
                    size += log.size
                continue
            try:
                if (ready := self._ready(log)) and not self._take_growth(ready, task):
                    batch.append(ready)
                    size += ready.file.size
            except OSError:  # it has gone, and will be noticed if it comes back
                self._waiting.pop(log.path, None)
        self._take_whole(batch, task)
        self._take_finished(finished, task)

    def _has_rested(self, log: Log, seconds: float) -> bool:
        """A time in the future is another computer's, and no reason to wait."""
        self._due[log.path] = log.modified + seconds
        return not -1 < time.time() - log.modified < seconds

    def _ready(self, log: Log) -> _Ready | None:
        mark, suffix = self._bookmarks[log.path], log.path.suffix.lower()
        is_lines = suffix in _LINE_BY_LINE or mark.format in growing.ONLY_APPENDED_TO
        rest = _REWRITTEN if mark.format in _REWRITTEN_FORMATS else 0 if is_lines else _COPIED
        if rest and not self._has_rested(log, rest):
            return None
        offset = stop = growing.end_of_last_line(log.path, log.size) if is_lines else log.size
        if (
            stop == log.size
            or growing.is_whole_record(log.path, stop, log.size)
            or self._has_rested(log, _LINE_FINISHED)
        ):
            stop = log.size
        file = replace(self._listing.as_read(log.path, stop), parts=(range(stop),))
        stamp = log.stamp if stop == log.size else 0
        return _Ready(log, file, Bookmark(stamp, offset, seal(log.path, offset), mark.format))

    def _take_growth(self, ready: _Ready, task: Task) -> bool:
        mark, file = self._bookmarks[ready.log.path], ready.file
        if not (mark.offset <= file.size and mark.seal == seal(file.path, mark.offset)):
            return False
        if mark.offset < file.size:
            is_appended = mark.format in growing.ONLY_APPENDED_TO
            is_small = file.size - mark.offset < _BATCH_BYTES
            if not (
                is_appended and is_small and (grown := growing.growth(file, mark.offset, task))
            ):
                return False
            with self._vault.read() as session:
                stored = {row[3] for row in turn_store.identities(session, grown.conversations)}
            if (logged := grown.without_strays(stored)) is None:
                return False
            self._tell(self._imports.take_in(self._listing.root, logged, task, self._share, logged))
        elif ready.bookmark.stamp and mark.stamp:
            return False  # it has its old length, and so was changed in place
        self._done([ready])
        return True

    def _take_whole(self, batch: list[_Ready], task: Task) -> None:
        if not batch:
            return
        by_name, root = {each.file.name: each for each in batch}, self._listing.root
        beside = self._listing.context_of(each.log for each in batch)
        files = [e.file for e in sorted(batch, key=lambda each: each.log.modified) if e.file.size]

        def items() -> Iterator[LogItem]:
            with suppress(UnreadableLogError):  # each file's cause has been given
                for item in read_files(root, files, task, beside=beside):
                    if isinstance(item, LoggedConversation) and item.file in by_name:
                        by_name[item.file].bookmark.format = item.format
                    yield item

        receipt = self._imports.take_in(root, items(), task, self._share)
        self._tell(receipt)
        failed = {
            each.where.removeprefix("the rest of ")
            for each in receipt.skipped
            if each.why.startswith(("it cannot be read", "it does not exist"))
        }
        for each in batch:
            if each.file.name in failed:  # until the next listing of the folder
                del self._waiting[each.log.path]
        self._done([each for each in batch if each.file.name not in failed])

    def _take_finished(self, logs: list[Log], task: Task) -> None:
        if logs:
            self._take_episodes(self._listing.root, [log.path for log in logs], task, self._share)
            for log in logs:
                self._bookmarks[log.path].awaits = False
                del self._waiting[log.path]
            self._bookmarks.save()

    def _done(self, taken: list[_Ready]) -> None:
        """Only now, so that after a kill a file is read again and never missed."""
        for each in taken:
            each.bookmark.awaits = each.bookmark.format in _WITH_EPISODES
            self._bookmarks[each.log.path] = each.bookmark
            if each.bookmark.stamp and not each.bookmark.awaits:
                del self._waiting[each.log.path]
        self._bookmarks.save()

    def _share(self, session: Session) -> None:
        if sharing_store.is_shared_ahead(session, account := watched_account(self._listing.root)):
            sharing_store.share_watched(session, self._vault.record_kinds, account, shared=True)

    def _tell(self, receipt: ImportReceipt) -> None:
        if receipt.added or receipt.skipped:
            event = TookIn(str(self._listing.root), receipt.added, receipt.skipped)
            self._vault.events.publish(event)
