"""Taking a change back by recording its opposite."""

from dataclasses import replace

from amem_desktop.domain.errors import InvalidRequestError
from amem_desktop.domain.history import Cause
from amem_desktop.domain.notes import Note
from amem_desktop.engine.writer import Transaction
from amem_desktop.memory.editing import taken_back
from amem_desktop.store import history, jobs, notes, places, reversal, turns
from amem_desktop.store.session import Session


def take_back(
    transaction: Transaction, seq: int, cause: Cause, space: str, only_note: int | None = None
) -> int:
    """Record `cause` as the opposite of change `seq`, and return the new change's number.

    What followed from the change goes with it: an import takes along the notes of its turns, and
    a removed note its links and the evolutions that it caused. All of that is written as the one
    new change, so taking that back restores it.
    """
    session = transaction.session
    if reversal.imported_again(session, seq):
        raise InvalidRequestError("These turns have been imported again since.")
    now = transaction.apply(cause).seq
    rewrites = notes.changed_by(session, seq)
    if only_note is None:
        reversal.reverse_turns(session, seq, now)
        reversal.reverse_notes(session, seq, now)
        notes.put(session, _fallen_back(session, now), now)
        reversal.reverse_links(session, seq, now)
        reversal.reverse_episodes(session, seq, now)
        places.reverse_rename(session, seq, now)
        reverted = history.reverted(session)
        for evolution in reversal.evolutions_by_removed_notes(session, now):
            if evolution not in reverted:
                rewrites += notes.changed_by(session, evolution)
    else:
        rewrites = [pair for pair in rewrites if pair[0].id == only_note]
    notes.put(session, _rewritten(session, rewrites), now)
    jobs.drop_needless(session)
    jobs.add_for_returned(session, now, space)
    return now


def _rewritten(session: Session, rewrites: list[tuple[Note, Note]]) -> list[Note]:
    removed_turns = reversal.with_removed_turns(session)
    current = notes.get(session, {before.id for before, _ in rewrites} | removed_turns.keys())
    result = dict(current)
    for before, after in rewrites:
        if before.id in result:
            result[before.id] = taken_back(result[before.id], before, after)
    for note_id, gone in removed_turns.items():
        kept = tuple(turn for turn in result[note_id].turn_ids if turn not in gone)
        result[note_id] = replace(result[note_id], turn_ids=kept)
    return [note for note in result.values() if note != current[note.id]]


def _fallen_back(session: Session, now: int) -> list[Note]:
    """An entry whose latest fact came from a removed turn goes back to the fact before."""
    versions = [note for note, *_ in notes.versions(session, reversal.citing_removed(session, now))]
    live = set(turns.live(session, (c.turn_id for note in versions for c in note.citations)))
    sound = (note for note in reversed(versions) if all(c.turn_id in live for c in note.citations))
    return list({note.id: note for note in sound}.values())
