"""Notes and links. A fact is a note too, which gives it history, undo, sharing and erasing."""

from dataclasses import dataclass, replace
from enum import StrEnum

from amem_desktop.text.prose import opening_headline
from amem_desktop.text.times import epoch_seconds


class NoteState(StrEnum):
    DRAFT = "draft"
    REFINED = "refined"


class MemoryType(StrEnum):
    SEMANTIC = "semantic"
    EPISODIC = "episodic"
    PROCEDURAL = "procedural"


class LinkOrigin(StrEnum):
    SIMILARITY = "similarity"
    MODEL = "model"
    USER = "user"
    AGENT = "agent"


class Relation(StrEnum):
    """Read as "source <relation> target"."""

    SIMILAR = "similar"
    SAME_TOPIC = "same topic"
    ELABORATES = "elaborates"
    UPDATES = "updates"
    CONTRADICTS = "contradicts"
    CAUSES = "causes"
    MENTIONS = "mentions"  # with a [[wikilink]]


class ItemKind(StrEnum):
    TURN = "turn"
    NOTE = "note"


@dataclass(frozen=True)
class ItemId:
    """Names what a search can find: a turn, or a note that has no turn."""

    kind: ItemKind
    number: int  # the id of that turn or note

    @classmethod
    def of_turn(cls, turn_id: int) -> "ItemId":
        return cls(ItemKind.TURN, turn_id)

    @classmethod
    def of_note(cls, note_id: int) -> "ItemId":
        return cls(ItemKind.NOTE, note_id)

    @property
    def turn_id(self) -> int | None:
        return self.number if self.kind is ItemKind.TURN else None

    @property
    def note_id(self) -> int | None:
        return self.number if self.kind is ItemKind.NOTE else None


@dataclass(frozen=True)
class Description:
    """The part of a note that the model writes."""

    keywords: tuple[str, ...]
    tags: tuple[str, ...]
    context: str
    given_title: str = ""


@dataclass(frozen=True)
class Citation:
    turn_id: int
    quote: str


@dataclass(frozen=True)
class Note:
    """Each field is a column of the table note_versions, which a migration must add."""

    id: int
    content: str
    speaker: str = ""
    time: str | None = None
    keywords: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    context: str = ""
    memory_type: MemoryType = MemoryType.SEMANTIC
    state: NoteState = NoteState.DRAFT
    archived: bool = False
    turn_ids: tuple[int, ...] = ()  # its sources, which may be those of other notes too
    locked: tuple[str, ...] = ()  # names of the fields that the model must leave alone
    section: str = ""  # of the workspace, if it is an entry there
    citations: tuple[Citation, ...] = ()  # what an entry rests on
    item_key: str = ""  # if a program keeps a value in it
    item: str = ""
    given_title: str = ""  # by code, the model or the user; without one, its content gives it
    subject: str = ""  # of a fact: whom or what it is about, if not its speaker
    # The earlier facts that it makes out of date. The later fact holds this, so that taking it
    # back or erasing it makes them current again.
    replaces: tuple[int, ...] = ()
    retired_at: str | None = None  # when the user said that the fact no longer holds

    @property
    def is_fact(self) -> bool:
        return bool(self.section) and self.section not in (*ASSISTANTS_OWN, PAGES)

    @property
    def is_inside_a_note(self) -> bool:
        """Whether it is a fact that refining wrote, which is not in the graph or counted there."""
        return self.section == NOTE_FACTS

    @property
    def is_summary(self) -> bool:
        """Whether its content is the key sentences that code chose from several turns."""
        return len(self.turn_ids) > 1 and "content" not in self.locked

    @property
    def title(self) -> str:
        return self.given_title or opening_headline(self.content)

    @property
    def found_as(self) -> ItemId:
        """What a search returns when this note matches."""
        return ItemId.of_turn(self.turn_ids[0]) if self.turn_ids else ItemId.of_note(self.id)

    @property
    def first_source(self) -> int | None:
        """Its first turn, or the one that it cites."""
        return next(iter(self.turn_ids or [each.turn_id for each in self.citations[-1:]]), None)

    @property
    def order(self) -> tuple[float, int]:
        """Sorts notes as they were said."""
        return epoch_seconds(self.time) or 0.0, self.first_source or self.id

    @property
    def description(self) -> Description:
        return Description(self.keywords, self.tags, self.context, self.given_title)

    @property
    def embedded_parts(self) -> tuple[str, ...]:
        """What the vector encodes. An untouched draft of one turn shares that turn's vector."""
        has_own_title = self.context or "given_title" in self.locked
        about = " ".join(filter(None, (self.given_title if has_own_title else "", self.context)))
        if not (about or self.tags or "keywords" in self.locked):
            return (self.content,)
        return self.content, about, ", ".join(self.keywords), ", ".join(self.tags)

    def described_by_model(self, description: Description) -> "Note":
        open_fields = {k: v for k, v in vars(description).items() if k not in self.locked}
        return replace(self, state=NoteState.REFINED, **open_fields)


@dataclass(frozen=True)
class NoteEdit:
    """New values for a note's fields. None leaves a field as it is."""

    content: str | None = None
    keywords: tuple[str, ...] | None = None
    tags: tuple[str, ...] | None = None
    context: str | None = None
    memory_type: MemoryType | None = None
    given_title: str | None = None


@dataclass(frozen=True)
class Link:
    """Two notes have at most one link, whichever way it points."""

    source: int
    target: int
    relation: Relation
    origin: LinkOrigin
    reason: str = ""
    strength: float = 1.0  # cosine of the two notes when they were linked
    removed: bool = False  # kept as a marker, so that nothing links the pair again

    def other(self, note_id: int) -> int:
        return self.target if note_id == self.source else self.source


NOTE_FACTS = "Facts"  # the section of those that refining wrote; the model's own are lower case
# A page's name, aliases and own text, as its title, keywords and content. Such a note is stored as
# archived, which keeps it out of the graph, search and the workspace, and from agents.
PAGES = "Pages"
EXAMPLES = "examples"  # answers that the user marked good
INSTRUCTIONS = "instructions"
ANSWERS = "answers"  # that the user saved; they are never evidence for another
ASSISTANTS_OWN = (EXAMPLES, INSTRUCTIONS, ANSWERS)  # no facts, and not the loop's to change
