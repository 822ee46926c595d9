"""The engine as a client sees it."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from amem_desktop.engine.engine import Engine as EngineApi
else:  # a client would wait a second for libraries that only the engine's process needs
    EngineApi = Any

__all__ = ["EngineApi"]
