"""Background workers that update each view's layout as the notes change."""

import logging
from abc import ABC, abstractmethod

import numpy as np

from amem_desktop.arrays import Floats, Ints, positions_in
from amem_desktop.jobs.kinds import JobKind
from amem_desktop.jobs.scheduler import Scheduler, Urgency
from amem_desktop.jobs.task import Task
from amem_desktop.jobs.worker import Worker
from amem_desktop.maps import fit_process, graph_store, place_store
from amem_desktop.maps.fit_state import FitState
from amem_desktop.maps.layout import Layout
from amem_desktop.maps.place_store import Coverage
from amem_desktop.maps.records import Places, View
from amem_desktop.maps.topics import Topics
from amem_desktop.notes.indexes.embeddings import Embeddings
from amem_desktop.vault import job_queue
from amem_desktop.vault.vault import Vault

_log = logging.getLogger(__name__)
_BULK_NOTES = 8
_MOST_PLACED_WITHOUT_FIT = 2000


class LayoutUpdater(ABC):
    def __init__(self, vault: Vault, embeddings: Embeddings, view: View) -> None:
        self._vault, self._embeddings = vault, embeddings
        self._view = view
        with vault.read() as session:
            self.fit = FitState(view, vault.events, quick=place_store.is_quick(session, view))
        self.layout = Layout(vault, embeddings, view, self.fit.set_quick)
        self.maintenance = Worker(f"{view} update", self._maintenance_step, _log.warning)
        self.workers = [self.maintenance]

    def refit(self) -> None:
        self.fit.request()
        self._wake()

    def cancel_fit(self) -> None:
        self.fit.cancel()
        self._wake()

    @abstractmethod
    def _update(self, task: Task) -> bool:
        """Take one step, and return whether there may be more to do."""

    @property
    def _has_subscriber(self) -> bool:
        return self._vault.events.subscriber_choice is not None

    def _maintenance_step(self, task: Task) -> bool:
        return self._has_subscriber and self._update(task)

    def _wake(self) -> None:
        for worker in self.workers:
            worker.wake()

    def _coverage(self) -> Coverage:
        with self._vault.read() as session:
            return place_store.coverage(session, self._view)

    def _is_outgrown(self, notes: Coverage) -> bool:
        """Whether so many notes have been added that the saved layout should be redone."""
        growth = (notes.added + notes.waiting) / max(notes.fitted, 1)
        if not notes.fitted:
            return growth > 0
        with self._vault.read() as session:
            # A fit would leave out the notes that are waiting for a vector.
            if job_queue.count(session, JobKind.VECTOR):
                return False
            if notes.waiting < _BULK_NOTES:
                return growth >= 1 and notes.fitted + notes.added >= 2 * _BULK_NOTES
            still_drafting = job_queue.count(session, JobKind.DRAFT) > notes.waiting
        return growth >= (1 if still_drafting else 0.25)

    def _has_new_vectors(self) -> bool:
        """Whether a fit would take in any note that the last did not. Some may await a vector."""
        with self._vault.read() as session:
            fitted = place_store.fitted_ids(session, self._view)
        return bool((positions_in(fitted, self._note_ids()) < 0).any())

    def _note_ids(self) -> Ints:
        if self._vault.settings.embedder is None:  # asking for the space would choose one
            return np.empty(0, np.int64)
        return self._embeddings.space().note_ids()

    def _place_waiting(self, notes: Coverage) -> bool:
        has_embedder = self._vault.settings.embedder is not None
        return bool(has_embedder and notes.waiting and self.layout.place_waiting())


class GraphUpdater(LayoutUpdater):
    def __init__(self, vault: Vault, embeddings: Embeddings) -> None:
        super().__init__(vault, embeddings, View.GRAPH)
        self.topics = Topics(vault, self.layout.lock)

    def _update(self, task: Task) -> bool:
        notes = self._coverage()
        if self._is_outgrown(notes) and self._has_new_vectors():
            # Without any layout, new notes have nothing to be placed beside.
            start = self.fit.suggest if notes.fitted else self.fit.request
            start()
        if not self.fit.due:
            if self._place_waiting(notes):
                return True
            if notes.fitted + notes.added and len(live_ids := self._note_ids()):
                self.topics.renew_stale_names(live_ids)
            return False
        with self.fit.running(task) as fit_task:
            self._lay_out(fit_task)
        return True

    def _lay_out(self, task: Task) -> None:
        if not len(self._note_ids()):
            return
        ids, vectors = self._embeddings.space().note_vectors()
        task.report("Arranging notes")
        from amem_desktop.maps.algorithms.alignment import aligned
        from amem_desktop.maps.algorithms.layout import lay_out

        with self._vault.read() as session:
            edges = graph_store.edges(session, ids)
        old = self.layout.saved()
        fitted = lay_out(edges.ends, edges.weight, vectors, task)
        fitted = aligned(fitted, old.places, positions_in(old.ids, ids))
        named = self.topics.name(ids, fitted)
        self.layout.replace(
            ids, vectors, fitted, first=lambda session: Topics.replace(session, ids, fitted, *named)
        )


class MapUpdater(LayoutUpdater):
    """Fits a map only after a client has asked for it. The fit has its own thread, so that new
    notes are placed meanwhile."""

    def __init__(
        self, vault: Vault, embeddings: Embeddings, view: View, one_fit: Scheduler
    ) -> None:
        super().__init__(vault, embeddings, view)
        self._one_fit = one_fit
        self._wanted = False
        self._outgrown = False
        self._fitter = Worker(f"{view} fit", self._fit_step, _log.warning)
        self.workers.append(self._fitter)

    def ask(self) -> None:
        if self._has_subscriber and not self._wanted:
            self._wanted = True
            if self.fit.status.quick or self._needs_quick_layout(self._coverage()):
                self.fit.suggest()  # at once, so that the status never calls it finished
            self._wake()

    def refit(self) -> None:
        self._wanted = True
        super().refit()

    def rest(self) -> None:
        self._wanted = False
        self.fit.withdraw()

    def _update(self, task: Task) -> bool:
        with self._vault.read() as session:
            if not (self._wanted or place_store.exist(session, self._view)):
                return False
        with self.layout.lock:
            if self._wanted:
                self._quick_layout_if_needed()
            notes = self._coverage()
            self._outgrown |= self._is_outgrown(notes) and self._has_new_vectors()
            if self._wanted and (self._outgrown or self.fit.status.quick) and len(self._note_ids()):
                self.fit.suggest()
                self._fitter.wake()
            return not self._needs_quick_layout(notes) and self._place_waiting(notes)

    def _needs_quick_layout(self, notes: Coverage) -> bool:
        """Whether the map has too few notes to place the waiting ones beside them."""
        placed = notes.fitted + notes.added
        return notes.waiting > (max(placed, _MOST_PLACED_WITHOUT_FIT) if placed else 0)

    def _quick_layout_if_needed(self) -> None:
        from amem_desktop.maps.algorithms.projection import FEWEST_FITTED, principal_components

        with self.layout.lock:
            if self._needs_quick_layout(self._coverage()) and self._has_new_vectors():
                ids, vectors = self._embeddings.space().note_vectors()
                places = self._as_places(ids, principal_components(vectors))
                self.layout.replace(ids, vectors, places, quick=len(ids) >= FEWEST_FITTED)

    def _fit_step(self, task: Task) -> bool:
        if not (self._has_subscriber and self.fit.due):
            return False
        try:
            with self.fit.running(task) as fit_task:
                self._quick_layout_if_needed()
                with self._one_fit.turn(Urgency.BACKGROUND, fit_task):
                    self._fit_map(fit_task)
        finally:
            self.maintenance.wake()
        return True

    def _fit_map(self, task: Task) -> None:
        task.report("Reading notes")
        if not len(self._note_ids()):
            return
        ids, vectors = self._embeddings.space().note_vectors()
        [xy] = fit_process.fit(self._view, [vectors], task)
        fitted = self._as_places(ids, xy)
        task.raise_if_cancelled()
        with self.layout.lock:
            self.layout.replace(ids, vectors, fitted)
            self._outgrown = False

    def _as_places(self, ids: Ints, xy: Floats) -> Places:
        """Turn a projection into places, rotated like the old map. It has no topics of its own."""
        from amem_desktop.maps.algorithms.alignment import turned_onto
        from amem_desktop.maps.algorithms.spreading import spread

        old, none = self.layout.saved(), np.zeros(len(ids), np.int64)
        return Places(
            spread(turned_onto(xy, old.places.xy, positions_in(old.ids, ids))), none, none
        )
