"""A question to the vault, with its evidence and its answer."""

from dataclasses import dataclass
from enum import StrEnum

from amem_desktop.search.reranking.records import Query, SearchItem

NOT_IN_HISTORY = "That is not in your history."
UNSUPPORTED_WARNING = "The evidence does not have these words, so check the answer against it."


class AnswerOutcome(StrEnum):
    UNANSWERED = "unanswered"  # the evidence is there, and no model has read it
    ANSWERED = "answered"
    UNSUPPORTED = "unsupported"  # answered, in words that the evidence does not have
    NOT_FOUND = "not found"
    NOTED = "noted"  # it asked nothing, and what it told is remembered


@dataclass(frozen=True)
class Evidence:
    number: int  # from 1, in the order said
    memory: SearchItem  # its text is the passage that the model reads
    place: int  # from 1, by relevance
    score: float | None = None  # the judge's
    superseded: bool = False  # a link says that later evidence updates it
    quote: str = ""  # the words that the answer rests on; empty unless cited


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
    example_id: int | None = None  # the note that keeps it, once it is marked good

    @property
    def id(self) -> int:
        return self.query.id

    @property
    def awaits_model(self) -> bool:
        return self.outcome is AnswerOutcome.UNANSWERED

    @property
    def citations(self) -> tuple[Evidence, ...]:
        return tuple(each for each in self.evidence if each.quote)


@dataclass(frozen=True)
class Thread:
    id: int
    question: str  # its first
    answer: str  # to that
    at: float  # of its last
    exchanges: int
