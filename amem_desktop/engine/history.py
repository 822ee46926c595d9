"""The history: the Activity feed, undo and redo, and reverting any change."""

from dataclasses import dataclass

from amem_desktop.domain.errors import InvalidRequestError
from amem_desktop.domain.history import (
    ActivityEntry,
    Actor,
    Cause,
    ChangeKind,
    Timeline,
    UndoSteps,
)
from amem_desktop.engine.core import Core
from amem_desktop.engine.reverting import take_back
from amem_desktop.store import history, links, notes, reversal
from amem_desktop.store.session import Session

_ABOUT_A_LINK = (ChangeKind.LINK, ChangeKind.UNLINK)


@dataclass(frozen=True)
class _Step:
    seq: int  # the change to take back
    summary: str  # of what the user did in the first place


class History:
    def __init__(self, core: Core) -> None:
        self._core = core

    def activity(self, limit: int, before: int | None) -> list[ActivityEntry]:
        with self._core.database.read() as session:
            changes = history.recent(session, limit, before)
            causes = [change.cause for change in changes]
            versions = notes.versions(session, {cause.note_id or 0 for cause in causes})
            link_counts = links.written_by(session, (change.seq for change in changes))
            link_of = links.one_written_by(
                session, (change.seq for change in changes if change.cause.kind in _ABOUT_A_LINK)
            )
            mentioned = {cause.cause_note_id or 0 for cause in causes}
            others = notes.get(session, mentioned | {link.target for link in link_of.values()})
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

    def timeline(self) -> Timeline:
        with self._core.database.read() as session:
            return history.timeline(session)

    def steps(self) -> UndoSteps:
        with self._core.database.read() as session:
            return UndoSteps(*(stack[-1].summary if stack else None for stack in _stacks(session)))

    def undo(self) -> str:
        return self._step_back(ChangeKind.UNDO, "Undid")

    def redo(self) -> str:
        return self._step_back(ChangeKind.REDO, "Redid")

    def revert(self, seq: int, note_id: int | None) -> None:
        with self._core.writer.transaction() as transaction:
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
            now = take_back(transaction, seq, cause, self._core.space_name, only_note)
            if not reversal.wrote_anything(session, now):
                raise InvalidRequestError("Later changes have replaced all that this one wrote.")

    def _step_back(self, kind: ChangeKind, verb: str) -> str:
        with self._core.writer.transaction() as transaction:
            undoable, redoable = _stacks(transaction.session)
            if not (stack := undoable if kind is ChangeKind.UNDO else redoable):
                raise InvalidRequestError(f"There is nothing to {kind}.")
            step = stack[-1]
            about = history.get(transaction.session, [step.seq])[step.seq].cause.note_id
            cause = Cause(kind, Actor.USER, f"{verb}: {step.summary}", about, reverts=step.seq)
            take_back(transaction, step.seq, cause, self._core.space_name)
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
