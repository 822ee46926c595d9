"""Notes with all that their turns say, for a reader who has no transcript beside them."""

from collections.abc import Sequence
from dataclasses import replace

from amem_desktop.notes.records import Note
from amem_desktop.sources import turn_store
from amem_desktop.vault.storage.session import Session


def in_full(session: Session, notes: Sequence[Note]) -> list[Note]:
    turns = turn_store.get(session, {i for note in notes if note.is_summary for i in note.turn_ids})

    def transcript(note: Note) -> str:
        return "\n\n".join(f"{turns[i].speaker}: {turns[i].text}" for i in note.turn_ids)

    return [replace(note, content=transcript(note)) if note.is_summary else note for note in notes]
