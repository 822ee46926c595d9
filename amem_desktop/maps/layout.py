"""One view's saved layout, and the ways in which it changes."""

import threading
from collections.abc import Callable

import numpy as np

from amem_desktop.arrays import Ints, Vectors
from amem_desktop.maps import place_store
from amem_desktop.maps.records import LayoutChanged, Places, View
from amem_desktop.notes.indexes.embeddings import Embeddings
from amem_desktop.notes.indexes.nearest import nearest_rows
from amem_desktop.vault.storage.session import Session
from amem_desktop.vault.vault import Vault

_NOTES_PLACED_A_STEP = 512
_NEIGHBOURS_TRIED = 12


class Layout:
    def __init__(
        self, vault: Vault, embeddings: Embeddings, view: View, set_quick: Callable[[bool], None]
    ) -> None:
        self._vault, self._embeddings = vault, embeddings
        self._view = view
        self._set_quick = set_quick
        self.lock = threading.RLock()  # held from reading places until writing what follows

    def saved(self) -> place_store.SavedPlaces:
        with self._vault.read() as session:
            return place_store.load(session, self._view)

    def replace(
        self,
        ids: Ints,
        vectors: Vectors,
        fitted: Places,
        *,
        quick: bool = False,
        first: Callable[[Session], None] = lambda _: None,
    ) -> None:
        """Save a new layout of the live notes. `first` is run in the same transaction."""
        departed = self._departed(ids, vectors, fitted)
        with self.lock, self._vault.write() as session:
            first(session)
            place_store.add(session, self._view, ids, fitted, fitted=True)
            place_store.add(session, self._view, *departed, fitted=False)
            place_store.set_quick(session, self._view, quick)
        self._place_some()  # notes that came during the fit
        self._set_quick(quick)
        self._announce()

    def place_waiting(self) -> bool:
        """Put some of the notes that have no place beside their neighbours."""
        if placed := self._place_some():
            self._announce()
        return placed

    def _place_some(self) -> bool:
        from amem_desktop.maps.algorithms.placement import place_beside

        space = self._embeddings.space()
        with self.lock:
            with self._vault.read() as session:
                unplaced = place_store.unplaced(session, self._view)
            waiting = np.intersect1d(unplaced, space.note_ids()).astype(np.int64).tolist()
            saved = self.saved()
            ids, vectors = space.note_vectors(waiting[:_NOTES_PLACED_A_STEP])
            if not len(ids) or not len(saved.ids):
                return False
            position = {i: at for at, i in enumerate([*saved.ids.tolist(), *ids.tolist()])}
            nearest = space.nearest_notes(vectors, _NEIGHBOURS_TRIED)
            neighbours = [[position.get(match.id, -1) for match in matches] for matches in nearest]
            new_places = place_beside(saved.places, neighbours)
            with self._vault.write() as session:
                place_store.add(session, self._view, ids, new_places, fitted=False)
        return True

    def _departed(self, ids: Ints, vectors: Vectors, fitted: Places) -> tuple[Ints, Places]:
        """Places for archived and removed notes. They shape no layout, but a replay shows them."""
        from amem_desktop.maps.algorithms.placement import place_apart, place_beside

        space = self._embeddings.space()
        with self._vault.read() as session:
            text_keys = place_store.departed(session, space.name)
        for note_id in np.intersect1d(list(text_keys), ids).tolist():  # it left during the fit
            del text_keys[note_id]
        gone, their_vectors = space.stored_vectors(text_keys)
        if not len(gone):
            return gone, fitted[gone]
        if len(gone) > _NOTES_PLACED_A_STEP:
            return gone, place_apart(fitted, vectors, their_vectors)
        return gone, place_beside(fitted, nearest_rows(their_vectors, vectors, 1)[0].tolist())

    def _announce(self) -> None:
        self._vault.events.publish(LayoutChanged(self._view))
