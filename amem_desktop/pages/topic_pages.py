"""The pages of the topics and subtopics that the graph and the maps show."""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence

import numpy as np

from amem_desktop.arrays import Ints, positions_in
from amem_desktop.maps import place_store, topic_store
from amem_desktop.maps.records import Level, View
from amem_desktop.notes.records import Note
from amem_desktop.pages.page_store import Items
from amem_desktop.pages.records import PageKind, Subject, topic_key
from amem_desktop.vault.storage.session import Session

_ANCHORS = 50


class TopicPages:
    def __init__(self, session: Session, items: Items, given: Sequence[Note]) -> None:
        saved = place_store.load(session, View.GRAPH)
        position = positions_in(saved.ids, items.note)
        self._items = items
        self._clusters = {level: np.append(saved.places.at(level), -1)[position] for level in Level}
        self._by_key: dict[str, Subject] = {}
        self.subjects: list[Subject] = []
        for level in Level:
            self._add(
                level, topic_store.names(session, level), topic_store.given_names(session, level)
            )
        self.given: dict[str, list[Note]] = defaultdict(list)
        for note in given:
            self.given[self._home_of(note).key].append(note)

    def get(self, key: str) -> Subject | None:
        return self._by_key.get(key)

    def members(self, subject: Subject) -> Ints:
        """Positions in the items."""
        if (level := subject.kind.level) is None or subject.cluster is None:
            return np.empty(0, np.int64)
        return np.flatnonzero(self._clusters[level] == subject.cluster)

    def holding(self, position: int, level: Level) -> Subject | None:
        return self.get(topic_key(level, self._clusters[level][position]))

    def anchors(self, subject: Subject) -> str:
        """A refit numbers and names the clusters anew, so own text goes with some of the notes."""
        members = self.members(subject)
        ids = self._items.ids[members[~self._items.is_fact[members]]]
        return json.dumps(ids[:: len(ids) // _ANCHORS + 1].tolist())

    def _add(self, level: Level, names: dict[int, str], renamed: Collection[int]) -> None:
        cluster, items = self._clusters[level], self._items
        notes, facts = (
            np.bincount(cluster[rows & (cluster >= 0)], minlength=max(names, default=0) + 1)
            for rows in (~items.is_fact, items.is_fact & items.holds)
        )
        a_member = dict(zip(*map(np.ndarray.tolist, np.unique(cluster, True)), strict=True))
        for each in sorted(names.keys() & a_member.keys(), key=lambda each: (-notes[each], each)):
            key, counts = topic_key(level, each), (int(notes[each]), int(facts[each]))
            whole = self.holding(a_member[each], Level.TOPIC) if level is Level.SUBTOPIC else None
            if whole and whole.notes == notes[each] and each not in renamed:
                self._by_key[key] = whole  # a topic that is not divided has one page
            else:
                self._list(Subject(key, names[each], PageKind[level.name], *counts, cluster=each))

    def _home_of(self, note: Note) -> Subject:
        """The cluster with most of its anchors. Without one it keeps a page, to be read there."""
        kind = PageKind(note.subject)
        level = kind.level or Level.TOPIC
        found = positions_in(self._items.ids, np.array(json.loads(note.item), np.int64))
        clusters = self._clusters[level][found[found >= 0]]
        votes = np.bincount(clusters[clusters >= 0])
        home = self.get(topic_key(level, int(votes.argmax()))) if len(votes) else None
        return home or self._list(Subject(f"own:{note.id}", note.given_title, kind, 0, 0))

    def _list(self, subject: Subject) -> Subject:
        self._by_key[subject.key] = subject
        self.subjects.append(subject)
        return subject
