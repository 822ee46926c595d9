"""The history: the Activity feed, undo and redo, and reverting any change."""

from collections.abc import Sequence
from dataclasses import dataclass

from amem_desktop.errors import InvalidRequestError
from amem_desktop.notes import link_store, note_store
from amem_desktop.notes.indexes.embeddings import Embeddings
from amem_desktop.notes.undo import reversal
from amem_desktop.notes.undo.reverting import Reversal, take_back
from amem_desktop.notes.views import ActivityEntry
from amem_desktop.operations import Effect, operation
from amem_desktop.vault import history
from amem_desktop.vault.changes import Actor, Cause, ChangeKind, UndoSteps
from amem_desktop.vault.storage.session import Session
from amem_desktop.vault.timeline import Timeline
from amem_desktop.vault.vault import Vault

_ABOUT_A_LINK = (ChangeKind.LINK, ChangeKind.UNLINK)


@dataclass(frozen=True)
class _Step:
    seq: int  # the change to take back
    summary: str  # of what the user did in the first place


class History:
    def __init__(self, vault: Vault, embeddings: Embeddings, reversals: Sequence[Reversal]) -> None:
        self._vault, self._embeddings = vault, embeddings
        self._reversals = reversals

    @operation(Effect.READS)
    def activity(self, limit: int, before: int | None) -> list[ActivityEntry]:
        """Changes before the sequence number `before`, newest first."""
        with self._vault.read() as session:
            changes = history.recent(session, limit, before)
            causes = [change.cause for change in changes]
            versions = note_store.versions(session, {cause.note_id or 0 for cause in causes})
            link_counts = link_store.written_by(session, (change.seq for change in changes))
            link_of = link_store.one_written_by(
                session, (change.seq for change in changes if change.cause.kind in _ABOUT_A_LINK)
            )
            mentioned = {cause.cause_note_id or 0 for cause in causes}
            others = note_store.get(session, mentioned | {link.target for link in link_of.values()})
            reverted = history.reverted(session)
        entries = []
        for change in changes:
            seq, link = change.seq, link_of.get(change.seq)
            own = [version for version in versions if version[0].id == change.cause.note_id]
            entries.append(
                ActivityEntry(
                    change,
                    before=next((note for note, _, closed in own if closed == seq), None),
                    after=next((note for note, opened, _ in own if opened <= seq), None),
                    caused_by=others.get(change.cause.cause_note_id or 0),
                    links=link_counts.get(seq, 0),
                    link=link,
                    linked=others.get(link.target) if link else None,
                    reverted=seq in reverted,
                )
            )
        return entries

    @operation(Effect.READS)
    def timeline(self) -> Timeline:
        with self._vault.read() as session:
            return history.timeline(session)

    @operation(Effect.READS)
    def steps(self) -> UndoSteps:
        with self._vault.read() as session:
            return UndoSteps(*(stack[-1].summary if stack else None for stack in _stacks(session)))

    @operation(Effect.DESTROYS)
    def undo(self) -> str:
        """Take back the user's last change that still stands, and return its summary."""
        return self._step_back(ChangeKind.UNDO, "Undid")

    @operation(Effect.DESTROYS)
    def redo(self) -> str:
        return self._step_back(ChangeKind.REDO, "Redid")

    @operation(Effect.DESTROYS)
    def revert(self, seq: int, note_id: int | None) -> None:
        """Take back any change; with `note_id`, a change to many notes for that one alone."""
        with self._vault.transaction() as transaction:
            session = transaction.session
            if (change := history.get(session, [seq]).get(seq)) is None:
                raise InvalidRequestError(f"There is no change {seq} in this vault.")
            original = change.cause
            if original.kind is ChangeKind.DRAFT:
                raise InvalidRequestError("Drafts go with their import; revert that instead.")
            if original.kind is ChangeKind.ERASE:
                raise InvalidRequestError("What was erased cannot be brought back.")
            if seq in history.reverted(session):
                raise InvalidRequestError("That change has been taken back already.")
            only_note = None if original.note_id else note_id
            cause = Cause(
                ChangeKind.REVERT,
                Actor.USER,
                f"Reverted: {original.summary}",
                only_note or original.note_id,
                reverts=None if only_note else seq,
            )
            now = take_back(
                transaction, seq, cause, self._embeddings.space_name, self._reversals, only_note
            )
            if not reversal.wrote_anything(session, now):
                raise InvalidRequestError("Later changes have replaced all that this one wrote.")

    def _step_back(self, kind: ChangeKind, verb: str) -> str:
        with self._vault.transaction() as transaction:
            undoable, redoable = _stacks(transaction.session)
            if not (stack := undoable if kind is ChangeKind.UNDO else redoable):
                raise InvalidRequestError(f"There is nothing to {kind}.")
            step = stack[-1]
            about = history.get(transaction.session, [step.seq])[step.seq].cause.note_id
            cause = Cause(kind, Actor.USER, f"{verb}: {step.summary}", about, reverts=step.seq)
            take_back(transaction, step.seq, cause, self._embeddings.space_name, self._reversals)
        return step.summary


def _stacks(session: Session) -> tuple[list[_Step], list[_Step]]:
    """What can be undone and redone. Both follow from the history, so they outlast a restart,
    and the model's changes in between disturb neither."""
    undoable: list[_Step] = []
    redoable: list[_Step] = []
    for seq, kind, summary in history.by_user(session):
        if kind is ChangeKind.UNDO:
            redoable.append(_Step(seq, undoable.pop().summary))
        elif kind is ChangeKind.REDO:
            undoable.append(_Step(seq, redoable.pop().summary))
        elif kind is ChangeKind.ERASE:
            undoable, redoable = [], []
        else:
            undoable.append(_Step(seq, summary))
            redoable.clear()
    return undoable, redoable
