"""The notes and facts that pages are made of, and what the user has given to pages."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from amem_desktop.arrays import Floats, Ints, Mask
from amem_desktop.notes import note_store
from amem_desktop.notes.facts.fact_store import IS_FACT, SOURCE_TURN, STILL_HOLDS
from amem_desktop.notes.records import ASSISTANTS_OWN, NOTE_FACTS, PAGES, Note
from amem_desktop.pages.names import CHARACTERS_READ
from amem_desktop.vault.storage.session import Session

_ITEMS = f"(FROM notes_and_facts WHERE section NOT IN {ASSISTANTS_OWN})"
_BY_A_PERSON = "lower(coalesce(t.role, t.speaker)) NOT IN ('assistant', 'system', 'tool')"
_NOBODY = "('', 'Note')"  # the second is the speaker of a Markdown file that names no author


@dataclass(frozen=True)
class Items:
    """The live notes and facts, as columns."""

    ids: Ints  # ascending
    note: Ints  # a note's own id, or that of the note which holds the fact; 0 for none
    epoch: Floats
    is_fact: Mask
    holds: Mask  # true of every note
    has_facts: Mask

    def only(self, visible: Ints) -> "Items":
        kept = np.isin(self.ids, visible)
        note = np.where(np.isin(self.note, visible), self.note, 0)
        columns = self.ids, note, self.epoch, self.is_fact, self.holds, self.has_facts
        return Items(*(column[kept] for column in columns))  # type: ignore[arg-type]


def items(session: Session) -> Items:
    table = session.table(
        f"""WITH notes_of AS MATERIALIZED (
            SELECT unnest(turn_ids) AS turn_id, len(turn_ids) AS size, id AS note FROM live_notes
        ), items AS MATERIALIZED (
            SELECT id, section, coalesce(epoch, 0) AS epoch, {IS_FACT} AS is_fact,
                {STILL_HOLDS} AS holds, {SOURCE_TURN} AS turn_id FROM {_ITEMS})
        SELECT id, if(is_fact, coalesce(note, 0), id) AS note, epoch, is_fact, holds,
            id IN (SELECT note FROM notes_of SEMI JOIN items USING (turn_id)) AS has_facts
        FROM items LEFT JOIN (
            SELECT turn_id, arg_min(note, size::HUGEINT << 64 | note) AS note
            FROM notes_of GROUP BY turn_id) USING (turn_id)
        WHERE note IS NOT NULL OR section != '{NOTE_FACTS}' ORDER BY id"""
    )
    return Items(*(column.to_numpy() for column in table.columns))


def texts_since(session: Session, seq: int) -> Iterator[tuple[int, str, bool, str]]:
    """Of each note and fact written after that change: its id, its content, whether that is a
    summary, and a fact's subject."""
    return session.batches(
        f"SELECT id, left(content, {CHARACTERS_READ}), {note_store.IS_SUMMARY}, "
        f"if({IS_FACT}, coalesce(nullif(subject, ''), speaker), '') "
        f"FROM {_ITEMS} WHERE valid_from > ?",
        seq,
    )


def speakers_since(session: Session, seq: int) -> list[tuple[int, str]]:
    """The people who speak in each note that was written after that change."""
    return session.rows(
        "SELECT DISTINCT n.id, t.speaker FROM (SELECT id, unnest(turn_ids) AS turn_id "
        f"FROM {_ITEMS} WHERE valid_from > ?) n JOIN turns t ON t.id = turn_id "
        f"WHERE {_BY_A_PERSON} AND trim(t.speaker) NOT IN {_NOBODY}",
        seq,
    )


def given(session: Session) -> list[Note]:
    """The notes that hold a page's aliases or own text, oldest first."""
    ids = session.column(
        "SELECT id FROM note_versions WHERE valid_to IS NULL AND section = ? "
        "AND (content != '' OR len(keywords) > 0)",
        PAGES,
    )
    return list(note_store.get(session, ids).values()) if ids else []
