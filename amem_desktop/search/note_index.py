"""Which note stands for which turn, and which notes a stated link joins, kept in memory: each
would cost a search several milliseconds in SQL."""

import threading
from collections.abc import Iterable

import numpy as np

from amem_desktop.arrays import Ints
from amem_desktop.notes import link_store, note_store
from amem_desktop.vault.storage.session import Session


class NoteIndex:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._seq = 0
        self._key_of_note = np.zeros(1, np.int64)  # by id; 0 where there is none
        self._note_of_turn = np.zeros(1, np.int64)
        self._stated = np.empty((0, 3), np.int64)  # a link's id, source and target

    def follow(self, session: Session, head: int) -> None:
        with self._lock:
            if head <= self._seq:
                return
            changed, note_ids, turn_ids, keys = note_store.changed_sources(session, self._seq)
            self._key_of_note = _with_room(self._key_of_note, changed)
            self._key_of_note[changed] = 0
            self._key_of_note[note_ids] = keys
            self._note_of_turn = _with_room(self._note_of_turn, turn_ids)
            self._note_of_turn[np.isin(self._note_of_turn, changed)] = 0
            self._note_of_turn[turn_ids[turn_ids > 0]] = note_ids[turn_ids > 0]
            changed, stated = link_store.changed_stated(session, self._seq)
            self._stated = np.vstack([self._stated[~np.isin(self._stated[:, 0], changed)], stated])
            self._seq = head

    def keys_of(self, note_ids: Iterable[int]) -> Ints:
        """A note's first turn, or its negated id if it has none; 0 if it is not live."""
        with self._lock:
            return _looked_up(self._key_of_note, np.fromiter(note_ids, np.int64))

    def notes_of(self, keys: Iterable[int]) -> Ints:
        """0 for a turn that has no live note."""
        wanted = np.fromiter(keys, np.int64)
        with self._lock:
            return np.where(wanted < 0, -wanted, _looked_up(self._note_of_turn, wanted))

    def linked_to(self, keys: Iterable[int]) -> Ints:
        """The keys that the model or the user has linked to these."""
        own, (_, source, target) = self.notes_of(keys), self._stated.T
        ends = np.concatenate([target[np.isin(source, own)], source[np.isin(target, own)]])
        return np.unique(self.keys_of(ends))


def _with_room(values: Ints, indices: Ints) -> Ints:
    return np.pad(values, (0, max(int(indices.max(initial=0)) + 1 - len(values), 0)))


def _looked_up(values: Ints, indices: Ints) -> Ints:
    return values[np.where((indices > 0) & (indices < len(values)), indices, 0)]
