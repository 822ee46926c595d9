"""Titles and gists, fetched only for the notes that are on the screen."""

from PySide6.QtCore import QObject, QTimer, Signal

from amem_desktop.notes.views import Brief
from amem_desktop.ui.bridge import Bridge
from amem_desktop.vault.changes import ChangeKind
from amem_desktop.vault.events import Changed, Event

_MOST_KEPT = 20_000


class Briefs(QObject):
    arrived = Signal()

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self._known: dict[int, Brief] = {}
        self._asked: set[int] = set()
        self._wanted: set[int] = set()
        self._fetching = False
        bridge.event_received.connect(self._on_event)
        bridge.connected.connect(self._asked.clear)

    def get(self, note_id: int) -> Brief | None:
        """The cached value. If it is missing or stale, it is fetched and `arrived` is emitted."""
        if note_id not in self._asked:
            self._asked.add(note_id)
            self._wanted.add(note_id)
            if not self._fetching:
                self._fetching = True
                QTimer.singleShot(0, self, self._fetch)
        return self._known.get(note_id)

    def _fetch(self) -> None:
        wanted, self._wanted = list(self._wanted), set()
        self._fetching = bool(wanted)
        if wanted:
            self._bridge.call(lambda e: e.notes.briefs(wanted), self._keep, lambda _: self._fetch())

    def _keep(self, briefs: list[Brief]) -> None:
        if len(self._known) > _MOST_KEPT:
            self._known.clear()
            self._asked.clear()
        self._known.update((brief.id, brief) for brief in briefs)
        self.arrived.emit()
        self._fetch()

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Changed) and event.change.cause.kind is not ChangeKind.DRAFT:
            self._asked.clear()
            self.arrived.emit()
