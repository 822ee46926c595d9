"""Read-only answers that gather several records for a front end."""

from dataclasses import dataclass

from amem_desktop.notes.facts.records import Fact
from amem_desktop.notes.records import Link, Note, NoteState
from amem_desktop.sources.records import Turn
from amem_desktop.text.prose import plain_line
from amem_desktop.text.strings import counted
from amem_desktop.vault.changes import Change


@dataclass(frozen=True)
class Brief:
    """Enough of a note for a label or a row."""

    id: int
    title: str
    gist: str
    speaker: str
    time: str | None
    state: NoteState
    conversation: str  # empty for a typed note

    @classmethod
    def of(cls, note: Note, conversation: str = "") -> "Brief":
        gist = plain_line(note.context or note.content, 240)
        return cls(note.id, note.title, gist, note.speaker, note.time, note.state, conversation)


@dataclass(frozen=True)
class CitedFact:
    text: str
    source_id: str  # of the turn that it cites
    is_current: bool


@dataclass(frozen=True)
class NoteOutline:
    id: int
    title: str
    source_ids: tuple[str, ...]  # of its turns
    facts: tuple[CitedFact, ...]


@dataclass(frozen=True)
class RegroupPreview:
    old_notes: int
    refined: int  # of those; their descriptions and links go, and stay in the history
    kept: int  # notes of one message that were edited or linked by hand
    new_notes: int
    examples: tuple[tuple[str, int], ...]  # a new note's title and number of turns

    @property
    def sentences(self) -> str:
        if not self.new_notes:
            return "There are no notes of one message to regroup."
        said = [
            f"{counted(self.old_notes, 'note')} of one message each will become "
            f"{counted(self.new_notes, 'draft')} of one subject each.",
            f"The model's descriptions of {self.refined:,} of them go with them."
            * bool(self.refined),
            f"{self.kept:,} that were edited or linked by hand stay as they are." * bool(self.kept),
            "Undo takes it back.",
        ]
        return " ".join(filter(None, said))


@dataclass(frozen=True)
class Neighbour:
    link: Link
    note: Note


@dataclass(frozen=True)
class NoteVersion:
    note: Note
    change: Change
    model: str | None = None  # which model wrote it
    caused_by: Note | None = None
    reverted: bool = False  # its change has been taken back


@dataclass(frozen=True)
class NoteDetail:
    note: Note
    turns: tuple[Turn, ...]
    neighbours: tuple[Neighbour, ...]
    versions: tuple[NoteVersion, ...]  # newest first
    queued: bool
    failure: str | None  # why the model could not refine it
    facts: tuple[Fact, ...]  # those that cite its turns; of a fact, its earlier and later forms


@dataclass(frozen=True)
class ActivityEntry:
    change: Change
    before: Note | None
    after: Note | None
    caused_by: Note | None
    links: int  # how many links the change wrote
    link: Link | None  # the link that the user made, changed or removed
    linked: Note | None  # that link's other note
    reverted: bool
