"""Notes in outline: each with its title, its turns and the facts that cite them."""

from collections import defaultdict

from amem_desktop.notes import note_store
from amem_desktop.notes.records import ASSISTANTS_OWN
from amem_desktop.notes.views import CitedFact, NoteOutline
from amem_desktop.sources import turn_store
from amem_desktop.vault.storage.session import Session


def read(session: Session, after: int, count: int) -> list[NoteOutline]:
    ids = session.column(
        "SELECT id FROM live_notes WHERE section = '' AND id > ? ORDER BY id LIMIT ?", after, count
    )
    notes = note_store.get(session, ids).values()
    source_ids = turn_store.source_ids(session, {turn for note in notes for turn in note.turn_ids})
    facts = _facts_by_turn(session)
    return [
        NoteOutline(
            note.id,
            note.title,
            tuple(source_ids[turn] for turn in note.turn_ids),
            tuple(
                CitedFact(text, source_ids[turn])
                for turn in note.turn_ids
                for text in facts.get(turn, ())
            ),
        )
        for note in notes
    ]


def _facts_by_turn(session: Session) -> dict[int, list[str]]:
    """A fact is a workspace entry. It is listed at the last turn that it cites, since one that
    replaced another may still cite the old turn for its subject."""
    ids = session.column(
        "SELECT id FROM live_notes WHERE citations IS NOT NULL AND section NOT IN ?",
        list(ASSISTANTS_OWN),
    )
    found = defaultdict(list)
    for entry in note_store.get(session, ids).values():
        found[entry.citations[-1].turn_id].append(entry.content)
    return found
