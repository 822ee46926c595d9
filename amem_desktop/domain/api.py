"""The engine's API, grouped by subject.

The engine implements these protocols and the service mirrors them from their annotations, so a
client in another process has the same interface. Arguments and results are plain records. A
`Task` argument carries progress one way and cancellation the other.
"""

from collections.abc import Callable
from typing import Protocol

from amem_desktop.domain.events import Event
from amem_desktop.domain.graph import Graph
from amem_desktop.domain.history import ActivityEntry, ModelCall
from amem_desktop.domain.logs import ImportReceipt
from amem_desktop.domain.notes import Note
from amem_desktop.domain.settings import ModelChoice, Settings
from amem_desktop.domain.task import Task
from amem_desktop.domain.views import Brief, NoteDetail, SearchResult
from amem_desktop.domain.work import ModelStatus, Problem, ProcessReport, QueueStatus, VaultStatus


class LogsApi(Protocol):
    def import_files(self, paths: list[str], task: Task) -> ImportReceipt:
        """Store what is new in these files, all or nothing, and make it keyword-searchable."""

    def export_turns(self, path: str, task: Task) -> int:
        """Write the transcript in the app's log format, and return the number of turns."""


class DraftsApi(Protocol):
    def finish(self, task: Task) -> None:
        """Embed and draft everything that waits for it."""

    def status(self) -> QueueStatus: ...


class NotesApi(Protocol):
    def create(self, content: str) -> Note: ...

    def briefs(self, note_ids: list[int]) -> list[Brief]: ...

    def detail(self, note_id: int) -> NoteDetail: ...

    def model_calls(self, note_id: int) -> list[ModelCall]: ...


class SearchApi(Protocol):
    def search(self, query: str, k: int, wait_for_embedder: bool) -> SearchResult:
        """The best `k` distinct turns or typed notes. While the embedder loads, a search that
        does not wait for it goes by keywords alone."""

    def warm_up(self) -> None:
        """Start loading the embedder in the background."""


class RefinementApi(Protocol):
    def enqueue(self, note_ids: list[int] | None) -> None:
        """Queue these notes ahead of the rest, or with None every draft, and resume."""

    def prioritise(self, note_ids: list[int]) -> None:
        """Move these notes to the front, if they are queued."""

    def set_paused(self, paused: bool) -> None: ...

    def clear(self) -> None:
        """Empty the queue. The notes stay drafts."""

    def retry_now(self) -> None:
        """Look for the model again at once."""

    def process(
        self, limit: int | None, choice: ModelChoice, wait: bool, task: Task
    ) -> ProcessReport:
        """Refine up to `limit` notes now. Without a model, either `wait` for one or fail."""

    def status(self) -> QueueStatus: ...

    def model_status(self, choice: ModelChoice) -> ModelStatus: ...


class AtlasApi(Protocol):
    def graph(self) -> Graph:
        """Every live note that has its place, and their links."""


class HistoryApi(Protocol):
    def activity(self, limit: int, before: int | None) -> list[ActivityEntry]:
        """Changes before the sequence number `before`, newest first."""


class VaultApi(Protocol):
    def status(self) -> VaultStatus: ...

    def check(self) -> list[Problem]: ...

    def settings(self) -> Settings: ...


class EngineApi(Protocol):
    @property
    def logs(self) -> LogsApi: ...
    @property
    def drafts(self) -> DraftsApi: ...
    @property
    def notes(self) -> NotesApi: ...
    @property
    def search(self) -> SearchApi: ...
    @property
    def refinement(self) -> RefinementApi: ...
    @property
    def atlas(self) -> AtlasApi: ...
    @property
    def history(self) -> HistoryApi: ...
    @property
    def vault(self) -> VaultApi: ...

    def attend(self, choice: ModelChoice, listener: Callable[[Event], None]) -> Callable[[], None]:
        """Receive events, and keep background work going, until the result is called.

        Queues run only while somebody attends, so a command never sets off work it did not ask
        for, and closing the window lets the computer rest.
        """

    def close(self) -> None: ...
