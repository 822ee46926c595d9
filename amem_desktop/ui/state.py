"""What every screen shares: the vault as last seen, the selection, the lens and the search."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from amem_desktop.engine.records import VaultStatus
from amem_desktop.library.records import Extent, Results
from amem_desktop.maps.records import Graph, View
from amem_desktop.notes.events import RefinementFailed
from amem_desktop.pages.records import Page
from amem_desktop.search.reranking.records import SearchItem
from amem_desktop.service.api import EngineApi
from amem_desktop.ui.bridge import Bridge
from amem_desktop.ui.briefs import Briefs
from amem_desktop.ui.canvas.scene import Scene
from amem_desktop.ui.feed import SceneFeed
from amem_desktop.ui.lens import Lens
from amem_desktop.vault.changes import UndoSteps
from amem_desktop.vault.events import Changed, Event

_SEARCH_AGAIN_MILLISECONDS, _TYPING_PAUSE_MILLISECONDS = 700, 150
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
    filter_changed = Signal()  # `filtered_notes`, which follows the lens a moment later
    focus_changed = Signal()
    corrected = Signal()  # the selection or the focus was dropped, since its notes are gone
    turn_wanted = Signal(object)  # the id of a turn to read in its transcript
    passage_wanted = Signal(object, str)  # the same, and the words to light in it
    match_wanted = Signal(object)
    conversation_wanted = Signal(object)  # by its id
    question_asked = Signal(str)
    question_begun = Signal(str)  # for the user to finish
    scope_chosen = Signal(object, str)  # to ask, and the question if there is one yet
    exchange_wanted = Signal(object)  # by its id
    search_wanted = Signal(str)  # with its results on a screen of their own
    search_begun = Signal(str)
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
        self.results: Results | None = None
        self.extent = Extent()
        self.filtered_notes: tuple[int, ...] | None = None  # those shown, if the lens hides any
        self._counted: Graph | None = None
        self._search_again = QTimer(self, singleShot=True)
        self._search_again.timeout.connect(self._find)
        self._departed: set[int] = set()
        self.graph_feed.changed.connect(self._on_scene)
        bridge.event_received.connect(self._on_event)
        bridge.call_failed.connect(self.message)

    @property
    def scene(self) -> Scene | None:
        return self.graph_feed.scene

    @property
    def matches(self) -> list[int] | None:
        """The notes with an exact match, best first; None with no search."""
        return self._shown(self.results.note_ids) if self.results else None

    @property
    def related(self) -> list[int]:
        """The notes that the search found only by meaning, or by some of its words."""
        return self._shown(self.results.related_note_ids) if self.results else []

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
        self.lens = lens
        self.graph_feed.set_lens(lens)
        self.map_feed.set_lens(lens)
        self.lens_changed.emit()

    def set_focus(self, focus: Focus | None) -> None:
        if focus != self.focus:
            self.focus = focus
            self.focus_changed.emit()

    def refine_selection(self) -> None:
        self._enqueue(list(self.selection))

    def refine_all(self) -> None:
        self._enqueue(None)

    def search(self, query: str) -> None:
        """A space at its end says that the last word is whole."""
        query = "" if query.startswith(COMMAND_PREFIXES) or query.isspace() else query.lstrip()
        if query != self.query:
            self.query, self.extent = query, Extent()
            self._search_again.stop()
            self._find(by_meaning=False) if query else self._show_results(query, None)

    def extend_results(self, extent: Extent) -> None:
        self.extent = extent
        self._find()

    def warm_up(self) -> None:
        """The embedder takes seconds and much memory, so it loads when it is about to be used."""
        self.bridge.call(lambda engine: engine.search.warm_up(), key="warm up")

    def _find(self, *, by_meaning: bool = True) -> None:
        query, extent, among = self.query, self.extent, self.filtered_notes
        pause = _SEARCH_AGAIN_MILLISECONDS if by_meaning else _TYPING_PAUSE_MILLISECONDS
        if query:
            self.bridge.call(
                lambda engine: engine.finder.find(query, extent, among, by_meaning),
                lambda results: self._show_results(query, results, pause),
                key="search",
            )

    def _search_soon(self) -> None:
        if self.query and not self._search_again.isActive():
            self._search_again.start(_SEARCH_AGAIN_MILLISECONDS)

    def _shown(self, note_ids: tuple[int, ...]) -> list[int]:
        scene = self.scene
        return [] if scene is None else list(scene.ids[scene.positions(note_ids)].tolist())

    def _follow_filter(self) -> None:
        scene = self.scene if self.lens.hides_notes else None
        shown = None if scene is None else tuple(scene.ids.tolist())
        if shown != self.filtered_notes:
            self.filtered_notes = shown
            self.filter_changed.emit()
            self._find()

    def _enqueue(self, note_ids: list[int] | None) -> None:
        self.bridge.call(lambda e: e.refinement.enqueue(note_ids), lambda _: self._count())

    def _show_results(self, query: str, results: Results | None, pause: int = 0) -> None:
        if query == self.query:
            self.results = results
            self.search_changed.emit()
            if results and results.provisional:
                self._search_again.start(pause)

    def _on_event(self, event: Event) -> None:
        if isinstance(event, RefinementFailed):
            self._count()
        elif isinstance(event, Changed):
            self._search_soon()

    def _on_scene(self) -> None:
        self._follow_filter()
        if self.scene is not None and self.scene.whole is not self._counted:
            if self._counted is not None and len(self.selection) > 1:
                left = np.setdiff1d(self._counted.ids, self.scene.whole.ids, assume_unique=True)
                self._departed.update(left.tolist())
            self._search_soon()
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
