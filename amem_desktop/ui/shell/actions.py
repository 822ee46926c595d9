"""The table of commands, from which the menus, the shortcuts and the palette are built."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from amem_desktop.ui.widgets.basics import live_menu

MOUSE_COMMANDS = {Qt.MouseButton.BackButton: "back", Qt.MouseButton.ForwardButton: "forward"}


@dataclass(frozen=True)
class Command:
    name: str
    title: str
    run: Callable[[], object]
    keys: str = ""
    available: Callable[[], bool] = lambda: True
    listed: bool = True  # in the palette
    about: Callable[[], str | None] = lambda: None  # what it would do just now


class Actions:
    def __init__(self, window: QWidget) -> None:
        self.commands: dict[str, Command] = {}
        self._window = window

    def add(self, commands: Iterable[Command]) -> None:
        for command in commands:
            self.commands[command.name] = command
            action = QAction(command.title, self._window)
            action.setShortcut(QKeySequence(command.keys))
            action.triggered.connect(self.runner(command.name))
            self._window.addAction(action)

    def runner(self, name: str) -> Callable[[], None]:
        def run() -> None:
            if self.commands[name].available():
                self.commands[name].run()

        return run

    def menu(self, *names: str) -> QMenu:
        return live_menu(self._window, lambda menu: self.fill(menu, *names))

    def fill(self, menu: QMenu, *names: str, only_available: bool = False) -> None:
        """An empty name is a separator."""
        for name in names:
            if not name:
                menu.addSeparator()
                continue
            command = self.commands[name]
            if command.available() or not only_available:
                text = f"{command.title}\t{native_keys(command)}"
                menu.addAction(text, self.runner(name)).setEnabled(command.available())


def takes_from_window(event: QKeyEvent) -> bool:
    """Whether it is Del, F2 or Ctrl+A, which the window would apply to the selected notes. For a
    widget that shows something else, it is accepted here, so that the window never sees it."""
    is_taken = event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_F2)
    if is_taken := is_taken or event.matches(QKeySequence.StandardKey.SelectAll):
        event.accept()
    return is_taken


def native_keys(command: Command) -> str:
    return QKeySequence(command.keys).toString(QKeySequence.SequenceFormat.NativeText)
