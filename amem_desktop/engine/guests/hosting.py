"""The owner's say over guests: what is shared, and taking back what one wrote."""

from dataclasses import replace

from amem_desktop.domain.errors import InvalidRequestError
from amem_desktop.domain.guests import ConversationShare, SourceShare, Visit
from amem_desktop.domain.history import GUEST, Actor, Cause, ChangeKind
from amem_desktop.domain.notes import Note
from amem_desktop.domain.text import counted
from amem_desktop.engine.core import Core
from amem_desktop.memory.editing import taken_back, without_own_part
from amem_desktop.store import episodes, guests, history, notes, sharing, sources
from amem_desktop.store.session import Session


class Hosting:
    def __init__(self, core: Core) -> None:
        self._core = core

    def sources(self) -> list[SourceShare]:
        with self._core.database.read() as session:
            return sharing.by_source(session)

    def share(self, source: str, shared: bool) -> None:
        with self._core.database.write() as session:
            found = _sources_called(session, source)
            if shared and len(found) > 1:  # hiding them all can do no harm
                names = ", ".join(f"“{label}”" for label in found.values())
                raise InvalidRequestError(f"Several sources are called that; choose from {names}.")
            for each in found:
                sharing.share_source(session, each, shared=shared)

    def conversations(self, source: str) -> list[ConversationShare]:
        with self._core.database.read() as session:
            found = _sources_called(session, source)
            return [each for number in found for each in sharing.by_conversation(session, number)]

    def share_conversations(self, ids: list[int], shared: bool) -> None:
        with self._core.database.write() as session:
            sharing.share_conversations(session, ids, shared=shared)

    def visits(self, count: int) -> list[Visit]:
        with self._core.database.read() as session:
            return guests.visits(session, count)

    def revert_visit(self, group: int) -> None:
        """What it added is archived, so a correction that the user made there is not lost."""
        with self._core.writer.transaction() as transaction:
            session = transaction.session
            reverted = history.reverted(session)
            seqs = [seq for seq in history.in_group(session, group) if seq not in reverted]
            causes = {seq: change.cause for seq, change in history.get(session, seqs).items()}
            if not (seqs and causes[seqs[0]].actor.startswith(GUEST)):
                raise InvalidRequestError("Nothing that this agent wrote is left to take back.")
            restored = _as_without(session, seqs, reverted)
            name = causes[seqs[0]].actor.removeprefix(GUEST)
            summary = f"Reverted {counted(len(seqs), 'change')} by {name}"
            cause = Cause(ChangeKind.REVERT_GROUP, Actor.USER, summary, group=group)
            now = transaction.apply(cause, restored).seq
            episodes.remove(session, guests.made_in(session, "episode_versions", seqs), now)


def _sources_called(session: Session, name: str) -> dict[int, str]:
    """By its label, or by the name of any file that it came from."""
    listed = {each.source for each in sharing.by_source(session)}
    labels = {i: label for i, label in sources.labels(session).items() if label in listed}
    found = [i for i, label in labels.items() if label == name] or [
        each.id for each in sources.every(session) if name in each.names and each.id in labels
    ]
    if not found:
        raise InvalidRequestError(f"There is no source “{name}”; see “amem share”.")
    return {i: labels[i] for i in found}


def _as_without(session: Session, seqs: list[int], reverted: set[int]) -> list[Note]:
    """The notes that differ once these changes, and the evolutions that they led to, are gone."""
    made = set(guests.made_in(session, "note_versions", seqs))
    evolutions = set(guests.evolutions_by(session, made)) - reverted
    causes = history.get(session, seqs)
    edits = {seq for seq in seqs if causes[seq].cause.kind is not ChangeKind.CREATE}
    rewrites = [
        (taken_back if seq in evolutions else without_own_part, before, after)
        for seq in sorted(edits | evolutions, reverse=True)
        for before, after in notes.changed_by(session, seq)
        if before.id not in made
    ]
    current = notes.get(session, [*made, *(before.id for _, before, _ in rewrites)])
    result = dict(current)
    # A value that another program has put under the same key since is that program's.
    own = {(note.id, note.item) for note, seq, _ in notes.versions(session, made) if seq in causes}
    for note_id in made & current.keys():
        if (note_id, current[note_id].item) in own:
            result[note_id] = replace(current[note_id], archived=True)
    for undo, before, after in rewrites:
        if before.id in result:
            result[before.id] = undo(result[before.id], before, after)
    return [note for note in result.values() if note != current[note.id]]
