"""One table of what the user can do. It feeds the menus, the keys and the list of keys."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget


@dataclass(frozen=True)
class Command:
    name: str
    title: str
    run: Callable[[], object]
    keys: str = ""
    available: Callable[[], bool] = lambda: True


class Actions:
    def __init__(self, window: QWidget) -> None:
        self.commands: dict[str, Command] = {}
        self._window = window
        self._actions: dict[str, QAction] = {}

    def add(self, commands: Iterable[Command]) -> None:
        for command in commands:
            self.commands[command.name] = command
            self._actions[command.name] = action = QAction(command.title, self._window)
            action.setShortcut(QKeySequence(command.keys))
            action.triggered.connect(self.runner(command.name))
            self._window.addAction(action)

    def runner(self, name: str) -> Callable[[], None]:
        def run() -> None:
            if self.commands[name].available():
                self.commands[name].run()

        return run

    def menu(self, *names: str) -> QMenu:
        """An empty name is a separator."""
        menu = QMenu(self._window)

        def fill() -> None:
            menu.clear()
            for name in names:
                if not name:
                    menu.addSeparator()
                    continue
                command = self.commands[name]
                entry = menu.addAction(
                    f"{command.title}\t{native_keys(command)}", self.runner(name)
                )
                entry.setEnabled(command.available())

        menu.aboutToShow.connect(fill)
        return menu


def native_keys(command: Command) -> str:
    return QKeySequence(command.keys).toString(QKeySequence.SequenceFormat.NativeText)
