"""Which swatch each note gets, and the legend that explains them."""

from dataclasses import dataclass

import numpy as np

from amem_desktop.arrays import Ints
from amem_desktop.maps.records import FacetKind, Graph
from amem_desktop.text.wall_clock import DAY
from amem_desktop.ui import wording
from amem_desktop.ui.language import tr
from amem_desktop.ui.lens import ColorBy
from amem_desktop.ui.theme import AGES, FIRST_AGE, HUES, NEUTRAL

_REFINED = 1


@dataclass(frozen=True)
class Coloring:
    swatch: Ints  # for each note, a position in the theme's swatches
    legend: dict[int, str]  # by swatch


def color(graph: Graph, whole: Graph, by: ColorBy) -> Coloring:
    """Swatches and legend follow from the `whole` graph, so a filter changes neither."""
    if by is ColorBy.TOPIC:
        sizes = np.bincount(whole.places.topic)
        largest_first = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)].tolist()
        names = whole.topic_names
        legend = {topic % HUES: names[topic] for topic in largest_first if names.get(topic)}
        return Coloring(graph.places.topic % HUES, legend)
    if by is ColorBy.STATE:
        swatch = np.where(graph.refined, _REFINED, NEUTRAL)
        return Coloring(swatch, {_REFINED: tr("Refined"), NEUTRAL: tr("Draft")})
    if by is ColorBy.AGE:
        return _by_age(graph, whole)
    return _by_facet(graph, whole, FacetKind(by.value))


def _by_facet(graph: Graph, whole: Graph, kind: FacetKind) -> Coloring:
    commonest = {name: rank for rank, name in enumerate(whole.facets[kind].names[:HUES])}
    # Neighbouring hues are alike, so the commonest two are spread apart.
    spread = (0, 2, 1, 3, 4, 5, 7, 6, 8, 9)
    swatches = {name: spread[rank] for name, rank in commonest.items()}
    facet = graph.facets[kind]
    of_code = np.array([swatches.get(name, NEUTRAL) for name in facet.names], np.int64)
    swatch = np.full(len(graph.ids), NEUTRAL)
    swatch[facet.positions] = of_code[facet.codes]
    others = {NEUTRAL: tr("Others")} if len(whole.facets[kind].names) > HUES else {}
    return Coloring(swatch, {each: name for name, each in swatches.items()} | others)


def _by_age(graph: Graph, whole: Graph) -> Coloring:
    """Each band holds about as many notes, so one very old note does not flatten the rest."""
    dated = whole.wall_clock[np.isfinite(whole.epoch)]
    undated = {NEUTRAL: tr("No date")} if len(dated) < len(whole.ids) else {}
    if not len(dated):
        return Coloring(np.full(len(graph.ids), NEUTRAL), undated)
    starts = np.unique(np.quantile(dated, np.arange(AGES) / AGES, method="lower") // DAY)
    first = FIRST_AGE + AGES - len(starts)
    band = np.maximum(np.searchsorted(starts * DAY, graph.wall_clock, side="right") - 1, 0)
    legend = {
        first + index: tr("From {}", wording.day_at(start * DAY))
        for index, start in enumerate(starts.tolist())
    }
    return Coloring(np.where(np.isnan(graph.epoch), NEUTRAL, first + band), legend | undated)
