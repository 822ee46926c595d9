"""Starting the window."""

import os
import signal
import sys
from functools import partial
from pathlib import Path

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from amem_desktop.domain.errors import InvalidRequestError
from amem_desktop.domain.resources import resource_path
from amem_desktop.domain.settings import ModelChoice
from amem_desktop.service.client import connect
from amem_desktop.ui import theme
from amem_desktop.ui.bridge import Bridge
from amem_desktop.ui.window import Window

_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def run(vault: Path) -> int:
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_VARIABLES)):
        raise InvalidRequestError("There is no display to open the window on; try “amem --help”.")
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application = start_application()
    window = open_window(vault)
    # A collection on one of the bridge's threads would destroy Qt objects there.
    collector = GarbageCollector(interval=2.0)
    status = application.exec()
    del collector, window
    return status


def start_application() -> QApplication:
    application = QApplication(sys.argv[:1])
    application.setApplicationName("amem-desktop")
    application.setWindowIcon(QIcon(str(resource_path("icon.svg"))))
    theme.apply(theme.system_colors())
    application.styleHints().colorSchemeChanged.connect(lambda: theme.apply(theme.system_colors()))
    return application


def open_window(vault: Path) -> Window:
    window = Window(vault, Bridge(partial(connect, vault), ModelChoice.from_environment()))
    window.resize(QSize(1440, 900).boundedTo(window.screen().availableSize()))
    window.show()
    if not theme.can_show_korean():
        window.toast.show_message("No Korean font was found; install Noto Sans CJK to read Hangul.")
    return window
