"""What every screen shares: the vault as last seen, the selection, the lens and the search."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from amem_desktop.engine.records import VaultStatus
from amem_desktop.maps.records import Graph, View
from amem_desktop.notes.events import RefinementFailed
from amem_desktop.pages.records import Page
from amem_desktop.search.records import AS_YOU_TYPE, SearchResult
from amem_desktop.search.reranking.records import SearchItem
from amem_desktop.service.api import EngineApi
from amem_desktop.ui.bridge import Bridge
from amem_desktop.ui.briefs import Briefs
from amem_desktop.ui.canvas.scene import Scene
from amem_desktop.ui.feed import SceneFeed
from amem_desktop.ui.lens import Lens
from amem_desktop.vault.changes import UndoSteps
from amem_desktop.vault.events import Event

_SEARCH_HITS = 50
_SEARCH_HITS_TO_FILTER = 500
_SEARCH_AGAIN_MILLISECONDS = 700
COMMAND_PREFIXES = (">", "#", "@")  # such a query goes to the palette, and searches no note


@dataclass(frozen=True)
class Focus:
    """A part of the graph, shown alone: the path between two notes, or the neighbours of some."""

    note_ids: tuple[int, ...]
    is_path: bool = False


class State(QObject):
    scene_changed = Signal()  # the graph's scene, and the counts with it
    selection_changed = Signal()
    search_changed = Signal()
    lens_changed = Signal()
    focus_changed = Signal()
    corrected = Signal()  # the selection or the focus was dropped, since its notes are gone
    turn_wanted = Signal(object)  # the id of a turn to read in its transcript
    passage_wanted = Signal(object, str)  # the same, and the words to light in it
    question_asked = Signal(str)
    screen_wanted = Signal(str)
    page_wanted = Signal(str)  # by its key
    lit_page_changed = Signal()
    message = Signal(str)

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self.bridge = bridge
        self.briefs = Briefs(bridge)
        self.graph_feed = SceneFeed(bridge, View.GRAPH, active=True)
        self.map_feed = SceneFeed(bridge, View.UMAP, active=False)
        self.counts: VaultStatus | None = None
        self.archived: list[int] = []
        self.steps = UndoSteps()
        self.selection: tuple[int, ...] = ()
        self.lens = Lens()
        self.focus: Focus | None = None
        self.lit_page: Page | None = None  # its notes stand out on the canvas
        self.query = ""
        self.results: SearchResult | None = None
        self._counted: Graph | None = None
        self._search_again = QTimer(self, singleShot=True, interval=_SEARCH_AGAIN_MILLISECONDS)
        self._search_again.timeout.connect(lambda: self.search(self.query) if self.query else None)
        self._departed: set[int] = set()
        self.graph_feed.changed.connect(self._on_scene)
        bridge.event_received.connect(self._on_event)
        bridge.call_failed.connect(self.message)

    @property
    def scene(self) -> Scene | None:
        return self.graph_feed.scene

    @property
    def matches(self) -> list[int] | None:
        """The notes that the search found and the lens shows, best first; None with no search."""
        if self.results is None or self.scene is None:
            return None
        found = list(dict.fromkeys(hit.note.id for hit in self.results.hits if hit.note))
        shown: list[int] = self.scene.ids[self.scene.positions(found)].tolist()
        return shown[:_SEARCH_HITS]

    def select(self, note_ids: Iterable[int]) -> None:
        selection = tuple(dict.fromkeys(note_ids))
        if selection == self.selection:
            return
        self.selection = selection
        self.selection_changed.emit()
        if len(selection) == 1 and self.counts and self.counts.queued:
            # What the user opens is refined next.
            self.bridge.call(lambda e: e.refinement.prioritise(list(selection)), key="prioritise")

    def light(self, memory: SearchItem) -> None:
        """Select its note, if it has one."""
        self.select([memory.note_id] if memory.note_id else [])

    def light_page(self, page: Page | None) -> None:
        if page != self.lit_page:
            self.lit_page = page
            self.lit_page_changed.emit()

    def toggle(self, note_id: int) -> None:
        others = [each for each in self.selection if each != note_id]
        self.select(others if note_id in self.selection else [*others, note_id])

    def set_lens(self, lens: Lens) -> None:
        if lens == self.lens:
            return
        before, self.lens = self.lens, lens
        self.graph_feed.set_lens(lens)
        self.map_feed.set_lens(lens)
        self.lens_changed.emit()
        if self.query and lens.hides_notes != before.hides_notes:
            self.search(self.query)

    def set_focus(self, focus: Focus | None) -> None:
        if focus != self.focus:
            self.focus = focus
            self.focus_changed.emit()

    def refine_selection(self) -> None:
        self._enqueue(list(self.selection))

    def refine_all(self) -> None:
        self._enqueue(None)

    def search(self, query: str) -> None:
        self.query = query = "" if query.startswith(COMMAND_PREFIXES) else query.strip()
        if not query:
            self._show_results(query, None)
            return
        hits = _SEARCH_HITS_TO_FILTER if self.lens.hides_notes else _SEARCH_HITS
        self.bridge.call(
            lambda engine: engine.search.search(query, hits, AS_YOU_TYPE),
            lambda results: self._show_results(query, results),
            key="search",
        )

    def warm_up(self) -> None:
        """The embedder takes seconds and much memory, so it loads when it is about to be used."""
        self.bridge.call(lambda engine: engine.search.warm_up(), key="warm up")

    def _enqueue(self, note_ids: list[int] | None) -> None:
        self.bridge.call(lambda e: e.refinement.enqueue(note_ids), lambda _: self._count())

    def _show_results(self, query: str, results: SearchResult | None) -> None:
        if query == self.query:
            self.results = results
            self.search_changed.emit()
            if results and results.provisional:
                self._search_again.start()

    def _on_event(self, event: Event) -> None:
        if isinstance(event, RefinementFailed):
            self._count()

    def _on_scene(self) -> None:
        if self.scene is not None and self.scene.whole is not self._counted:
            if self._counted is not None and len(self.selection) > 1:
                left = np.setdiff1d(self._counted.ids, self.scene.whole.ids, assume_unique=True)
                self._departed.update(left.tolist())
            if not self._search_again.isActive():
                self._search_again.start()
            self._counted = self.scene.whole
            self._count()
        else:
            self.scene_changed.emit()

    def _count(self) -> None:
        def load(engine: EngineApi) -> tuple[VaultStatus, list[int], UndoSteps]:
            return engine.vault.status(), engine.notes.archived(), engine.history.steps()

        self.bridge.call(load, self._show_counts, key="counts")

    def _show_counts(self, loaded: tuple[VaultStatus, list[int], UndoSteps]) -> None:
        if self.counts is None and not loaded[0].notes:  # an import is likely to follow
            self.warm_up()
        self.counts, self.archived, self.steps = loaded
        if gone := self._departed.difference(self.archived):
            self.select(each for each in self.selection if each not in gone)
            self.corrected.emit()
        self._departed.clear()
        self.scene_changed.emit()
