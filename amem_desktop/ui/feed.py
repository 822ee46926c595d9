"""Keeps one view's scene up to date with the vault and the lens, off the GUI thread."""

import time

from PySide6.QtCore import QObject, QTimer, Signal

from amem_desktop.maps.records import Graph, LayoutChanged, View
from amem_desktop.service.api import EngineApi
from amem_desktop.ui.bridge import Bridge
from amem_desktop.ui.canvas.scene import Scene
from amem_desktop.ui.lens import Lens
from amem_desktop.vault.events import Changed, Event

_LONGEST_PAUSE_MILLISECONDS = 3000


class SceneFeed(QObject):
    changed = Signal()

    def __init__(self, bridge: Bridge, view: View, *, active: bool) -> None:
        super().__init__()
        self.view = view
        self.scene: Scene | None = None
        self._bridge = bridge
        self._active = active
        self._lens = Lens()
        self._edition = 0  # counts the vault's changes
        self._wanted: tuple[View, int, Lens] | None = None
        self._fetched: tuple[int, Graph] | None = None  # used by one call at a time
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._load)
        bridge.connected.connect(self._outdate)
        bridge.event_received.connect(self._on_event)

    @property
    def idle(self) -> bool:
        """Whether no reload is scheduled."""
        return not (self._active and self._timer.isActive())

    def set_active(self, active: bool) -> None:
        """An inactive view is not reloaded."""
        self._active = active
        self._load()

    def set_view(self, view: View) -> None:
        self.view = view
        self._load()

    def set_lens(self, lens: Lens) -> None:
        self._lens = lens
        self._load()

    def _on_event(self, event: Event) -> None:
        has_moved = isinstance(event, LayoutChanged) and event.view in (self.view, View.GRAPH)
        if isinstance(event, Changed) or has_moved:
            self._outdate()

    def _outdate(self) -> None:
        self._edition += 1
        if not self._timer.isActive():
            self._timer.start()

    def _load(self) -> None:
        wanted = self.view, self._edition, self._lens
        if self._active and wanted != self._wanted:
            self._wanted = wanted
            self._bridge.call(lambda e: self._build(e, *wanted), self._show, key=f"scene{id(self)}")

    def _build(
        self, engine: EngineApi, view: View, edition: int, lens: Lens
    ) -> tuple[Scene, float]:
        started = time.monotonic()
        if not (self._fetched and (self._fetched[0], self._fetched[1].view) == (edition, view)):
            self._fetched = edition, engine.maps.graph(view, None)
        whole = self._fetched[1]
        graph = engine.maps.graph(view, lens.at.seq) if lens.at else whole
        return Scene(lens.apply(graph), whole, lens.color_by), time.monotonic() - started

    def _show(self, built: tuple[Scene, float]) -> None:
        self.scene, seconds = built
        # A large vault that is changing fast is reloaded less often.
        self._timer.setInterval(min(round(seconds * 2000), _LONGEST_PAUSE_MILLISECONDS))
        self.changed.emit()
