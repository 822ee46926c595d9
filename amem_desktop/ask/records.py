"""A question to the vault, with its evidence and its answer."""

from dataclasses import dataclass, field
from enum import StrEnum

from amem_desktop.search.reranking.records import Query, SearchItem
from amem_desktop.text.strings import counted, one_line

NOT_IN_HISTORY = "That is not in your history."
UNSUPPORTED_WARNING = "The evidence does not have these words, so check the answer against it."
SUMMARISE = "Summarise"
_NEWS_SHOWN = 4


@dataclass(frozen=True)
class Scope:
    """The part of the vault that is asked. Evidence must lie in every part that is given."""

    conversation: int | None = None
    page: str = ""  # the key or the name of a page, or of a topic
    period: str = ""  # as in a search: "March 2025", "last week", "2025-03-01..2025-03-09"
    note_ids: tuple[int, ...] | None = None
    name: str = field(default="", compare=False)  # to show; the engine gives one if it has none

    @property
    def is_everything(self) -> bool:
        return self == Scope()


class Form(StrEnum):
    """What kind of answer a question wants."""

    FACT = "fact"
    DATE = "date"
    YES_OR_NO = "yes or no"
    LIST = "list"
    COUNT = "count"
    HOW_TO = "how to"
    SUMMARY = "summary"
    TIMELINE = "timeline"

    @property
    def is_long(self) -> bool:
        """Whether its claims are the answer, and do not just back a short one."""
        return self in (Form.HOW_TO, Form.SUMMARY, Form.TIMELINE)


class AnswerOutcome(StrEnum):
    UNANSWERED = "unanswered"  # the evidence is there, and no model has read it
    ANSWERED = "answered"
    UNSUPPORTED = "unsupported"  # answered, in words that the evidence does not have
    NOT_FOUND = "not found"
    NOTED = "noted"  # it asked nothing, and what it told is remembered


@dataclass(frozen=True)
class Evidence:
    number: int  # from 1, in the order said
    memory: SearchItem  # its text is the passage
    place: int  # from 1, by relevance
    score: float | None = None  # the judge's
    outdated: str = ""  # the words of the passage that no longer hold
    quote: str = ""  # the words that the answer rests on; empty unless cited
    gist: str = ""  # its fact or its key sentence, which names who said it and has whole dates
    is_brief: bool = False  # the model reads only the gist
    heading: str = ""  # of its part of a summary

    @property
    def superseded(self) -> bool:
        return bool(self.outdated)


@dataclass(frozen=True)
class Claim:
    """One sentence or line of an answer. In a how-to it is Markdown."""

    text: str
    sources: tuple[int, ...]  # numbers of the evidence
    heading: str = ""
    is_quoted: bool = True  # or else the model worded it
    is_outdated: bool = False


@dataclass(frozen=True)
class Exchange:
    query: Query  # its id is the exchange's, and its text is what was searched for
    thread: int  # the id of the first exchange of its conversation
    question: str
    evidence: tuple[Evidence, ...]
    outcome: AnswerOutcome = AnswerOutcome.UNANSWERED
    answer: str = ""
    model: str = ""
    warning: str = ""
    form: Form = Form.FACT
    scope: Scope = Scope()
    claims: tuple[Claim, ...] = ()  # until a model has answered, the evidence's best lines
    notes_in_scope: int = 0  # for a summary, those about its subject
    repeats: int | None = None  # the earlier answer to this pinned question
    is_pinned: bool = False
    example_id: int | None = None  # the note that keeps it, once it is marked good
    saved_as: int | None = None  # a note

    @property
    def id(self) -> int:
        return self.query.id

    @property
    def awaits_model(self) -> bool:
        return self.outcome is AnswerOutcome.UNANSWERED

    @property
    def can_be_saved(self) -> bool:
        return bool(self.claims) and self.outcome is not AnswerOutcome.NOT_FOUND

    @property
    def citations(self) -> tuple[Evidence, ...]:
        return tuple(each for each in self.evidence if each.quote)

    @property
    def sources(self) -> tuple[Evidence, ...]:
        """What its claims rest on. Those are its citations once it is answered."""
        numbers = {number for claim in self.claims for number in claim.sources}
        return tuple(each for each in self.evidence if each.quote or each.number in numbers)

    @property
    def notes_read(self) -> int:
        return len({each.memory.note_id for each in self.evidence} - {None})

    @property
    def coverage(self) -> str:
        if not (self.notes_read and self.notes_in_scope):
            return ""
        return f"From {self.notes_read:,} of {counted(self.notes_in_scope, 'note')}"

    def news_since(self, earlier: "Exchange") -> "News":
        def beyond(one: Exchange, other: Exchange) -> tuple[str, ...]:
            known = {each.memory.id for each in other.sources}
            return tuple(each.gist for each in one.sources if each.memory.id not in known)

        is_other = self.answer and earlier.answer.casefold() != self.answer.casefold()
        was = earlier.answer if is_other and not self.form.is_long else ""
        return News(was, beyond(self, earlier), beyond(earlier, self))


@dataclass(frozen=True)
class News:
    """How the answer to a pinned question has changed."""

    was: str  # the earlier short answer, if it was another
    added: tuple[str, ...]  # the lines that it now draws on
    dropped: tuple[str, ...]

    def __bool__(self) -> bool:
        return bool(self.was or self.added or self.dropped)

    @property
    def lines(self) -> list[str]:
        lines = [f"It was: {one_line(self.was, 200)}"] * bool(self.was)
        added = [f"New: {one_line(each, 200)}" for each in self.added]
        dropped = [f"No longer cited: {one_line(each, 200)}" for each in self.dropped]
        for changed in (added, dropped):
            lines += changed[:_NEWS_SHOWN]
            lines += [f"…and {len(changed) - _NEWS_SHOWN} more"] * (len(changed) > _NEWS_SHOWN)
        return lines


@dataclass(frozen=True)
class Pinned:
    exchange: Exchange
    news: News | None  # None until it has been answered again


@dataclass(frozen=True)
class Thread:
    id: int
    question: str  # its first
    answer: str  # to that
    at: float  # of its last
    exchanges: int
    scope: str = ""  # its name
