"""Which notes have which turns, and which notes a stated link joins, kept in memory: each would
cost a search several milliseconds in SQL."""

import threading
from collections.abc import Sequence

import numpy as np

from amem_desktop.arrays import Ints, Mask, positions_in, values_at
from amem_desktop.notes import link_store, note_store
from amem_desktop.notes.facts.fact_store import IS_FACT, SOURCE_TURN
from amem_desktop.notes.indexes import item_keys
from amem_desktop.notes.records import ItemId
from amem_desktop.search.corpus import Corpus
from amem_desktop.search.item_store import KEY_OF_NOTE
from amem_desktop.vault.storage.session import Session

_NO_KEY = -1
_TURNS_UNTIL_DRAFTED = 8


class NoteIndex:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._seq = 0
        # By a note's id: the key that it is found as, for a fact that of the turn it cites, 1 if
        # it is a summary, and 1 if it says anything that its turns do not.
        self._keys = np.full((4, 1), _NO_KEY)
        # Columns of an item's key, one of its notes, and that note's number of turns. They are
        # sorted by key, and then as `note_store.of_turns` orders a turn's notes.
        self._sources = np.empty((3, 0), np.int64)
        self._stated = np.empty((0, 3), np.int64)  # a link's id, source and target
        self._segments: tuple[Corpus | None, int, Ints] = None, 0, np.empty(0, np.int64)

    def follow(self, session: Session, head: int) -> None:
        with self._lock:
            if head <= self._seq:
                return
            if len(changed := note_store.changed_since(session, self._seq)):
                self._replace_notes(changed, *_live_sources(session, self._seq))
            changed, stated = link_store.changed_stated(session, self._seq)
            self._stated = np.vstack([self._stated[~np.isin(self._stated[:, 0], changed)], stated])
            self._seq = head

    def keys_of(self, note_ids: Ints) -> Ints:
        """The item that each note is found as. One that is not live gets a key that no item has."""
        return self._look_up(0, note_ids)

    def turns_of(self, note_ids: Ints) -> tuple[Ints, Ints]:
        """For those of the notes that are summaries: each turn's key, and its note."""
        with self._lock:
            keys, owners, _ = self._sources
            wanted = np.zeros(self._keys.shape[1], bool)
            known = note_ids[note_ids < len(wanted)]
            wanted[summaries := known[self._keys[2, known] == 1]] = True
            chosen = np.flatnonzero(wanted.take(owners)) if len(summaries) else summaries
        return keys[chosen], owners[chosen]

    def main_notes_of(self, keys: Ints) -> Ints:
        """For each item its main note, or 0."""
        sorted_keys, note_ids, _ = self._sources
        return values_at(note_ids, positions_in(sorted_keys, keys))

    def segments(self, corpus: Corpus) -> Ints:
        """For each item a number that ascends, and changes where a note or a stretch ends."""
        with self._lock:
            if self._segments[:2] != (corpus, self._seq):
                notes = self.main_notes_of(corpus.keys)
                undrafted = np.where(notes == 0, np.arange(len(corpus)) // _TURNS_UNTIL_DRAFTED, 0)
                ends = (
                    np.diff(each, prepend=each[:1]) != 0
                    for each in (notes, undrafted, corpus.stretch)
                )
                self._segments = corpus, self._seq, np.cumsum(np.logical_or.reduce([*ends]))
            return self._segments[2]

    def items_of(self, note_ids: Ints) -> Ints:
        """The keys of these notes' turns, and of those that have none."""
        keys, owners, _ = self._sources
        return keys[np.isin(owners, note_ids)]

    def keys_cited_by(self, note_ids: Ints) -> Ints:
        """The same for the source turn of each that is a fact."""
        return self._look_up(1, note_ids)

    def main_notes(self, items: Sequence[ItemId]) -> list[int | None]:
        return [each or None for each in self.main_notes_of(item_keys.pack(items)).tolist()]

    def linked_to(self, keys: Ints) -> Ints:
        """The keys of the notes that the model or the user has linked to any note of these. Not of
        summaries: a link does not say which of their turns it is about."""
        own = [note_id for notes in self._notes_of(keys) for note_id in notes]
        _, source, target = self._stated.T
        ends = np.concatenate([target[np.isin(source, own)], source[np.isin(target, own)]])
        return np.unique(self.keys_of(ends[self._look_up(2, ends) != 1]))

    def add_to_their_turns(self, note_ids: Ints) -> Mask:
        """False for an untouched draft."""
        return np.equal(self._look_up(3, note_ids), 1)

    def _look_up(self, row: int, note_ids: Ints) -> Ints:
        with self._lock:
            return self._keys[row, np.where(note_ids < self._keys.shape[1], note_ids, 0)]

    def _notes_of(self, keys: Ints) -> list[list[int]]:
        sorted_keys, note_ids, _ = self._sources
        starts = np.searchsorted(sorted_keys, keys, "left")
        stops = np.searchsorted(sorted_keys, keys, "right")
        return [note_ids[start:stop].tolist() for start, stop in zip(starts, stops, strict=True)]

    def _replace_notes(self, changed: Ints, sources: Ints, note_keys: Ints) -> None:
        missing = max(int(changed.max()) + 1 - self._keys.shape[1], 0)
        self._keys = np.pad(self._keys, ((0, 0), (0, missing)), constant_values=_NO_KEY)
        self._keys[:, changed] = _NO_KEY
        self._keys[:, sources[1]] = note_keys
        # Only the items that gain a note are sorted again.
        kept = ~np.isin(self._sources[1], changed)
        affected = np.isin(self._sources[0], sources[0])
        rest = self._sources.compress(kept & ~affected, axis=1)
        new = np.hstack([self._sources.compress(kept & affected, axis=1), sources])
        keys, note_ids, sizes = new
        new = new[:, np.lexsort((note_ids, sizes, keys))]
        self._sources = np.insert(rest, np.searchsorted(rest[0], new[0]), new, axis=1)


def _live_sources(session: Session, since: int) -> tuple[Ints, Ints]:
    """Of the notes written after that change: their columns for the index, and for each column the
    four values that `_keys` has of its note."""
    cited = item_keys.sql_of_turn(SOURCE_TURN)
    table = session.table(
        f"SELECT coalesce({item_keys.sql_of_turn('turn_id')}, found_as), id, size, found_as, "
        f"cited, is_summary, has_own_text "
        f"FROM (SELECT id, len(turn_ids) AS size, {KEY_OF_NOTE} AS found_as, "
        f"if({IS_FACT}, {cited}, {_NO_KEY}) AS cited, "
        f"({note_store.IS_SUMMARY})::BIGINT AS is_summary, "
        f"{note_store.HAS_OWN_TEXT}::BIGINT AS has_own_text, "
        "unnest(if(len(turn_ids) = 0, [NULL], turn_ids)) AS turn_id "
        "FROM notes_and_facts WHERE valid_from > ?)",
        since,
    )
    columns = np.array([column.to_numpy() for column in table.columns], np.int64)
    return columns[:3], columns[3:]
