"""The graph as columns, so that 100,000 notes reach the canvas without 100,000 objects."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum

import numpy as np

from amem_desktop.arrays import Floats, Ints, Mask
from amem_desktop.text.wall_clock import on_wall_clock
from amem_desktop.vault.events import Event


class View(StrEnum):
    """The graph is laid out by links, and the maps by meaning."""

    GRAPH = "graph"
    UMAP = "umap"
    TSNE = "tsne"


class Level(IntEnum):
    TOPIC = 0
    SUBTOPIC = 1


class FacetKind(StrEnum):
    TAG = "tag"
    SPEAKER = "speaker"
    SOURCE = "source"
    TYPE = "type"


@dataclass(frozen=True)
class Places:
    """Where notes are drawn, and the clusters that they are in. Neighbours are about 1 apart."""

    xy: Floats
    topic: Ints
    subtopic: Ints

    def __getitem__(self, chosen: Ints | Mask) -> "Places":
        return Places(self.xy[chosen], self.topic[chosen], self.subtopic[chosen])

    def at(self, level: Level) -> Ints:
        return self.topic if level is Level.TOPIC else self.subtopic


@dataclass(frozen=True)
class Facet:
    """What each note has of one kind, such as its speaker or its tags."""

    names: tuple[str, ...]  # commonest first
    positions: Ints  # a row for each pair of a note and a name: the note's position...
    codes: Ints  # ...and the name's

    def having(self, names: Collection[str], notes: int) -> Mask:
        """Which of the notes have any of these names."""
        wanted = np.array([name in names for name in self.names], bool)
        found = np.zeros(notes, bool)
        found[self.positions[wanted[self.codes]]] = True
        return found


@dataclass(frozen=True)
class Graph:
    view: View
    ids: Ints  # ascending; the other note columns and `edges` go by position in it
    places: Places
    refined: Mask
    epoch: Floats  # NaN for a note without a time
    has_offset: Mask  # or else its time is wall-clock time
    facets: dict[FacetKind, Facet]
    edges: Ints  # a row a link: source and target, strongest first
    edge_origin: Ints  # position in LinkOrigin
    edge_relation: Ints  # position in Relation
    topic_names: dict[int, str]
    subtopic_names: dict[int, str]

    @property
    def wall_clock(self) -> Floats:
        """For all that shows or compares days; `epoch` is for order."""
        return on_wall_clock(self.epoch, self.has_offset)

    def subset(self, kept: Mask, kept_edges: Mask) -> "Graph":
        """These notes, and those of these links that join two of them."""
        moved_to = np.cumsum(kept) - 1
        kept_edges = kept_edges & kept[self.edges[:, 0]] & kept[self.edges[:, 1]]
        return replace(
            self,
            ids=self.ids[kept],
            places=self.places[kept],
            refined=self.refined[kept],
            epoch=self.epoch[kept],
            has_offset=self.has_offset[kept],
            facets={
                kind: Facet(
                    facet.names,
                    moved_to[facet.positions[kept[facet.positions]]],
                    facet.codes[kept[facet.positions]],
                )
                for kind, facet in self.facets.items()
            },
            edges=moved_to[self.edges[kept_edges]],
            edge_origin=self.edge_origin[kept_edges],
            edge_relation=self.edge_relation[kept_edges],
        )


@dataclass(frozen=True)
class LayoutStatus:
    view: View
    quick: bool = False  # the places are a quick projection, standing in for the real one
    stage: str = ""  # what a running fit is doing; empty when none runs
    problem: str = ""  # why the last fit failed


@dataclass(frozen=True)
class Comparison:
    """The refined notes twice: placed by their turns' text alone, and with the model's words."""

    raw: Graph
    refined: Graph
    raw_quality: float | None  # silhouette, from -1 to 1; None with too few notes
    refined_quality: float | None


@dataclass(frozen=True)
class LayoutChanged(Event):
    """The graph's is also a change of the topics, which every view shows."""

    view: View


@dataclass(frozen=True)
class LayoutProgress(Event):
    status: LayoutStatus
