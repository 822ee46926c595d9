"""Notes in outline: each with its title, its turns and the facts that cite them."""

from collections import defaultdict

from amem_desktop.notes import note_store
from amem_desktop.notes.facts import fact_store
from amem_desktop.notes.views import CitedFact, NoteOutline
from amem_desktop.sources import turn_store
from amem_desktop.vault.storage.session import Session


def read(session: Session, after: int, count: int) -> list[NoteOutline]:
    ids = session.column(
        "SELECT id FROM live_notes WHERE section = '' AND id > ? ORDER BY id LIMIT ?", after, count
    )
    notes = note_store.get(session, ids).values()
    source_ids = turn_store.source_ids(session, {turn for note in notes for turn in note.turn_ids})
    facts = defaultdict(list)
    for fact in fact_store.citing(session, source_ids):
        source_id = source_ids[fact.source.turn_id]
        facts[fact.source.turn_id].append(CitedFact(fact.text, source_id, fact.is_current))
    return [
        NoteOutline(
            note.id,
            note.title,
            tuple(source_ids[turn] for turn in note.turn_ids),
            tuple(fact for turn in note.turn_ids for fact in facts[turn]),
        )
        for note in notes
    ]
