"""A connection that restarts the engine if it has stopped, and retries the call."""

import threading
from functools import partial
from pathlib import Path
from typing import Any, cast

from amem_desktop.errors import EngineError, EngineStoppedError
from amem_desktop.service.api import EngineApi
from amem_desktop.service.client import Subject, connect

_ATTEMPTS = 4


def reconnecting_engine(vault: Path) -> EngineApi:
    """It attaches on first use, and cannot subscribe. A write must be safe to send twice."""
    return cast(EngineApi, _ReconnectingEngine(vault))


class _ReconnectingEngine:
    def __init__(self, vault: Path) -> None:
        self._vault = vault
        self._lock = threading.Lock()
        self._engine: EngineApi | None = None
        self._is_closed = False

    def __getattr__(self, subject: str) -> Subject:
        return Subject(partial(self._call, subject))

    def close(self) -> None:
        with self._lock:
            engine, self._engine, self._is_closed = self._engine, None, True
        if engine:
            engine.close()

    def _call(self, subject: str, name: str, /, *args: Any, **kwargs: Any) -> Any:
        lost = None
        for _ in range(_ATTEMPTS):
            engine = self._connected(lost)
            try:
                return getattr(getattr(engine, subject), name)(*args, **kwargs)
            except EngineStoppedError:
                lost = engine
        raise EngineStoppedError("The engine keeps stopping; see engine.log in the vault.")

    def _connected(self, lost: EngineApi | None) -> EngineApi:
        with self._lock:
            if self._is_closed:
                raise EngineError("This connection to the vault has been closed.")
            if self._engine is None or self._engine is lost:
                self._engine = connect(self._vault)
            return self._engine
