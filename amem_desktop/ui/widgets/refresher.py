"""Keeping a screen current without loading anything while it is hidden."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget

from amem_desktop.maps.records import LayoutChanged
from amem_desktop.ui.bridge import Bridge
from amem_desktop.vault.events import Changed, Event, is_by_user

_PAUSE_MILLISECONDS = 1500  # between loads, while work goes on in the background


class Refresher(QObject):
    def __init__(self, screen: QWidget, bridge: Bridge, load: Callable[[], object]) -> None:
        super().__init__(screen)
        self._screen, self._load = screen, load
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._timer.timeout.connect(self._load_if_shown)
        screen.installEventFilter(self)
        bridge.event_received.connect(self._on_event)
        bridge.connected.connect(self._load_if_shown)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and not event.spontaneous():
            self._load()
        return False

    def _on_event(self, event: Event) -> None:
        if is_by_user(event):
            self._load_if_shown()
        elif isinstance(event, Changed | LayoutChanged) and not self._timer.isActive():
            self._timer.start()

    def _load_if_shown(self) -> None:
        if self._screen.isVisible():
            self._load()
