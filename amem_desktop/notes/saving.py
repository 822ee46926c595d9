"""The only way to change notes and links: in a transaction, with a recorded cause."""

from collections.abc import Sequence

from amem_desktop.jobs.kinds import JobKind
from amem_desktop.notes import link_store, note_store
from amem_desktop.notes.records import Link, Note
from amem_desktop.vault import job_queue
from amem_desktop.vault.changes import Cause, Change
from amem_desktop.vault.vault import Transaction


def save_notes(
    transaction: Transaction,
    cause: Cause,
    new_notes: Sequence[Note] = (),
    new_links: Sequence[Link] = (),
) -> Change:
    """Record a change, and make these the current versions."""
    session, change = transaction.session, transaction.record(cause)
    before = note_store.get(session, (note.id for note in new_notes))
    note_store.put(session, new_notes, change.seq)
    link_store.put(session, new_links, change.seq)
    stale = [
        note.id
        for note in new_notes
        if (old := before.get(note.id))
        and (old.archived or old.embedded_parts != note.embedded_parts)
    ]
    job_queue.add(session, JobKind.EMBED, stale)
    if any(note.archived for note in new_notes):
        job_queue.drop_needless(session)
    return change
