"""The engine's API, grouped by subject.

The engine implements these protocols and the service mirrors them from their annotations, so a
client in another process has the same interface. Arguments and results are plain records. A
`Task` argument carries progress one way and cancellation the other.
"""

from collections.abc import Callable
from typing import Protocol

from amem_desktop.domain.answers import Evidence, Exchange, Thread
from amem_desktop.domain.backups import Backup
from amem_desktop.domain.episodes_api import AgentApi, EpisodesApi, TuningApi
from amem_desktop.domain.erasure import ErasureApi
from amem_desktop.domain.events import Event
from amem_desktop.domain.graph import Comparison, Graph, LayoutStatus, Level, View
from amem_desktop.domain.guests import GuestsApi, HostingApi, ItemsApi
from amem_desktop.domain.history import ActivityEntry, ModelCall, Timeline, UndoSteps
from amem_desktop.domain.logs import ImportReceipt
from amem_desktop.domain.model_setup import ModelsApi
from amem_desktop.domain.notes import Note, NoteEdit, Relation
from amem_desktop.domain.relevance import (
    Explanation,
    Memory,
    Ranking,
    RelevanceMatrix,
    RelevanceSummary,
)
from amem_desktop.domain.search import Rerank, SearchOptions
from amem_desktop.domain.settings import ModelChoice, Settings
from amem_desktop.domain.task import Task
from amem_desktop.domain.transfer import (
    Exported,
    ExportFormat,
    ImportOptions,
    ImportPreview,
    Secrets,
)
from amem_desktop.domain.views import Brief, NoteDetail, SearchResult, Transcript
from amem_desktop.domain.work import ModelStatus, Problem, ProcessReport, QueueStatus, VaultStatus
from amem_desktop.domain.workspace import (
    Amendment,
    Budget,
    Finding,
    Overview,
    RunReport,
    Step,
    Strategy,
    Table,
    Tool,
)


class LogsApi(Protocol):
    def preview(self, paths: list[str], options: ImportOptions, task: Task) -> ImportPreview:
        """What importing these files would do. Nothing is stored."""

    def import_files(self, paths: list[str], options: ImportOptions, task: Task) -> ImportReceipt:
        """Store what is new in these files, all or nothing, and make it keyword-searchable.
        An archive is restored, if the vault is empty."""

    def transcript(self, turn_id: int, before: int, after: int) -> Transcript:
        """A turn, with up to so many of its conversation's turns before and after it."""


class ExportsApi(Protocol):
    def write(
        self,
        kind: ExportFormat,
        path: str,
        note_ids: list[int] | None,
        secrets: Secrets,
        task: Task,
    ) -> Exported:
        """Write the vault, or these notes, whole or not at all. The count is of `kind.unit`."""


class DraftsApi(Protocol):
    def finish(self, task: Task) -> None:
        """Embed and draft everything that waits for it."""

    def finish_notes(self, task: Task) -> None:
        """Only the notes that were typed or edited, and if the embedder cannot load, not those."""

    def status(self) -> QueueStatus: ...


class NotesApi(Protocol):
    def create(self, content: str) -> Note: ...

    def briefs(self, note_ids: list[int]) -> list[Brief]: ...

    def detail(self, note_id: int) -> NoteDetail: ...

    def model_calls(self, note_id: int) -> list[ModelCall]: ...

    def archived(self) -> list[int]:
        """The archived notes, those archived last first."""


class EditsApi(Protocol):
    """Each call is one change by the user, which Undo takes back."""

    def edit(self, note_id: int, edit: NoteEdit) -> None:
        """Change these fields, and lock them against the model."""

    def set_locked(self, note_id: int, field: str, locked: bool) -> None: ...

    def tag(self, note_ids: list[int], tag: str) -> None: ...

    def link(self, source: int, target: int, relation: Relation, reason: str) -> None:
        """Link two notes, or change the link that they have."""

    def unlink(self, first: int, second: int) -> None:
        """Remove a link for good: only the user can link the pair again."""

    def merge(self, note_ids: list[int]) -> int:
        """Fold the notes into the earliest of them, archive the rest, and return its id."""

    def archive(self, note_ids: list[int]) -> None: ...

    def restore(self, note_ids: list[int]) -> None: ...


class SearchApi(Protocol):
    def search(self, query: str, k: int, options: SearchOptions) -> SearchResult:
        """The best `k` distinct turns or typed notes."""

    def rerank(
        self, query: str, k: int, how: Rerank, choice: ModelChoice, task: Task
    ) -> SearchResult:
        """The same with linked notes, after a judge has scored some candidates. Unless `how` is
        off, the query becomes a column of the relevance matrix."""

    def warm_up(self) -> None:
        """Start loading the embedder in the background."""

    def use_embedder(self, name: str) -> None:
        """Change the embedder for good. Text is found by its keywords until it is embedded."""


class AskApi(Protocol):
    """`follows` is the id of the exchange before, for a question in the same conversation."""

    def glance(self, question: str, follows: int | None) -> list[Evidence]:
        """The evidence before reranking, at once. Nothing is stored."""

    def gather(
        self, question: str, follows: int | None, choice: ModelChoice, task: Task
    ) -> Exchange:
        """Find, rerank and store the evidence. If it is plainly beside the point, the outcome is
        already "not found", and `answer` asks the model all the same."""

    def answer(self, exchange_id: int, choice: ModelChoice, task: Task) -> Exchange:
        """Let the model answer from that evidence. The task's progress has the text so far."""

    def threads(self, count: int) -> list[Thread]:
        """The latest conversations, newest first."""

    def thread(self, exchange_id: int) -> list[Exchange]:
        """The whole conversation that an exchange belongs to."""

    def prompt(self, exchange_id: int) -> str:
        """Exactly what the model was sent."""


class TeachingApi(Protocol):
    def mark_good(self, exchange_id: int, good: bool) -> None:
        """Keep an answer as an example for similar questions, or stop doing so."""

    def propose(
        self, exchange_id: int, correction: str, choice: ModelChoice, task: Task
    ) -> Amendment:
        """What a correction would change in the assistant's instructions. Nothing is changed."""

    def accept(self, amendment: Amendment) -> None: ...


class RelevanceApi(Protocol):
    """A memory's `key` is its turn's id, or the negated id of a note that has no turn."""

    def matrix(self, queries: int, rows: int | None) -> RelevanceMatrix:
        """The latest queries, and the memories that ranked best for them, or all."""

    def summary(self) -> RelevanceSummary: ...

    def memories(self, keys: list[int]) -> list[Memory]: ...

    def ranking(self, query_id: int) -> Ranking: ...

    def explain(self, query_id: int, key: int) -> Explanation:
        """The stage that dropped a memory."""

    def judge(self, query_id: int, key: int, choice: ModelChoice, task: Task) -> None:
        """Judge one cell now."""

    def correct(self, query_id: int, key: int, relevant: bool | None) -> None:
        """Raise or lower a memory for later queries like this one. None takes that back."""

    def forget(self, query_id: int | None) -> None:
        """Delete a query with the rest of its conversation, or with None every query."""


class WorkspaceApi(Protocol):
    """Entries are notes, so they are edited, locked and reverted as notes are."""

    def run(self, budget: Budget, choice: ModelChoice, task: Task) -> RunReport:
        """Let the model read the turns that it has not read. Each step is stored as it is taken."""

    def overview(self) -> Overview: ...

    def steps(self, count: int, tool: Tool | None) -> list[Step]:
        """The latest, of one tool or of all, newest first."""

    def review(self, task: Task) -> list[Finding]: ...

    def sql(self, query: str, most_rows: int, task: Task) -> Table:
        """One SELECT on the table `turns`."""

    def strategies(self) -> list[Strategy]:
        """Oldest first. The last that was adopted is in use."""

    def refine_strategy(self, choice: ModelChoice, task: Task) -> Strategy:
        """Let the model write a new version, and adopt it if it does better on probe questions."""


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
    def graph(self, view: View, at: int | None) -> Graph:
        """The notes that have a place in the view, and their links: now, or as they were after
        the change `at`. A map is made when first asked for, and `LayoutChanged` follows."""

    def status(self, view: View) -> LayoutStatus: ...

    def refit(self, view: View) -> None:
        """Lay the view out afresh in the background, turned to match the old layout."""

    def cancel_fit(self, view: View) -> None:
        """Stop the running fit. The view keeps its places until `refit` is called."""

    def rename(self, view: View, level: Level, cluster: int, name: str) -> None:
        """Give a cluster a name that outlasts refits. An empty one brings back its own."""

    def compare(self, view: View, task: Task) -> Comparison: ...


class HistoryApi(Protocol):
    def activity(self, limit: int, before: int | None) -> list[ActivityEntry]:
        """Changes before the sequence number `before`, newest first."""

    def steps(self) -> UndoSteps: ...

    def undo(self) -> str:
        """Take back the user's last change that still stands, and return its summary."""

    def redo(self) -> str: ...

    def revert(self, seq: int, note_id: int | None) -> None:
        """Take back any change; with `note_id`, a change to many notes for that one alone."""

    def timeline(self) -> Timeline: ...


class VaultApi(Protocol):
    def status(self) -> VaultStatus: ...

    def check(self) -> list[Problem]:
        """Read the whole file, and verify the references and the keyword index."""

    def repair(self) -> list[Problem]:
        """Mend what can be rebuilt from the rest, and return what was mended."""

    def back_up(self) -> Backup: ...

    def backup_failure(self) -> str:
        """Why the latest automatic backup was not made, if it was not."""

    def settings(self) -> Settings: ...

    def set_settings(self, settings: Settings) -> None:
        """Store the user's choices. The embedder and the pause are not set through here."""


class EngineApi(Protocol):
    @property
    def logs(self) -> LogsApi: ...
    @property
    def exports(self) -> ExportsApi: ...
    @property
    def drafts(self) -> DraftsApi: ...
    @property
    def notes(self) -> NotesApi: ...
    @property
    def edits(self) -> EditsApi: ...
    @property
    def models(self) -> ModelsApi: ...
    @property
    def search(self) -> SearchApi: ...
    @property
    def ask(self) -> AskApi: ...
    @property
    def teaching(self) -> TeachingApi: ...
    @property
    def relevance(self) -> RelevanceApi: ...
    @property
    def workspace(self) -> WorkspaceApi: ...
    @property
    def episodes(self) -> EpisodesApi: ...
    @property
    def agent(self) -> AgentApi: ...
    @property
    def tuning(self) -> TuningApi: ...
    @property
    def guests(self) -> GuestsApi: ...
    @property
    def hosting(self) -> HostingApi: ...
    @property
    def items(self) -> ItemsApi: ...
    @property
    def refinement(self) -> RefinementApi: ...
    @property
    def atlas(self) -> AtlasApi: ...
    @property
    def history(self) -> HistoryApi: ...
    @property
    def erasure(self) -> ErasureApi: ...
    @property
    def vault(self) -> VaultApi: ...

    def attend(self, choice: ModelChoice, listener: Callable[[Event], None]) -> Callable[[], None]:
        """Receive events, and keep background work going, until the result is called.

        Queues run only while somebody attends, so a command never sets off work it did not ask
        for, and closing the window lets the computer rest.
        """

    def close(self) -> None: ...
