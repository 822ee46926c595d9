"""Which names each note and fact has. It is kept in memory, and follows the history."""

import re
import threading
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np

from amem_desktop.arrays import Ints
from amem_desktop.notes import note_store
from amem_desktop.pages import page_store
from amem_desktop.pages.names import names_in
from amem_desktop.pages.records import folded
from amem_desktop.vault.storage.session import Session

SPEAKER_LABEL = re.compile(r"^([^\n]{0,80}?): ", re.MULTILINE)  # of a summary's lines


class Role(IntEnum):
    POSSIBLE = 0  # it joins the name's page, but makes none
    NAMED = 1
    SPEAKS = 2


@dataclass
class Lexicon:
    """Numbers for spellings, and for names, which ignore case. It only grows."""

    spellings: list[str] = field(default_factory=list)
    names: dict[str, int] = field(default_factory=dict)
    _numbers: dict[str, tuple[int, int]] = field(default_factory=dict)

    def numbers(self, spelling: str) -> tuple[int, int]:
        if spelling not in self._numbers:
            name = self.names.setdefault(folded(spelling), len(self.names))
            self._numbers[spelling] = len(self.spellings), name
            self.spellings.append(spelling)
        return self._numbers[spelling]


@dataclass(frozen=True)
class Mentions:
    """A row for each name in each note or fact."""

    item: Ints
    spelling: Ints
    name: Ints
    role: Ints
    lexicon: Lexicon


class MentionIndex:
    def __init__(self) -> None:
        self.lock = threading.Lock()  # held from before a session begins, so that none is older
        self.clear()

    def clear(self) -> None:
        self._columns: Ints = np.empty((4, 0), np.int64)
        self._lexicon, self._seq = Lexicon(), 0

    def caught_up(self, session: Session, head: int) -> Mentions:
        if head > self._seq:
            numbers, seq = self._lexicon.numbers, self._seq
            new = [
                (note_id, *numbers(speaker), Role.SPEAKS.value)
                for note_id, speaker in page_store.speakers_since(session, seq)
            ]
            for item, content, is_summary, subject in page_store.texts_since(session, seq):
                found = names_in(SPEAKER_LABEL.sub("", content) if is_summary else content)
                if subject:
                    found.setdefault(subject, False)
                new += [(item, *numbers(name), int(is_sure)) for name, is_sure in found.items()]
            kept = ~np.isin(self._columns[0], note_store.changed_since(session, seq))
            self._columns = np.hstack(
                [
                    self._columns.compress(kept, axis=1),
                    np.array(new, np.int64).reshape(-1, 4).T.copy(),
                ]
            )
            self._seq = head
        item, spelling, name, role = self._columns
        return Mentions(item, spelling, name, role, self._lexicon)
