"""The history, as the Activity feed shows it."""

from amem_desktop.domain.history import ActivityEntry
from amem_desktop.engine.core import Core
from amem_desktop.store import history, links, notes


class History:
    def __init__(self, core: Core) -> None:
        self._core = core

    def activity(self, limit: int, before: int | None) -> list[ActivityEntry]:
        with self._core.database.read() as session:
            changes = history.recent(session, limit, before)
            versions = notes.versions(session, {change.cause.note_id or 0 for change in changes})
            causing = notes.get(session, {change.cause.cause_note_id or 0 for change in changes})
            link_counts = links.written_by(session, (change.seq for change in changes))
        opened = {(note.id, seq): note for note, seq, _ in versions}
        closed = {(note.id, seq): note for note, _, seq in versions}
        return [
            ActivityEntry(
                change,
                closed.get((change.cause.note_id or 0, change.seq)),
                opened.get((change.cause.note_id or 0, change.seq)),
                causing.get(change.cause.cause_note_id or 0),
                link_counts.get(change.seq, 0),
            )
            for change in changes
        ]
