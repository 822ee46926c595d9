"""Track which model is selected, and look it up again whenever it may have changed."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication

from amem_desktop.jobs.progress import QueueState
from amem_desktop.notes.events import RefiningProgress
from amem_desktop.notes.refining.records import ModelStatus
from amem_desktop.ui.bridge import Bridge
from amem_desktop.vault.events import Event, ModelsChanged


class ModelWatch(QObject):
    changed = Signal(object)

    def __init__(self, parent: QObject, bridge: Bridge) -> None:
        super().__init__(parent)
        self._bridge = bridge
        self._queue_state = QueueState.IDLE
        self._lacks_model = False
        bridge.connected.connect(self._look)
        bridge.event_received.connect(self._on_event)
        if isinstance(application := QGuiApplication.instance(), QGuiApplication):
            application.applicationStateChanged.connect(self._on_application_state)

    def _on_event(self, event: Event) -> None:
        if isinstance(event, RefiningProgress) and event.status.state is not self._queue_state:
            self._queue_state = event.status.state
            self._look()
        elif isinstance(event, ModelsChanged):
            self._look()

    def _on_application_state(self, state: Qt.ApplicationState) -> None:
        """The user may be back from installing Ollama."""
        if state is Qt.ApplicationState.ApplicationActive and self._lacks_model:
            self._look()

    def _look(self) -> None:
        choice = self._bridge.choice
        self._bridge.call(
            lambda engine: engine.refinement.model_status(choice),
            self._announce,
            key=f"model {id(self)}",
        )

    def _announce(self, model: ModelStatus) -> None:
        self._lacks_model = bool(model.problem)
        self.changed.emit(model)
