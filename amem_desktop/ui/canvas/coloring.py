"""Which swatch each note gets, and the legend that explains them."""

from dataclasses import dataclass

import numpy as np

from amem_desktop.domain.graph import FacetKind, Graph, Ints
from amem_desktop.ui import wording
from amem_desktop.ui.lens import ColorBy
from amem_desktop.ui.theme import AGES, FIRST_AGE, HUES, NEUTRAL

_REFINED = 1


@dataclass(frozen=True)
class Coloring:
    swatch: Ints  # for each note, a position in the theme's swatches
    legend: dict[int, str]  # by swatch, for those in use


def color(graph: Graph, whole: Graph, by: ColorBy) -> Coloring:
    """The swatches follow from the `whole` graph, so a filter recolours nothing."""
    if by is ColorBy.TOPIC:
        swatch = graph.places.topic % HUES
        names = {topic % HUES: name for topic, name in graph.topic_names.items()}
        order = np.argsort(-np.bincount(whole.places.topic % HUES, minlength=HUES), kind="stable")
        legend = {each: names[each] for each in order.tolist() if names.get(each)}
    elif by is ColorBy.STATE:
        swatch = np.where(graph.refined, _REFINED, NEUTRAL)
        legend = {_REFINED: "Refined", NEUTRAL: "Draft"}
    elif by is ColorBy.AGE:
        swatch, legend = _by_age(graph, whole)
    else:
        swatch, legend = _by_facet(graph, whole, FacetKind(by.value))
    used = np.bincount(swatch, minlength=FIRST_AGE + AGES)
    return Coloring(swatch, {each: name for each, name in legend.items() if used[each]})


def _by_facet(graph: Graph, whole: Graph, kind: FacetKind) -> tuple[Ints, dict[int, str]]:
    commonest = {name: rank for rank, name in enumerate(whole.facets[kind].names[:HUES])}
    # Neighbouring hues are alike, so the commonest two are spread apart.
    spread = (0, 2, 1, 3, 4, 5, 7, 6, 8, 9)
    swatches = {name: spread[rank] for name, rank in commonest.items()}
    facet = graph.facets[kind]
    of_code = np.array([swatches.get(name, NEUTRAL) for name in facet.names], np.int64)
    swatch = np.full(len(graph.ids), NEUTRAL)
    swatch[facet.positions] = of_code[facet.codes]
    return swatch, {each: name for name, each in swatches.items()} | {NEUTRAL: "Others"}


def _by_age(graph: Graph, whole: Graph) -> tuple[Ints, dict[int, str]]:
    """Each band holds about as many notes, so one very old note does not flatten the rest."""
    dated = whole.epoch[np.isfinite(whole.epoch)]
    if not len(dated):
        return np.full(len(graph.ids), NEUTRAL), {NEUTRAL: "No date"}
    starts = np.unique(np.quantile(dated, np.arange(AGES) / AGES, method="lower") // wording.DAY)
    first = FIRST_AGE + AGES - len(starts)
    band = np.maximum(np.searchsorted(starts * wording.DAY, graph.epoch, side="right") - 1, 0)
    legend = {
        first + index: f"From {wording.day_at(start * wording.DAY)}"
        for index, start in enumerate(starts.tolist())
    }
    return np.where(np.isnan(graph.epoch), NEUTRAL, first + band), legend | {NEUTRAL: "No date"}
