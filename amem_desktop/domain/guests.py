"""Programs that use a vault beside its owner: who they are, and what they may see and do."""

from dataclasses import dataclass
from typing import Protocol

from amem_desktop.domain.episodes import Episode, Experience, Recollection
from amem_desktop.domain.notes import Note, NoteEdit, Turn
from amem_desktop.domain.settings import ModelChoice
from amem_desktop.domain.task import Task
from amem_desktop.domain.views import Neighbour, SearchResult


@dataclass(frozen=True)
class Guest:
    name: str
    visit: str  # unique; what is written in one visit can be reverted together


@dataclass(frozen=True)
class Visit:
    group: int
    name: str
    changes: int
    first: float  # seconds since the epoch
    last: float
    reverted: bool


@dataclass(frozen=True)
class SourceShare:
    """An account, file or folder, and how much of it agents may read."""

    source: str  # no other source has this name
    conversations: int
    shared: int
    turns: int
    hidden_turns: int
    withheld_turns: int  # those of them in conversations that were hidden one by one
    episodes: int
    hidden_episodes: int
    latest_title: str  # to know it by

    @property
    def is_shared(self) -> bool:
        return self.shared > 0 or self.hidden_episodes < self.episodes


@dataclass(frozen=True)
class ConversationShare:
    id: int
    title: str
    turns: int
    hidden_turns: int


@dataclass(frozen=True)
class GuestStatus:
    memories: int
    hidden_conversations: int
    episodes: int
    hidden_episodes: int


@dataclass(frozen=True)
class Suggestion:
    sources: tuple[Experience, ...]
    strategy: str | None = None
    problem: str = ""  # why no model wrote one


@dataclass(frozen=True)
class Item:
    """A value under a key. It lives in a note, whose text is what a search finds it by."""

    namespace: tuple[str, ...]
    key: str
    value: str  # JSON
    texts: tuple[str, ...] = ()
    created_at: float = 0.0
    updated_at: float = 0.0


class GuestsApi(Protocol):
    """Nothing here shows what the user has not shared, or what came of it, and secrets are
    masked. A write with a `request` that was seen before is not made again."""

    def warm_up(self) -> None:
        """Prepare for the first search."""

    def add(self, guest: Guest, content: str, tags: list[str], request: str) -> Note:
        """If this guest has said the same before, that note gets the tags and is returned."""

    def update(self, guest: Guest, note_id: int, edit: NoteEdit) -> Note: ...

    def delete(self, guest: Guest, note_id: int, request: str) -> None:
        """Archive it."""

    def record_episode(self, guest: Guest, episode: Episode, request: str) -> Episode: ...

    def get(self, note_id: int) -> Note: ...

    def latest(self, count: int, before: int | None, tag: str | None) -> list[Note]:
        """By id, descending."""

    def search(self, query: str, k: int, choice: ModelChoice, task: Task) -> SearchResult:
        """Reranked, so it becomes a column of the relevance matrix."""

    def related(self, note_id: int, task: Task) -> list[Neighbour]: ...

    def source(self, note_id: int, around: int) -> list[Turn]:
        """The turns that a note came from or cites, with their neighbours."""

    def workspace(self) -> list[Note]: ...

    def suggest(self, wanted: Recollection, choice: ModelChoice, task: Task) -> Suggestion: ...

    def status(self) -> GuestStatus: ...


class HostingApi(Protocol):
    """The owner's side."""

    def sources(self) -> list[SourceShare]: ...

    def share(self, source: str, shared: bool) -> None:
        """What the source has now, but for conversations that were hidden one by one. What a
        later import adds starts hidden."""

    def conversations(self, source: str) -> list[ConversationShare]:
        """The latest first."""

    def share_conversations(self, ids: list[int], shared: bool) -> None: ...

    def visits(self, count: int) -> list[Visit]:
        """Newest first."""

    def revert_visit(self, group: int) -> None:
        """Take back all that it wrote, as one change."""


class ItemsApi(Protocol):
    def put(self, guest: Guest, items: list[Item]) -> None:
        """All or nothing. An item with an empty value is deleted."""

    def get(self, namespace: list[str], key: str) -> Item | None: ...

    def under(self, prefix: list[str]) -> list[Item]:
        """Namespace by namespace, each in the order first written."""

    def likeness(self, query: str, texts: list[str], task: Task) -> list[float]:
        """Each text's cosine with the query."""
