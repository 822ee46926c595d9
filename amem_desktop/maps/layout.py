"""One view's saved layout, and the ways in which it changes."""

import threading
from collections.abc import Callable

import numpy as np

from amem_desktop.arrays import Ints, Vectors, positions_in
from amem_desktop.errors import InvalidRequestError
from amem_desktop.maps import place_store
from amem_desktop.maps.naming import cluster_names
from amem_desktop.maps.records import LayoutChanged, Level, Places, View
from amem_desktop.notes.indexes.embeddings import Embeddings
from amem_desktop.notes.indexes.nearest import nearest_rows
from amem_desktop.text.strings import clean_text, one_line
from amem_desktop.vault import history
from amem_desktop.vault.changes import Actor, Caller, Cause, ChangeKind
from amem_desktop.vault.vault import Vault

LONGEST_GIVEN_NAME = 60
_JOINERS = "\u200c\u200d"  # invisible, but part of Persian words and of emoji
_NOTES_PLACED_A_STEP = 512
_NEIGHBOURS_TRIED = 12
_FEWEST_REFINED_FOR_NEW_NAMES = 10
_SHARE_REFINED_FOR_NEW_NAMES = 0.1


class Layout:
    def __init__(
        self, vault: Vault, embeddings: Embeddings, view: View, set_quick: Callable[[bool], None]
    ) -> None:
        self._vault, self._embeddings = vault, embeddings
        self._view = view
        self._set_quick = set_quick
        self.lock = threading.RLock()  # held from reading places until writing what follows

    def saved(self, view: View | None = None) -> place_store.SavedPlaces:
        with self._vault.read() as session:
            return place_store.load(session, view or self._view)

    def replace(self, ids: Ints, vectors: Vectors, fitted: Places, *, quick: bool = False) -> None:
        """Save a new layout of the live notes, carrying over the names that the user gave."""
        from amem_desktop.maps.algorithms.alignment import inherited

        with self._vault.read() as session:
            named_at = history.head(session)
        names = cluster_names(self._vault.database, ids, fitted, quick=quick)
        departed = self._departed(ids, vectors, fitted)
        with self.lock, self._vault.write() as session:
            old = place_store.load(session, self._view)
            positions = positions_in(old.ids, ids)
            place_store.add(session, self._view, ids, fitted, fitted=True)
            place_store.add(session, self._view, *departed, fitted=False)
            for level in Level:
                given = place_store.given_names(session, self._view, level)
                given = inherited(given, _at(level, fitted), _at(level, old.places), positions)
                place_store.set_names(session, self._view, level, names[level], given)
            place_store.set_named_at(session, self._view, named_at)
            place_store.set_quick(session, self._view, quick)
        self._place_some()  # notes that came during the fit
        self._set_quick(quick)
        self._announce()

    def place_waiting(self) -> bool:
        """Put some of the notes that have no place beside their neighbours."""
        if placed := self._place_some():
            self._announce()
        return placed

    def renew_stale_names(self, notes: int) -> None:
        """Name the clusters again, if the model has described many of their notes since."""
        enough = max(_FEWEST_REFINED_FOR_NEW_NAMES, _SHARE_REFINED_FOR_NEW_NAMES * notes)
        with self.lock:
            with self._vault.read() as session:
                if place_store.refined_since_naming(session, self._view) < enough:
                    return
                named_at = history.head(session)
            saved = self.saved()
            live = positions_in(self._embeddings.space().note_ids(), saved.ids) >= 0
            names = cluster_names(self._vault.database, saved.ids[live], saved.places[live])
            with self._vault.write() as session:
                for level in Level:
                    own = place_store.own_names(session, self._view, level) | names[level]
                    given = place_store.given_names(session, self._view, level)
                    place_store.set_names(session, self._view, level, own, given)
                place_store.set_named_at(session, self._view, named_at)
        self._announce()

    def rename(self, level: Level, cluster: int, name: str, caller: Caller) -> None:
        visible = "".join(c if c.isprintable() or c in _JOINERS else " " for c in clean_text(name))
        tidied = one_line(" ".join(visible.split()), LONGEST_GIVEN_NAME)
        with self.lock, self._vault.transaction(caller) as transaction:
            session, view = transaction.session, self._view
            if cluster not in place_store.names(session, view, level):
                raise InvalidRequestError("That cluster no longer exists.")
            if tidied != place_store.given_names(session, view, level).get(cluster, ""):
                summary = (
                    f"Named a topic “{tidied}”" if tidied else "Gave a topic its own name back"
                )
                seq = transaction.record(Cause(ChangeKind.RENAME, Actor.USER, summary)).seq
                place_store.give_name(session, view, level, cluster, tidied or None, seq)
        self._announce()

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


def _at(level: Level, where: Places) -> Ints:
    return where.topic if level is Level.TOPIC else where.subtopic
