"""How a search is to be done."""

from dataclasses import dataclass
from enum import StrEnum

from amem_desktop.notes.records import ItemId, Note
from amem_desktop.notes.views import Neighbour
from amem_desktop.sources.records import Turn


class Signal(StrEnum):
    """What a ranking may go by."""

    KEYWORDS = "keywords"
    MEANING = "meaning"
    NOTES = "notes"  # what the model or the user wrote about a turn
    CONTEXT = "context"  # the turns around it, and its own shape
    SPEAKER = "speaker"
    DATE = "date"
    LINKS = "links"


ALL_SIGNALS = frozenset(Signal)


class Rerank(StrEnum):
    OFF = "off"
    EARM = "earm"  # the guided variant, which measures better
    PUBLISHED = "published"  # EARM as in its paper
    FULL = "full"


@dataclass(frozen=True)
class SearchOptions:
    signals: frozenset[Signal] = ALL_SIGNALS
    wait_for_embedder: bool = True  # or else go without meaning while it loads
    with_linked: bool = False  # each hit's linked notes too, which takes longer to read
    with_workspace: bool = False  # its entries too, which repeat what turns say
    has_syntax: bool = True  # or else quotes, hyphens and colons are just punctuation
    is_being_typed: bool = False  # so its last word may be unfinished
    among_notes: tuple[int, ...] | None = None  # only these, and their turns


# What lights up should itself match, and not merely stand beside something that does.
AS_YOU_TYPE = SearchOptions(
    ALL_SIGNALS - {Signal.CONTEXT, Signal.LINKS},
    wait_for_embedder=False,
    with_workspace=True,
    is_being_typed=True,
)


@dataclass(frozen=True)
class Hit:
    id: ItemId
    score: float
    note: Note | None  # of a turn's notes, the main one
    turn: Turn | None
    linked: tuple[Neighbour, ...] = ()  # come with the hit, and do not count toward k
    is_exact: bool = False  # it has all that was asked for, and is not merely related

    @property
    def text(self) -> str:
        return self.turn.text if self.turn else self.note.content if self.note else ""


@dataclass(frozen=True)
class SearchResult:
    hits: tuple[Hit, ...]
    judged: int = 0
    warning: str = ""
    provisional: bool = False  # by keywords alone, since the embedder is still loading
    exact: int = 0  # how many exact matches there are in all
    suggestion: str = ""  # the query without its typos
