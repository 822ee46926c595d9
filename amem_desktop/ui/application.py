"""Starting the window, and replacing it when another vault is chosen."""

import gc
import signal
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from amem_desktop.erasure.records import Reach
from amem_desktop.service.client import connect
from amem_desktop.system.folders import DATABASE_FILE, sample_vault
from amem_desktop.system.resources import resource_path
from amem_desktop.ui import theme
from amem_desktop.ui.bridge import Bridge
from amem_desktop.ui.language import local, tr, translate_qt
from amem_desktop.ui.safety.maintenance_job import MaintenanceDialog, MaintenanceJob
from amem_desktop.ui.setup import appearance, preferences
from amem_desktop.ui.setup.background_calls import BackgroundCalls
from amem_desktop.ui.vaults import sample
from amem_desktop.ui.window import Window
from amem_desktop.vault.settings import ModelChoice

_SWITCH_SECONDS = 0.0005


def run(vault: Path) -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application = start_application()
    open_window(vault)
    collector = collect_garbage_here()
    status = application.exec()
    del collector
    return status


def collect_garbage_here() -> object:
    """Collect garbage on the GUI thread only. Elsewhere it could destroy Qt objects unsafely."""
    gc.freeze()  # scanning the long-lived objects from start-up would stall a frame
    return GarbageCollector(interval=2.0)


def start_application() -> QApplication:
    # Drawing releases the GIL at every call into Qt, and must get it back quickly.
    sys.setswitchinterval(_SWITCH_SECONDS)
    application = QApplication(sys.argv[:1])
    application.setApplicationName("amem-desktop")
    application.setDesktopFileName("amem-desktop")
    application.setWindowIcon(QIcon(str(resource_path("icon.svg"))))
    translate_qt(application)
    appearance.apply_saved_theme()
    application.styleHints().colorSchemeChanged.connect(lambda: appearance.apply_saved_theme())
    return application


def open_window(vault: Path) -> Window:
    window = WindowHost(vault).window
    if not theme.can_show_korean():
        window.toast.show_message(
            tr("No Korean font was found; install Noto Sans CJK to read Hangul.")
        )
    return window


class WindowHost(QObject):
    """Owns the window. Opening another vault replaces it, so that no state carries over."""

    def __init__(self, vault: Path) -> None:
        super().__init__(QApplication.instance())
        self._background = BackgroundCalls(self)
        self._leaving: Window | None = None
        self.vault, self.window = vault, self._window_on(vault)
        appearance.restore_size(self.window)
        self.window.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close and watched is self.window:
            appearance.remember_size(self.window)
        return False

    def _window_on(self, vault: Path) -> Window:
        bridge = Bridge(partial(connect, vault), ModelChoice.from_environment())
        if vault != sample_vault():
            bridge.connected.connect(partial(preferences.remember_vault, vault))
        window = Window(vault, bridge)
        # Queued, so that the dialog that asked is gone before its window is.
        window.setup.vaults.chosen.connect(self._switch, Qt.ConnectionType.QueuedConnection)
        window.setup.vaults.reset_confirmed.connect(self._reset, Qt.ConnectionType.QueuedConnection)
        window.safety.maintenance_wanted.connect(
            self._run_maintenance, Qt.ConnectionType.QueuedConnection
        )
        bridge.connected.connect(self._follow_file, Qt.ConnectionType.QueuedConnection)
        self._file: int | None = None
        window.installEventFilter(self)
        return window

    def _switch(self, vault: Path) -> None:
        if vault == self.vault:
            self.window.toast.show_message(tr("That vault is the one that is open."))
        elif self._may_leave():
            self._replace(vault)

    def _reset(self) -> None:
        if self._may_leave():
            self.window.state.bridge.close()  # or it would start the old sample's engine again
            self.window.setEnabled(False)
            self.window.toast.show_message(tr("Resetting the sample…"))
            self._background.run(
                sample.reset, self._on_reset, lambda error: self._replace(self.vault, local(error))
            )

    def _on_reset(self, kept: Path | None) -> None:
        if kept:
            preferences.remember_vault(kept, first=False)
        saved = tr(" What you added is in the vault “{}”.", kept.name) if kept else ""
        self._replace(self.vault, tr("The sample is as new.{}", saved))

    def _run_maintenance(self, job: MaintenanceJob) -> None:
        if not self._may_leave():
            return
        self.window.state.bridge.close()  # or it would start the engine again
        dialog = MaintenanceDialog(self.window, job.title)

        def end(message: str) -> None:
            dialog.accept()
            self._replace(self.vault, message)

        self._background.run(
            partial(job.work, dialog.task),
            lambda result: end(
                (isinstance(result, Reach) and local(result.warning)) or job.if_done
            ),
            lambda error: end(job.if_cancelled if dialog.task.cancelled else local(error)),
        )
        dialog.open()

    def _follow_file(self) -> None:
        """Replace the window if a command has restored or erased the vault, which swaps its
        file."""
        with suppress(OSError):
            known, self._file = self._file, (self.vault / DATABASE_FILE).stat().st_ino
            if known not in (None, self._file):
                self._replace(self.vault, tr("The vault was restored or erased from elsewhere."))

    def _may_leave(self) -> bool:
        if self.window.has_task:
            self.window.toast.show_message(
                tr("Let the work in progress finish first, or cancel it.")
            )
        elif self.window.inspector.note.has_unsaved_text:
            self.window.toast.show_message(tr("Save or cancel your edit first."))
        else:
            return True
        return False

    def _replace(self, vault: Path, message: str = "") -> None:
        old = self.window
        if not old.isVisible():  # the user has quit meanwhile
            return
        self.vault, self.window = vault, self._window_on(vault)
        self.window.setGeometry(old.normalGeometry())
        self.window.setWindowState(old.windowState())
        self.window.show()  # before the old one closes, or the application would end
        self.window.activateWindow()
        self._leaving = old  # it closes only once it has saved a note that was being edited
        old.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if not old.close() and not old.isEnabled():  # it showed the sample that was reset
            old.deleteLater()
        if message:
            show = partial(self.window.toast.show_message, message)
            show()
            # A large vault takes longer to open than a message stays.
            self.window.state.bridge.connected.connect(show, Qt.ConnectionType.SingleShotConnection)
