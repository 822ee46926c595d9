"""The view settings: which notes and links are shown, at what time, and in what colours."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeAlias

import numpy as np

from amem_desktop.maps.records import FacetKind, Graph
from amem_desktop.notes.records import LinkOrigin, Relation

Term: TypeAlias = tuple[FacetKind, str]
LinkKind: TypeAlias = LinkOrigin | Relation


class ColorBy(StrEnum):
    TOPIC = "topic"
    SOURCE = "source"
    SPEAKER = "speaker"
    AGE = "age"
    STATE = "state"
    TYPE = "type"


@dataclass(frozen=True)
class Moment:
    """A point in the vault's history."""

    seq: int
    time: float


@dataclass(frozen=True)
class Lens:
    terms: tuple[Term, ...] = ()  # a note needs one term of each kind
    span: tuple[float, float] | None = None  # when it was said; either end may be infinite
    at: Moment | None = None
    hidden_links: frozenset[LinkKind] = frozenset()
    color_by: ColorBy = ColorBy.TOPIC

    @property
    def hides_notes(self) -> bool:
        return bool(self.terms or self.span or self.at)

    def toggled(self, term: Term) -> "Lens":
        others = tuple(each for each in self.terms if each != term)
        return replace(self, terms=others if term in self.terms else (*others, term))

    def toggled_links(self, kind: LinkKind) -> "Lens":
        return replace(self, hidden_links=self.hidden_links ^ {kind})

    def cleared(self) -> "Lens":
        return Lens(color_by=self.color_by)

    def apply(self, graph: Graph) -> Graph:
        if not (self.terms or self.span or self.hidden_links):
            return graph
        kept = np.ones(len(graph.ids), bool)
        for kind, facet in graph.facets.items():
            if names := {name for each, name in self.terms if each is kind}:
                kept &= facet.having(names, len(kept))
        if self.span:
            said = graph.wall_clock
            kept &= (said >= self.span[0]) & (said <= self.span[1])
        origins = np.array([each not in self.hidden_links for each in LinkOrigin])
        relations = np.array([each not in self.hidden_links for each in Relation])
        return graph.subset(kept, origins[graph.edge_origin] & relations[graph.edge_relation])
