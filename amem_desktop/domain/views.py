"""Read-only answers that gather several records for a front end."""

from dataclasses import dataclass

from amem_desktop.domain.history import NoteVersion
from amem_desktop.domain.notes import Link, Note, NoteState, Turn
from amem_desktop.domain.text import one_line


@dataclass(frozen=True)
class Brief:
    """Enough of a note for a label or a row."""

    id: int
    title: str
    gist: str
    speaker: str
    time: str | None
    state: NoteState

    @classmethod
    def of(cls, note: Note) -> "Brief":
        gist = one_line(note.context or note.content, 240)
        return cls(note.id, note.title, gist, note.speaker, note.time, note.state)


@dataclass(frozen=True)
class Neighbour:
    link: Link
    note: Note


@dataclass(frozen=True)
class NoteDetail:
    note: Note
    turns: tuple[Turn, ...]
    neighbours: tuple[Neighbour, ...]
    versions: tuple[NoteVersion, ...]  # newest first
    queued: bool
    failure: str | None  # why the model could not refine it


@dataclass(frozen=True)
class Transcript:
    """A stretch of one conversation."""

    turns: tuple[Turn, ...]
    note_ids: dict[int, int]  # by turn, for those that have a live note
    earlier: int  # how many turns come before these
    later: int


@dataclass(frozen=True)
class Hit:
    score: float
    note: Note | None
    turn: Turn | None
    linked: tuple[Neighbour, ...] = ()  # come with the hit, and do not count toward k

    @property
    def key(self) -> int:
        """As in the relevance matrix."""
        return self.turn.id if self.turn else -self.note.id if self.note else 0

    @property
    def text(self) -> str:
        return self.turn.text if self.turn else self.note.content if self.note else ""


@dataclass(frozen=True)
class SearchResult:
    hits: tuple[Hit, ...]
    judged: int = 0
    warning: str = ""
    provisional: bool = False  # by keywords alone, since the embedder is still loading
