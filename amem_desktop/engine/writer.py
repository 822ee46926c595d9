"""The only way to change turns, notes and links: in a transaction, with a recorded cause."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from amem_desktop.domain.events import Changed
from amem_desktop.domain.history import Cause, Change
from amem_desktop.domain.notes import Link, Note
from amem_desktop.domain.work import JobKind
from amem_desktop.engine.event_hub import EventHub
from amem_desktop.store import history, jobs, links, notes
from amem_desktop.store.database import Database
from amem_desktop.store.session import Session


class Transaction:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.changes: list[Change] = []

    def apply(
        self, cause: Cause, new_notes: Sequence[Note] = (), new_links: Sequence[Link] = ()
    ) -> Change:
        """Record a change, and make these the current versions."""
        change = history.record(self.session, cause)
        self.changes.append(change)
        before = notes.get(self.session, (note.id for note in new_notes))
        notes.put(self.session, new_notes, change.seq)
        links.put(self.session, new_links, change.seq)
        stale = [
            note.id
            for note in new_notes
            if (old := before.get(note.id))
            and (old.archived or old.embedded_parts != note.embedded_parts)
        ]
        jobs.add(self.session, JobKind.EMBED, stale)
        if any(note.archived for note in new_notes):
            jobs.drop_needless(self.session)
        return change


class Writer:
    def __init__(self, database: Database, hub: EventHub) -> None:
        self._database = database
        self._hub = hub

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """Commit, and only then announce the changes."""
        with self._database.write() as session:
            transaction = Transaction(session)
            yield transaction
        for change in transaction.changes:
            self._hub.publish(Changed(change))
