"""A page as it is read. Only its aliases and the user's own text are stored."""

from dataclasses import dataclass
from enum import StrEnum

from amem_desktop.arrays import Ints
from amem_desktop.maps.records import Level
from amem_desktop.notes.facts.records import Fact
from amem_desktop.notes.records import Citation


class PageKind(StrEnum):
    PERSON = "person"  # a speaker
    NAME = "name"  # of anything else that recurs: a friend, a pet, a project, a place
    TOPIC = "topic"
    SUBTOPIC = "subtopic"

    @property
    def level(self) -> Level | None:
        return Level.__members__.get(self.name)


def folded(name: str) -> str:
    return " ".join(name.casefold().split())


def name_key(name: str) -> str:
    return f"name:{folded(name)}"


def topic_key(level: Level, cluster: int) -> str:
    return f"{level.name.lower()}:{cluster}"


@dataclass(frozen=True)
class Subject:
    """What has a page."""

    key: str
    name: str
    kind: PageKind
    notes: int
    facts: int  # that still hold
    aliases: tuple[str, ...] = ()
    cluster: int | None = None  # of a topic or subtopic

    def is_called(self, name: str) -> bool:
        return folded(name) in map(folded, (self.name, *self.aliases))


@dataclass(frozen=True)
class Line:
    """A fact, or a key sentence of a note that has no facts."""

    text: str
    speaker: str
    time: str | None
    note_id: int | None
    source: Citation | None = None  # None for a note that was typed
    source_id: str = ""  # the turn's id in the imported file
    conversation: str = ""
    fact: Fact | None = None


@dataclass(frozen=True)
class Theme:
    name: str  # empty for the lines that have none
    key: str  # of its own page, if it has one
    lines: tuple[Line, ...]  # facts before key sentences, and of each the newest first


@dataclass(frozen=True)
class Replacement:
    old: Line
    new: Line | None  # None if the old fact was retired, or the new one archived


@dataclass(frozen=True)
class Page:
    subject: Subject
    own_text: str
    themes: tuple[Theme, ...]
    changes: tuple[Replacement, ...]  # latest first
    note_ids: tuple[int, ...]  # all of them, newest first
    has_more: bool  # earlier lines or changes were left out


@dataclass(frozen=True)
class Hub:
    """One of the main pages, to be drawn among its notes."""

    subject: Subject
    note_ids: Ints
