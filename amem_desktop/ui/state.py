"""What every screen shares: the vault as last seen, the selection and the search."""

import time
from collections.abc import Iterable

from PySide6.QtCore import QObject, QTimer, Signal

from amem_desktop.domain.api import EngineApi
from amem_desktop.domain.events import Changed, Event, LayoutChanged, RefinementFailed
from amem_desktop.domain.graph import View
from amem_desktop.domain.views import SearchResult
from amem_desktop.domain.work import VaultStatus
from amem_desktop.ui.bridge import Bridge
from amem_desktop.ui.briefs import Briefs
from amem_desktop.ui.canvas.scene import Scene

_SEARCH_HITS = 50


class State(QObject):
    scene_changed = Signal()
    selection_changed = Signal()
    search_changed = Signal()
    message = Signal(str)

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self.bridge = bridge
        self.briefs = Briefs(bridge)
        self.scene: Scene | None = None
        self.counts: VaultStatus | None = None
        self.selection: tuple[int, ...] = ()
        self.query = ""
        self.results: SearchResult | None = None
        self._reload_timer = QTimer(self, singleShot=True, interval=0)
        self._reload_timer.timeout.connect(self._reload)
        bridge.connected.connect(self._reload)
        bridge.event_received.connect(self._on_event)
        bridge.call_failed.connect(self.message)

    @property
    def matches(self) -> list[int] | None:
        """The notes that the search found, best first; None when there is no search."""
        return [hit.note.id for hit in self.results.hits if hit.note] if self.results else None

    def select(self, note_ids: Iterable[int]) -> None:
        selection = tuple(dict.fromkeys(note_ids))
        if selection == self.selection:
            return
        self.selection = selection
        self.selection_changed.emit()
        if len(selection) == 1:  # what the user opens is refined next
            self.bridge.call(lambda e: e.refinement.prioritise(list(selection)), key="prioritise")

    def toggle(self, note_id: int) -> None:
        others = [each for each in self.selection if each != note_id]
        self.select(others if note_id in self.selection else [*others, note_id])

    def refine_selection(self) -> None:
        note_ids = list(self.selection)
        self.bridge.call(lambda engine: engine.refinement.enqueue(note_ids))

    def refine_all(self) -> None:
        self.bridge.call(lambda engine: engine.refinement.enqueue(None))

    def search(self, query: str) -> None:
        self.query = query = query.strip()
        if not query:
            self._show_results(query, None)
            return
        self.bridge.call(
            lambda engine: engine.search.search(query, _SEARCH_HITS, wait_for_embedder=False),
            lambda results: self._show_results(query, results),
            key="search",
        )

    def _show_results(self, query: str, results: SearchResult | None) -> None:
        if query == self.query:
            self.results = results
            self.search_changed.emit()

    def _on_event(self, event: Event) -> None:
        is_stale = isinstance(event, Changed | LayoutChanged | RefinementFailed)
        if is_stale and not self._reload_timer.isActive():
            self._reload_timer.start()

    def _reload(self) -> None:
        def load(engine: EngineApi) -> tuple[Scene, VaultStatus, float]:
            started = time.monotonic()
            return (
                Scene(engine.atlas.graph(View.GRAPH, None)),
                engine.vault.status(),
                time.monotonic() - started,
            )

        self.bridge.call(load, self._show_scene, key="scene")

    def _show_scene(self, loaded: tuple[Scene, VaultStatus, float]) -> None:
        if self.scene is None:  # not sooner, or it would slow down the first picture
            self.bridge.call(lambda engine: engine.search.warm_up())
        self.scene, self.counts, seconds = loaded
        # A large vault that is changing fast is reloaded less often.
        self._reload_timer.setInterval(min(round(seconds * 2000), 3000))
        self.scene_changed.emit()
