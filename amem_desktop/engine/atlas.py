"""Keeping every note's place in the graph."""

import logging

import numpy as np

from amem_desktop.domain.events import Changed, DraftingProgress, Event, LayoutChanged
from amem_desktop.domain.graph import Graph, Ints, Level, Places, View, positions_in
from amem_desktop.domain.task import Task
from amem_desktop.domain.words import subject_words
from amem_desktop.domain.work import JobKind
from amem_desktop.engine.core import Core
from amem_desktop.engine.worker import Worker
from amem_desktop.store import graph, jobs, places

_log = logging.getLogger(__name__)
_VIEW = View.GRAPH
_BULK_NOTES = 8
_NEIGHBOURS_TRIED = 12
_NOTES_READ_FOR_NAMES = 20_000


class Atlas:
    def __init__(self, core: Core) -> None:
        self._core = core
        self.worker = Worker("atlas", self._background_step, _log.warning)
        core.hub.listen(self._on_event)

    def graph(self, view: View, at: int | None) -> Graph:
        with self._core.database.read() as session:
            return graph.load(session, view, at)

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Changed | DraftingProgress):
            self.worker.wake()

    def _background_step(self, task: Task) -> bool:
        if self._core.hub.attending_choice is None or self._core.settings.embedder is None:
            return False
        with self._core.database.read() as session:
            if not (waiting := places.unplaced(session, _VIEW)):
                return False
            saved = places.load(session, _VIEW)
            still_drafting = jobs.count(session, JobKind.DRAFT) > len(waiting)
        if _is_outgrown(saved, len(waiting), still_drafting):
            changed = self._refit(saved, task)
        else:
            changed = self._place(saved, waiting)
        if changed:
            self._core.hub.publish(LayoutChanged(_VIEW))
        return changed

    def _refit(self, saved: places.SavedPlaces, task: Task) -> bool:
        from amem_desktop.atlas.alignment import aligned
        from amem_desktop.atlas.layout import lay_out

        ids, vectors = self._core.space().note_vectors()
        if not len(ids):
            return False
        with self._core.database.read() as session:
            edges = graph.edges(session, ids)
        fitted = lay_out(edges.ends, edges.weight, vectors, task)
        fitted = aligned(fitted, saved.places, positions_in(saved.ids, ids))
        names = self._names(ids, fitted)
        with self._core.database.write() as session:
            places.add(session, _VIEW, ids, fitted, fitted=True)
            for level, by_id in names.items():
                places.set_names(session, _VIEW, level, by_id)
        return bool((positions_in(saved.ids, ids) < 0).any())

    def _place(self, saved: places.SavedPlaces, waiting: list[int]) -> bool:
        from amem_desktop.atlas.placement import place_beside

        space = self._core.space()
        ids, vectors = space.note_vectors(waiting)
        if not len(ids):
            return False
        position = {note_id: i for i, note_id in enumerate([*saved.ids.tolist(), *ids.tolist()])}
        nearest = space.nearest_notes(vectors, _NEIGHBOURS_TRIED)
        neighbours = [[position.get(match.id, -1) for match in matches] for matches in nearest]
        new_places = place_beside(saved.places, neighbours)
        with self._core.database.write() as session:
            places.add(session, _VIEW, ids, new_places, fitted=False)
        return True

    def _names(self, ids: Ints, fitted: Places) -> dict[int, dict[int, str]]:
        from amem_desktop.atlas.names import name_clusters

        sample = np.sort(np.random.default_rng(0).permutation(len(ids))[:_NOTES_READ_FOR_NAMES])
        with self._core.database.read() as session:
            texts = graph.naming_texts(session, ids[sample])
            speakers = graph.frequent_speakers(session)
        words = [
            [word for word in subject_words(texts.get(i, ""), speakers) if word.text[0].isalpha()]
            for i in ids[sample].tolist()
        ]
        return {
            Level.TOPIC: name_clusters(fitted.topic[sample].tolist(), words),
            Level.SUBTOPIC: name_clusters(fitted.subtopic[sample].tolist(), words),
        }


def _is_outgrown(saved: places.SavedPlaces, waiting: int, still_drafting: bool) -> bool:
    """Saved places stay put, until an import has added so much that they no longer fit."""
    growth = (len(saved.ids) + waiting - saved.fitted) / max(saved.fitted, 1)
    if waiting < _BULK_NOTES:
        return not saved.fitted or (growth >= 1 and len(saved.ids) >= 2 * _BULK_NOTES)
    return growth >= (1 if still_drafting else 0.25)
