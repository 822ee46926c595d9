"""One view's saved layout, and the ways in which it changes."""

import threading
from collections.abc import Callable

import numpy as np

from amem_desktop.domain.errors import InvalidRequestError
from amem_desktop.domain.events import LayoutChanged
from amem_desktop.domain.graph import Ints, Level, Places, View, positions_in
from amem_desktop.domain.history import Actor, Cause, ChangeKind
from amem_desktop.domain.nearest import nearest_rows
from amem_desktop.domain.ports import Vectors
from amem_desktop.domain.text import clean_text, one_line
from amem_desktop.engine.atlas.naming import cluster_names
from amem_desktop.engine.core import Core
from amem_desktop.store import history, places

LONGEST_GIVEN_NAME = 60
_JOINERS = "\u200c\u200d"  # invisible, but part of Persian words and of emoji
_NOTES_PLACED_A_STEP = 512
_NEIGHBOURS_TRIED = 12
_FEWEST_REFINED_FOR_NEW_NAMES = 10
_SHARE_REFINED_FOR_NEW_NAMES = 0.1


class Layout:
    def __init__(self, core: Core, view: View, set_quick: Callable[[bool], None]) -> None:
        self._core = core
        self._view = view
        self._set_quick = set_quick
        self.lock = threading.RLock()  # held from reading places until writing what follows

    def saved(self, view: View | None = None) -> places.SavedPlaces:
        with self._core.database.read() as session:
            return places.load(session, view or self._view)

    def replace(self, ids: Ints, vectors: Vectors, fitted: Places, *, quick: bool = False) -> None:
        """Save a new layout of the live notes, with all that it takes over from the old one."""
        from amem_desktop.atlas.alignment import inherited

        with self._core.database.read() as session:
            named_at = history.head(session)
        names = cluster_names(self._core.database, ids, fitted, hasty=quick)
        departed = self._departed(ids, vectors, fitted)
        with self.lock, self._core.database.write() as session:
            old = places.load(session, self._view)
            positions = positions_in(old.ids, ids)
            places.add(session, self._view, ids, fitted, fitted=True)
            places.add(session, self._view, *departed, fitted=False)
            for level in Level:
                given = places.given_names(session, self._view, level)
                given = inherited(given, _at(level, fitted), _at(level, old.places), positions)
                places.set_names(session, self._view, level, names[level], given)
            places.set_named_at(session, self._view, named_at)
            places.set_quick(session, self._view, quick)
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
            with self._core.database.read() as session:
                if places.refined_since_naming(session, self._view) < enough:
                    return
                named_at = history.head(session)
            saved = self.saved()
            live = positions_in(self._core.space().note_ids(), saved.ids) >= 0
            names = cluster_names(self._core.database, saved.ids[live], saved.places[live])
            with self._core.database.write() as session:
                for level in Level:
                    own = places.own_names(session, self._view, level) | names[level]
                    given = places.given_names(session, self._view, level)
                    places.set_names(session, self._view, level, own, given)
                places.set_named_at(session, self._view, named_at)
        self._announce()

    def rename(self, level: Level, cluster: int, name: str) -> None:
        visible = "".join(c if c.isprintable() or c in _JOINERS else " " for c in clean_text(name))
        tidied = one_line(" ".join(visible.split()), LONGEST_GIVEN_NAME)
        with self.lock, self._core.writer.transaction() as transaction:
            session, view = transaction.session, self._view
            if cluster not in places.names(session, view, level):
                raise InvalidRequestError("That cluster no longer exists.")
            if tidied != places.given_names(session, view, level).get(cluster, ""):
                summary = (
                    f"Named a topic “{tidied}”" if tidied else "Gave a topic its own name back"
                )
                seq = transaction.apply(Cause(ChangeKind.RENAME, Actor.USER, summary)).seq
                places.give_name(session, view, level, cluster, tidied or None, seq)
        self._announce()

    def _place_some(self) -> bool:
        from amem_desktop.atlas.placement import place_beside

        space = self._core.space()
        with self.lock:
            with self._core.database.read() as session:
                unplaced = places.unplaced(session, self._view)
            waiting = np.intersect1d(unplaced, space.note_ids()).astype(np.int64).tolist()
            saved = self.saved()
            ids, vectors = space.note_vectors(waiting[:_NOTES_PLACED_A_STEP])
            if not len(ids) or not len(saved.ids):
                return False
            position = {i: at for at, i in enumerate([*saved.ids.tolist(), *ids.tolist()])}
            nearest = space.nearest_notes(vectors, _NEIGHBOURS_TRIED)
            neighbours = [[position.get(match.id, -1) for match in matches] for matches in nearest]
            new_places = place_beside(saved.places, neighbours)
            with self._core.database.write() as session:
                places.add(session, self._view, ids, new_places, fitted=False)
        return True

    def _departed(self, ids: Ints, vectors: Vectors, fitted: Places) -> tuple[Ints, Places]:
        """Places for archived and removed notes. They shape no layout, but a replay shows them."""
        from amem_desktop.atlas.placement import place_apart, place_beside

        space = self._core.space()
        with self._core.database.read() as session:
            text_keys = places.departed(session, space.name)
        for note_id in np.intersect1d(list(text_keys), ids).tolist():  # it left during the fit
            del text_keys[note_id]
        gone, their_vectors = space.stored_vectors(text_keys)
        if not len(gone):
            return gone, fitted[gone]
        if len(gone) > _NOTES_PLACED_A_STEP:
            return gone, place_apart(fitted, vectors, their_vectors)
        return gone, place_beside(fitted, nearest_rows(their_vectors, vectors, 1)[0].tolist())

    def _announce(self) -> None:
        self._core.hub.publish(LayoutChanged(self._view))


def _at(level: Level, where: Places) -> Ints:
    return where.topic if level is Level.TOPIC else where.subtopic
