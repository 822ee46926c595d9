"""Tells the engine when the user is typing, so that its background work gives way."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QTextEdit, QWidget

from amem_desktop.ui.bridge import Bridge

_TYPING = QEvent.Type.KeyPress, QEvent.Type.InputMethod


class TypingWatch(QObject):
    """It filters the events of one editor at a time: those of the whole app would slow drawing."""

    def __init__(self, window: QWidget, bridge: Bridge) -> None:
        super().__init__(window)
        self._bridge = bridge
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._follow)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _TYPING:
            self._bridge.call(lambda e: e.vault.note_typing(), failed=lambda _: None, key="typing")
        return False

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        if old:
            old.removeEventFilter(self)
        if isinstance(new, QLineEdit | QPlainTextEdit | QTextEdit):
            new.installEventFilter(self)
