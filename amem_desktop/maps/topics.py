"""Keeping the topics' names: made from their notes, or given by the user."""

import threading

from amem_desktop.arrays import Ints, positions_in
from amem_desktop.errors import InvalidRequestError
from amem_desktop.maps import place_store, topic_store
from amem_desktop.maps.naming import Names, cluster_names
from amem_desktop.maps.records import LayoutChanged, Level, Places, View
from amem_desktop.text.strings import clean_text, one_line
from amem_desktop.vault import history
from amem_desktop.vault.changes import Actor, Caller, Cause, ChangeKind
from amem_desktop.vault.storage.session import Session
from amem_desktop.vault.vault import Vault

LONGEST_GIVEN_NAME = 60
_JOINERS = "\u200c\u200d"  # invisible, but part of Persian words and of emoji
_FEWEST_REFINED_FOR_NEW_NAMES = 10
_SHARE_REFINED_FOR_NEW_NAMES = 0.1


class Topics:
    def __init__(self, vault: Vault, lock: threading.RLock) -> None:
        """`lock` is that of the graph's layout."""
        self._vault, self._lock = vault, lock

    def name(self, ids: Ints, fitted: Places) -> tuple[Names, int]:
        """Names for these clusters, and the last change that they take in."""
        with self._vault.read() as session:
            named_at = history.head(session)
        return cluster_names(self._vault.database, ids, fitted), named_at

    @staticmethod
    def replace(session: Session, ids: Ints, fitted: Places, names: Names, named_at: int) -> None:
        """Call it before the new places are saved, since given names pass on from the old."""
        from amem_desktop.maps.algorithms.alignment import inherited

        old = place_store.load(session, View.GRAPH)
        positions = positions_in(old.ids, ids)
        for level in Level:
            given = topic_store.given_names(session, level)
            given = inherited(given, fitted.at(level), old.places.at(level), positions)
            topic_store.set_names(session, level, names[level], given)
        topic_store.set_named_at(session, named_at)

    def renew_stale_names(self, live_ids: Ints) -> None:
        """Name the clusters again, if the model has described many of their notes since."""
        enough = max(_FEWEST_REFINED_FOR_NEW_NAMES, _SHARE_REFINED_FOR_NEW_NAMES * len(live_ids))
        with self._lock:
            with self._vault.read() as session:
                is_fresh = topic_store.refined_since_naming(session) < enough
                if is_fresh and not topic_store.has_outdated_names(session):
                    return
                saved = place_store.load(session, View.GRAPH)
            live = positions_in(live_ids, saved.ids) >= 0
            names, named_at = self.name(saved.ids[live], saved.places[live])
            with self._vault.write() as session:
                for level in Level:
                    own = topic_store.own_names(session, level) | names[level]
                    given = topic_store.given_names(session, level)
                    topic_store.set_names(session, level, own, given)
                topic_store.set_named_at(session, named_at)
        self._vault.events.publish(LayoutChanged(View.GRAPH))

    def rename(self, level: Level, cluster: int, name: str, caller: Caller) -> None:
        visible = "".join(c if c.isprintable() or c in _JOINERS else " " for c in clean_text(name))
        tidied = one_line(" ".join(visible.split()), LONGEST_GIVEN_NAME)
        with self._lock, self._vault.transaction(caller) as transaction:
            session = transaction.session
            if cluster not in topic_store.names(session, level):
                raise InvalidRequestError("That topic no longer exists.")
            if tidied != topic_store.given_names(session, level).get(cluster, ""):
                summary = (
                    f"Named a topic “{tidied}”" if tidied else "Gave a topic its own name back"
                )
                seq = transaction.record(Cause(ChangeKind.RENAME, Actor.USER, summary)).seq
                topic_store.give_name(session, level, cluster, tidied or None, seq)
        self._vault.events.publish(LayoutChanged(View.GRAPH))
