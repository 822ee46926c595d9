"""An open file, on disk or inside an archive, and its place on the progress bar."""

import time
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import IO

from amem_desktop.jobs.task import Task

_SECONDS_BETWEEN_REPORTS = 0.1


@dataclass(frozen=True)
class InputFile:
    name: str  # as shown to the user, such as "export.zip/conversations.json"
    stream: IO[bytes]
    size: int
    # This file's range within the total bytes of the import, for progress.
    progress_start: float
    progress_span: float

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name)

    def progress_at(self, position: int) -> float:
        return self.progress_start + self.progress_span * min(position / max(self.size, 1), 1)


class Meter:
    """Reports progress sparingly and never backwards, although files are read more than once.

    Without a total it only watches for cancellation.
    """

    def __init__(self, task: Task, total: int | None) -> None:
        self._task = task
        self._total = total
        self._done = 0
        self._next_report = 0.0

    def reach(self, source: InputFile, position: int) -> None:
        self._done = max(self._done, int(source.progress_at(position)))
        if self._total is not None and (now := time.monotonic()) >= self._next_report:
            self._next_report = now + _SECONDS_BETWEEN_REPORTS
            self._task.report(f"Reading {source.path.name}", self._done, self._total)
        self._task.raise_if_cancelled()
