import gc

import pytest

from amem_desktop.ui import theme
from amem_desktop.ui.bridge import Bridge
from amem_desktop.ui.window import Window
from tests.support.driver import Driver


class Borrowed:
    """The test's engine, which closing the window must leave open."""

    def __init__(self, engine):
        self._engine = engine

    def __getattr__(self, name):
        return getattr(self._engine, name)

    def attend(self, choice, listener):
        self.close = self._engine.attend(choice, listener)


@pytest.fixture
def open_window(qtbot, qapp, vault, choice):
    """Opens the real window on an engine in this process, or through `connect`."""
    theme.apply(theme.DARK)
    gc.disable()  # as the app does, so that no other thread destroys Qt objects
    windows = []

    def open_on(engine=None, connect=None):
        window = Window(vault, Bridge(connect or (lambda _: Borrowed(engine)), choice))
        windows.append(window)
        window.resize(1280, 720)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return Driver(qtbot, window)

    yield open_on
    for window in windows:
        window.close()
        window.deleteLater()
    qtbot.wait(1)
    gc.collect()
    gc.enable()


@pytest.fixture
def user(open_window, garden):
    """Somebody at a window that shows the four garden drafts."""
    driver = open_window(garden)
    driver.wait_for_notes(4)
    return driver
