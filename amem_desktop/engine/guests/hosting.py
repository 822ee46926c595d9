"""The owner's say over guests: what is shared, and taking back what one wrote."""

from dataclasses import replace

from amem_desktop.domain.errors import InvalidRequestError
from amem_desktop.domain.guests import SourceShare, Visit
from amem_desktop.domain.history import GUEST, Actor, Cause, ChangeKind
from amem_desktop.domain.text import counted
from amem_desktop.engine.core import Core
from amem_desktop.memory.editing import taken_back
from amem_desktop.store import episodes, guests, history, notes


class Hosting:
    def __init__(self, core: Core) -> None:
        self._core = core

    def sources(self) -> list[SourceShare]:
        with self._core.database.read() as session:
            return guests.sources(session)

    def share(self, source: str, shared: bool) -> None:
        with self._core.database.write() as session:
            if all(each.source != source for each in guests.sources(session)):
                raise InvalidRequestError(f"There is no source “{source}”; see “amem share”.")
            guests.share(session, source, shared=shared)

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
            made = guests.made_in(session, "note_versions", seqs)
            rewrites = [
                pair
                for seq in reversed(seqs)
                if causes[seq].kind is not ChangeKind.CREATE
                for pair in notes.changed_by(session, seq)
            ]
            current = notes.get(session, [*made, *(before.id for before, _ in rewrites)])
            result = {i: replace(n, archived=True) if i in made else n for i, n in current.items()}
            for before, after in rewrites:
                if before.id in result and before.id not in made:
                    result[before.id] = taken_back(result[before.id], before, after)
            name = causes[seqs[0]].actor.removeprefix(GUEST)
            summary = f"Reverted {counted(len(seqs), 'change')} by {name}"
            cause = Cause(ChangeKind.REVERT_GROUP, Actor.USER, summary, group=group)
            now = transaction.apply(cause, [n for n in result.values() if n != current[n.id]]).seq
            episodes.remove(session, guests.made_in(session, "episode_versions", seqs), now)
