"""Taking a change back by recording its opposite."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

from amem_desktop.errors import InvalidRequestError
from amem_desktop.notes import note_store
from amem_desktop.notes.drafting.segment_drafts import redrafted
from amem_desktop.notes.merging import taken_back
from amem_desktop.notes.records import Note
from amem_desktop.notes.undo import reversal
from amem_desktop.sources import turn_store
from amem_desktop.vault import history, job_queue
from amem_desktop.vault.changes import Cause
from amem_desktop.vault.storage.session import Session
from amem_desktop.vault.vault import Transaction

Reversal: TypeAlias = Callable[[Session, int, int], None]
"""How another feature takes back its part of a change, given that change and the new one."""


def take_back(
    transaction: Transaction,
    seq: int,
    cause: Cause,
    space: str,
    reversals: Sequence[Reversal],
    only_note: int | None = None,
) -> int:
    """Record `cause` as the opposite of change `seq`, and return the new change's number.

    What followed from the change goes with it: an import takes along the notes of its turns, and
    a removed note its links and the evolutions that it caused. All of that is written as the one
    new change, so taking that back restores it.
    """
    session = transaction.session
    if reversal.imported_again(session, seq):
        raise InvalidRequestError("These turns have been imported again since.")
    now = transaction.record(cause).seq
    rewrites = note_store.changed_by(session, seq)
    if only_note is None:
        reversal.reverse_turns(session, seq, now)
        reversal.reverse_notes(session, seq, now)
        note_store.put(session, _fallen_back(session, now), now)
        reversal.reverse_links(session, seq, now)
        for reverse in reversals:
            reverse(session, seq, now)
        reverted = history.reverted(session)
        for evolution in reversal.evolutions_by_removed_notes(session, now):
            if evolution not in reverted:
                rewrites += note_store.changed_by(session, evolution)
    else:
        rewrites = [pair for pair in rewrites if pair[0].id == only_note]
    note_store.put(session, _rewritten(session, rewrites), now)
    job_queue.drop_needless(session)
    job_queue.add_for_returned(session, now, space)
    return now


def _rewritten(session: Session, rewrites: list[tuple[Note, Note]]) -> list[Note]:
    removed_turns = reversal.with_removed_turns(session)
    current = note_store.get(session, {before.id for before, _ in rewrites} | removed_turns.keys())
    result = dict(current)
    for before, after in rewrites:
        if before.id in result:
            result[before.id] = taken_back(result[before.id], before, after)
    for note_id, gone in removed_turns.items():
        kept = tuple(turn for turn in result[note_id].turn_ids if turn not in gone)
        result[note_id] = _with_only(session, result[note_id], kept)
    return [note for note in result.values() if note != current[note.id]]


def _with_only(session: Session, note: Note, turn_ids: tuple[int, ...]) -> Note:
    """Its key sentences and description must not go on quoting the turns that it has lost."""
    if "content" in note.locked or not turn_ids:
        return replace(note, turn_ids=turn_ids)
    turns = list(turn_store.get(session, turn_ids).values())
    return redrafted(note, turns, {turn.speaker for turn in turns}, lambda _: 1.0)


def _fallen_back(session: Session, now: int) -> list[Note]:
    """An entry whose latest fact came from a removed turn goes back to the fact before."""
    versions = [
        note for note, *_ in note_store.versions(session, reversal.citing_removed(session, now))
    ]
    live = set(turn_store.live(session, (c.turn_id for note in versions for c in note.citations)))
    sound = (note for note in reversed(versions) if all(c.turn_id in live for c in note.citations))
    return list({note.id: note for note in sound}.values())
