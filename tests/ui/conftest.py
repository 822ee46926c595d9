import gc
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PySide6.QtWidgets import QApplication

from amem_desktop.service.client import stop_engine
from amem_desktop.ui import theme
from amem_desktop.ui.application import WindowHost
from amem_desktop.ui.bridge import Bridge
from amem_desktop.ui.window import Window
from tests.support.driver import Driver


class Borrowed:
    """The test's engine, which closing the window must leave open."""

    def __init__(self, engine):
        self._engine = engine

    def __getattr__(self, name):
        return getattr(self._engine, name)

    def subscribe(self, choice, listener):
        self.close = self._engine.subscribe(choice, listener)


@pytest.fixture
def _like_the_app(qtbot):
    """Garbage is collected only here, so that no other thread destroys Qt objects."""
    if not QApplication.instance().styleSheet() or theme.colors() is not theme.DARK:
        theme.apply(theme.DARK)
    gc.disable()
    gc.freeze()  # or every collection would go through all that PyTorch has imported
    yield
    qtbot.wait(1)
    gc.collect()
    gc.enable()


@pytest.fixture
def open_window(qtbot, vault, choice, _like_the_app):
    """Opens the real window on an engine in this process, or through `connect`."""
    windows = []

    def open_on(engine=None, connect=None):
        window = Window(vault, Bridge(connect or (lambda _: Borrowed(engine)), choice))
        windows.append(window)
        window.resize(1280, 720)
        window.show_screen("Graph")
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return Driver(qtbot, window)

    yield open_on
    for window in windows:
        window.close()
        window.deleteLater()


@pytest.fixture
def user(open_window, garden):
    """Somebody at a window that shows the four garden drafts."""
    driver = open_window(garden)
    driver.wait_for_notes(4)
    return driver


@pytest.fixture
def hub_requests(monkeypatch, tmp_path):
    """No embedder is on disk, and every attempt to download one is listed."""
    paths = []

    class Hub(BaseHTTPRequestHandler):
        def do_GET(self):
            paths.append(self.path)
            self.send_error(404)

        do_HEAD = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        for name in ("HF_HOME", "HF_HUB_CACHE", "SENTENCE_TRANSFORMERS_HOME"):
            monkeypatch.setenv(name, str(tmp_path / "no models"))
        yield paths
        server.shutdown()


@pytest.fixture
def launch(qtbot, ollama, hub_requests, tmp_path, _like_the_app):
    """Starts the app with real engine processes. They have no embedder to load."""
    hosts = []

    def on(vault):
        hosts.append(host := WindowHost(vault))
        return host, Driver(qtbot, host.window)

    yield on
    for host in hosts:
        host.window.close()
        host.window.deleteLater()
        host.deleteLater()
    qtbot.wait(1)
    for endpoint in list(tmp_path.rglob("engine.json")):
        stop_engine(endpoint.parent)
