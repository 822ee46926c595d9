"""Applying and remembering the theme and the window's size."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QApplication, QWidget

from amem_desktop.ui import theme
from amem_desktop.ui.setup import preferences
from amem_desktop.ui.setup.preferences import ThemeChoice

_LONGEST_SIDE = 16_000


def apply_saved_theme() -> None:
    _apply(preferences.load().theme)


def choose_theme(choice: ThemeChoice) -> None:
    preferences.update(theme=choice)
    _apply(choice)


def switch_theme() -> None:
    choose_theme(ThemeChoice.LIGHT if theme.colors() is theme.DARK else ThemeChoice.DARK)


def restore_size(window: QWidget) -> None:
    saved = preferences.load()
    size = QSize(*(min(max(side, 0), _LONGEST_SIDE) for side in saved.window_size))
    window.resize(size.boundedTo(window.screen().availableSize()))
    if saved.maximized:
        window.setWindowState(Qt.WindowState.WindowMaximized)


def remember_size(window: QWidget) -> None:
    if window.isMaximized() or window.isFullScreen():
        preferences.update(maximized=True)
    else:
        preferences.update(maximized=False, window_size=(window.width(), window.height()))


def _apply(choice: ThemeChoice) -> None:
    fixed = {ThemeChoice.LIGHT: theme.LIGHT, ThemeChoice.DARK: theme.DARK}
    colors = fixed.get(choice) or theme.system_colors()
    application = QApplication.instance()
    is_styled = isinstance(application, QApplication) and application.styleSheet()
    if colors is not theme.colors() or not is_styled:  # restyling every widget takes a moment
        theme.apply(colors)
