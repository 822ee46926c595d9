"""The pages of people and of names that recur, and the notes and facts on each."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from amem_desktop.arrays import Ints, Mask, positions_in
from amem_desktop.notes.records import Note
from amem_desktop.pages.mentions import Mentions, Role
from amem_desktop.pages.page_store import Items
from amem_desktop.pages.records import PageKind, Subject, folded, name_key

_FEWEST_NOTES = 2
_LEAST_SHARE_NAMED = 0.3  # of its notes; below it, a common word was capitalised by chance


class NamePages:
    """Only `items` have a part in it. With `for_owner` off, neither has a name or an alias that
    those do not use."""

    def __init__(
        self, items: Items, mentions: Mentions, given: Sequence[Note], *, for_owner: bool
    ) -> None:
        lexicon = mentions.lexicon
        self.items = items
        self.given: dict[str, list[Note]] = defaultdict(list)
        heads = _heads(given)
        merged = {
            lexicon.numbers(name)[1]: lexicon.numbers(head)[1] for name, head in heads.items()
        }
        page_of = np.arange(len(lexicon.names))
        page_of[list(merged)] = list(merged.values())
        last_id = max(items.ids.max(initial=0), mentions.item.max(initial=0))
        # Ids are dense, and a table of them is several times quicker than a search for each.
        position = positions_in(items.ids, np.arange(last_id + 1))[mentions.item]
        live = position >= 0
        name, role = mentions.name[live], mentions.role[live]
        self._position, self._page = position[live], page_of[name]
        spelt = _commonest(name, mentions.spelling[live], len(page_of))

        def distinct(values: Ints, rows: Mask) -> Ints:
            span = int(values.max(initial=0)) + 1
            pairs = _distinct(self._page[rows] * span + values[rows])
            return np.bincount(pairs // span, minlength=len(page_of))

        note = items.note[self._position]
        notes = distinct(note, note > 0)
        named = distinct(note, (note > 0) & (role == Role.NAMED))
        facts = distinct(self._position, (items.is_fact & items.holds)[self._position])
        speaks = np.bincount(self._page[role == Role.SPEAKS], minlength=len(page_of)) > 0
        has_page = speaks | ((notes >= _FEWEST_NOTES) & (named >= _LEAST_SHARE_NAMED * notes))

        called: dict[int, dict[str, str]] = defaultdict(dict)
        for each in given:
            head = heads[folded(each.given_title)]
            page = lexicon.names[head]
            self.given[name_key(head)].append(each)
            for written in (each.given_title, *each.keywords):
                if for_owner:
                    has_page[page] = True
                    called[page].setdefault(folded(written), written)
                elif (used := spelt[lexicon.names[folded(written)]]) >= 0:
                    called[page].setdefault(folded(written), lexicon.spellings[used])

        self.subjects: list[Subject] = []
        self._numbers: dict[str, int] = {}
        pages = np.flatnonzero(has_page)
        columns = (column[pages].tolist() for column in (spelt, speaks, notes, facts))
        for page, spelling, is_person, *counts in zip(pages.tolist(), *columns, strict=True):
            title, *aliases = called[page].values() or [lexicon.spellings[spelling]]
            kind = PageKind.PERSON if is_person else PageKind.NAME
            key = name_key(title)
            self.subjects.append(Subject(key, title, kind, counts[0], counts[1], tuple(aliases)))
            self._numbers[key] = page
        self.subjects.sort(key=lambda s: (s.kind is PageKind.NAME, -s.notes, -s.facts, s.key))

    def called(self, name: str) -> Subject | None:
        return next((each for each in self.subjects if each.is_called(name)), None)

    def note_ids(self, subject: Subject) -> Ints:
        return _distinct(self.items.note[self.members(subject)])

    def members(self, subject: Subject) -> Ints:
        """Positions in `items`."""
        return _distinct(self._position[self._page == self._numbers[subject.key]])


def _heads(given: Sequence[Note]) -> dict[str, str]:
    """For each name that the user has given, that of its page. Reverting an old merge can leave
    two notes that claim one name; they are then one page."""
    heads: dict[str, str] = {}
    for note in given:
        names = [folded(name) for name in (note.given_title, *note.keywords)]
        joined = [heads[name] for name in heads if name in names]
        head = next((name for name in heads if name in joined), names[0])
        heads = {name: head if old in joined else old for name, old in heads.items()}
        heads |= dict.fromkeys(names, head)
    return heads


def _distinct(values: Ints) -> Ints:
    """Ascending. For a million values it is ten times quicker than np.unique, which hashes."""
    ordered = np.sort(values)
    return ordered[np.diff(ordered, prepend=-1) != 0]


def _commonest(name: Ints, spelling: Ints, names: int) -> Ints:
    """Each name's usual spelling, or -1 if it is not used."""
    counts = np.bincount(spelling)
    name_of = np.zeros(len(counts), np.int64)
    name_of[spelling] = name
    used = np.flatnonzero(counts)
    commonest_last = used[np.argsort(counts[used], kind="stable")]
    usual = np.full(names, -1)
    usual[name_of[commonest_last]] = commonest_last
    return usual
