"""The owner's control over agents: what is shared, and reverting what one wrote."""

from collections.abc import Sequence
from dataclasses import replace

from amem_desktop.agents import agent_store, sharing_store
from amem_desktop.agents.records import ConversationShare, SourceShare, Visit
from amem_desktop.errors import InvalidRequestError
from amem_desktop.notes import note_store
from amem_desktop.notes.merging import taken_back, without_own_part
from amem_desktop.notes.records import Note
from amem_desktop.notes.saving import save_notes
from amem_desktop.notes.undo import reversal
from amem_desktop.operations import Effect, operation
from amem_desktop.sources import source_store
from amem_desktop.text.strings import counted
from amem_desktop.vault import history
from amem_desktop.vault.changes import AGENT_PREFIX, OWNER, Actor, Caller, Cause, ChangeKind
from amem_desktop.vault.record_kinds import RecordKind
from amem_desktop.vault.storage.session import Session
from amem_desktop.vault.vault import Vault


class Sharing:
    def __init__(self, vault: Vault) -> None:
        self._vault, self._kinds = vault, vault.record_kinds

    @operation(Effect.READS)
    def sources(self) -> list[SourceShare]:
        with self._vault.read() as session:
            return sharing_store.by_source(session, self._kinds)

    @operation(Effect.DESTROYS)
    def share(self, source: str, shared: bool) -> None:
        """Share or hide what the source has now. Conversations that were hidden one by one stay
        hidden, and what a later import adds starts hidden, unless it is a watched folder."""
        with self._vault.write() as session:
            found = _sources_called(session, self._kinds, source)
            if shared and len(found) > 1:  # hiding them all can do no harm
                names = ", ".join(f"“{label}”" for label in found.values())
                raise InvalidRequestError(f"Several sources are called that; choose from {names}.")
            for each in found:
                sharing_store.share_source(session, self._kinds, each, shared=shared)

    @operation(Effect.READS)
    def conversations(self, source: str) -> list[ConversationShare]:
        """The latest first."""
        with self._vault.read() as session:
            found = _sources_called(session, self._kinds, source)
            return [
                each for number in found for each in sharing_store.by_conversation(session, number)
            ]

    @operation(Effect.DESTROYS)
    def share_conversations(self, ids: list[int], shared: bool) -> None:
        with self._vault.write() as session:
            sharing_store.share_conversations(session, ids, shared=shared)

    @operation(Effect.READS)
    def visits(self, count: int) -> list[Visit]:
        """Newest first."""
        with self._vault.read() as session:
            return agent_store.visits(session, count)

    @operation(Effect.DESTROYS)
    def revert_visit(self, group: int, caller: Caller = OWNER) -> None:
        """Revert all that one connection wrote. Its notes are archived and not deleted, so the
        user's corrections to them are not lost."""
        with self._vault.transaction(caller) as transaction:
            session = transaction.session
            reverted = history.reverted(session)
            seqs = [seq for seq in history.in_group(session, group) if seq not in reverted]
            causes = {seq: change.cause for seq, change in history.get(session, seqs).items()}
            if not (seqs and causes[seqs[0]].actor.startswith(AGENT_PREFIX)):
                raise InvalidRequestError("Nothing that this agent wrote is left to take back.")
            restored = _as_without(session, seqs, reverted)
            name = causes[seqs[0]].actor.removeprefix(AGENT_PREFIX)
            summary = f"Reverted {counted(len(seqs), 'change')} by {name}"
            cause = Cause(ChangeKind.REVERT_GROUP, Actor.USER, summary, group=group)
            now = save_notes(transaction, cause, restored).seq
            for kind in self._kinds:
                made = agent_store.made_in(session, kind.versions, seqs)
                history.close(session, kind.versions, made, now)
            reversal.reverse_links_of(session, seqs, now)


def _sources_called(session: Session, kinds: Sequence[RecordKind], name: str) -> dict[int, str]:
    """By its label, or by the name of any file that it came from."""
    listed = {each.source for each in sharing_store.by_source(session, kinds)}
    labels = {i: label for i, label in source_store.labels(session).items() if label in listed}
    found = [i for i, label in labels.items() if label == name] or [
        each.id for each in source_store.every(session) if name in each.names and each.id in labels
    ]
    if not found:
        raise InvalidRequestError(f"There is no source “{name}”; see “amem share”.")
    return {i: labels[i] for i in found}


def _as_without(session: Session, seqs: list[int], reverted: set[int]) -> list[Note]:
    """The notes that differ once these changes, and the evolutions that they led to, are gone."""
    made = set(agent_store.made_in(session, "note_versions", seqs))
    evolutions = set(agent_store.evolutions_by(session, made)) - reverted
    causes = history.get(session, seqs)
    edits = {seq for seq in seqs if causes[seq].cause.kind is not ChangeKind.CREATE}
    rewrites = [
        (taken_back if seq in evolutions else without_own_part, before, after)
        for seq in sorted(edits | evolutions, reverse=True)
        for before, after in note_store.changed_by(session, seq)
        if before.id not in made
    ]
    current = note_store.get(session, [*made, *(before.id for _, before, _ in rewrites)])
    result = dict(current)
    # A value that another program has put under the same key since is that program's.
    own = {
        (note.id, note.item) for note, seq, _ in note_store.versions(session, made) if seq in causes
    }
    for note_id in made & current.keys():
        if (note_id, current[note_id].item) in own:
            result[note_id] = replace(current[note_id], archived=True)
    for undo, before, after in rewrites:
        if before.id in result:
            result[before.id] = undo(result[before.id], before, after)
    return [note for note in result.values() if note != current[note.id]]
