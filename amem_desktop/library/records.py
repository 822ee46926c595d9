"""What the library shows of conversations and of a search."""

from dataclasses import dataclass, field

from amem_desktop.notes.facts.records import Fact
from amem_desktop.notes.views import Brief
from amem_desktop.text.finding.sought import Lit, Sought


@dataclass(frozen=True)
class Conversation:
    id: int  # which the command line calls its number
    title: str
    source: str  # the name of the account, file or folder that it came from
    people: tuple[str, ...]
    first_time: str | None
    last_time: str | None
    turns: int
    undone: bool  # its import was taken back, but Undo could still return it
    pinned: bool = False
    shared_turns: int = 0  # which agents may read
    topics: tuple[str, ...] = ()  # the main ones first


@dataclass(frozen=True)
class RelatedConversation:
    id: int
    title: str
    turn_id: int  # where it comes closest
    note_title: str


@dataclass(frozen=True)
class Match:
    """A turn or a typed note that a search found. In a listing, a note with its title."""

    turn_id: int | None
    note_id: int | None
    lead: str  # the speaker, or that title
    time: str | None
    snippet: Lit


@dataclass(frozen=True)
class MatchGroup:
    conversation_id: int  # 0 for the typed notes
    title: Lit
    source: str
    count: int  # which may be more than are given
    matches: tuple[Match, ...]


@dataclass(frozen=True)
class Results:
    groups: tuple[MatchGroup, ...] = ()  # of exact matches
    related: tuple[MatchGroup, ...] = ()
    count: int = 0  # of all exact matches...
    group_count: int = 0  # ...and of their groups
    note_ids: tuple[int, ...] = ()  # of all exact matches, best first
    related_note_ids: tuple[int, ...] = ()
    sought: Sought = field(default_factory=Sought)
    days: str = ""  # how a range of dates was understood
    is_listing: bool = False  # of what was discussed, since no words were asked for
    warning: str = ""
    suggestion: str = ""
    provisional: bool = False  # by keywords alone so far


@dataclass(frozen=True)
class Extent:
    """How much of the results is wanted."""

    groups: int = 12
    matches: tuple[tuple[int, int], ...] = ()  # so many of this conversation, instead of a few


@dataclass(frozen=True)
class ChangedFact:
    old: Fact
    new: Fact
    conversation: str


@dataclass(frozen=True)
class Reminder:
    older: Brief
    recent: Brief


@dataclass(frozen=True)
class Digest:
    changes: tuple[ChangedFact, ...]
    reminders: tuple[Reminder, ...]
