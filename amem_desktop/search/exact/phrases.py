"""Finding a phrase: the index narrows the texts down, and the texts themselves decide."""

import numpy as np

from amem_desktop.arrays import Ints
from amem_desktop.notes.indexes import item_keys
from amem_desktop.notes.indexes.keyword_lookup import KeywordLookup
from amem_desktop.text.finding.highlighting import phrase_pattern
from amem_desktop.text.finding.search_terms import phrase_terms
from amem_desktop.vault.storage.session import Session, id_list

_MOST_LISTED = 2000  # beyond this, reading every text is quicker than reading the chosen ones


def holding(session: Session, lookup: KeywordLookup, phrase: str) -> Ints:
    """The keys of the turns that have it, and of the notes that have it in text of their own."""
    terms = phrase_terms(phrase)
    return confirmed(session, phrase, lookup.holding(terms) if terms else None)


def confirmed(session: Session, phrase: str, among: Ints | None) -> Ints:
    turns = notes = "true"
    if among is not None and len(among) <= _MOST_LISTED:
        ids, are_notes = item_keys.numbers(among), item_keys.are_notes(among)
        turns, notes = (
            f"id IN {id_list(ids[which].tolist())}" for which in (~are_notes, are_notes)
        )
    table = session.table(
        f"SELECT {item_keys.sql_of_turn('id')} AS key FROM turns "
        f"WHERE {turns} AND regexp_matches(text, $1) UNION ALL "
        f"SELECT {item_keys.sql_of_note('id')} FROM live_notes WHERE {notes} "
        "AND (len(turn_ids) = 0 OR list_contains(locked, 'content')) "
        "AND regexp_matches(content, $1)",
        phrase_pattern(phrase),
    )
    return np.asarray(table["key"].to_numpy(), np.int64)
