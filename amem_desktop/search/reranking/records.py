"""What the reranker has learned: a sparse matrix with a row a memory and a column a query."""

from dataclasses import dataclass
from enum import IntFlag, StrEnum

import numpy as np

from amem_desktop.arrays import Floats, Ints
from amem_desktop.notes.indexes import item_keys
from amem_desktop.notes.records import ItemId
from amem_desktop.vault.events import Event


@dataclass(frozen=True)
class SearchItem:
    """What a search can find: a turn, or a note without one."""

    id: ItemId
    text: str  # as the user last left it, or a passage of that
    speaker: str
    time: str | None
    conversation: str
    source_id: str | None
    note_id: int | None
    section: str = ""  # of the workspace, if it is an entry there
    title: str = ""  # of its note

    @property
    def origin(self) -> str:
        return self.conversation or ("Workspace" if self.section else "Your note")

    @property
    def turn_id(self) -> int | None:
        return self.id.turn_id


@dataclass(frozen=True)
class Query:
    id: int
    at: float  # seconds since the epoch
    text: str
    judge: str  # empty if none could be loaded
    found: int
    judged: int
    title: str  # as it was asked; the text of a follow-up also has what came before


class Mark(IntFlag):
    """What is known of a cell. With neither of the first two, it was a candidate and no more."""

    JUDGED = 1
    ESTIMATED = 2
    STALE = 4  # its text has changed since
    SENT = 8
    CITED = 16
    RELEVANT = 32  # by the user's word
    NOT_RELEVANT = 64


@dataclass(frozen=True)
class RelevanceMatrix:
    queries: tuple[Query, ...]  # those that found the same memories side by side
    keys: Ints  # of the rows' items, each under the query for which it ranked best
    rows: Ints  # this and the rest: one value a cell
    columns: Ints
    scores: Floats  # NaN for none
    marks: Ints

    def item(self, row: int) -> ItemId:
        return item_keys.unpack_one(int(self.keys[row]))

    def row_of(self, item: ItemId) -> int | None:
        rows = np.flatnonzero(self.keys == item_keys.pack([item]))
        return int(rows[0]) if len(rows) else None


@dataclass(frozen=True)
class RelevanceSummary:
    queries: int
    candidates: int
    judged: int
    checked: int  # cells that were estimated first and judged afterwards
    estimate_error: float | None  # their mean absolute error


@dataclass(frozen=True)
class Placing:
    """A memory's rank and score at each stage of one query. Ranks count from 1."""

    memory: SearchItem
    found_at: int | None  # None if the first stage did not find it
    place: int | None  # None if it was not ranked
    first_stage: float | None
    score: float | None
    marks: int
    leaning: float = 0.0  # from -1 to 1: how earlier corrections moved it
    overall: float | None = None  # from 0 to 1 among this query's candidates; it decides the order


@dataclass(frozen=True)
class Ranking:
    query: Query
    placings: tuple[Placing, ...]  # best first


class Stage(StrEnum):
    """How far a memory came."""

    ADDED_LATER = "added later"
    RETRIEVAL = "retrieval"
    ESTIMATE = "estimate"
    JUDGE = "judge"
    CORRECTION = "correction"
    RANKING = "ranking"
    ANSWER = "answer"
    CITED = "cited"

    @property
    def heading(self) -> str:
        return {
            Stage.ADDED_LATER: "Added later",
            Stage.RETRIEVAL: "Not found",
            Stage.ESTIMATE: "Not worth judging",
            Stage.JUDGE: "Judged less relevant",
            Stage.CORRECTION: "You marked it down",
            Stage.RANKING: "Others ranked higher",
            Stage.ANSWER: "Read, but not cited",
            Stage.CITED: "Cited",
        }[self]


@dataclass(frozen=True)
class Explanation:
    query: Query
    placing: Placing
    stage: Stage
    reason: str


@dataclass(frozen=True)
class RelevanceChanged(Event):
    """A question was asked, answered or forgotten, or a cell was judged or corrected."""
