"""Finding, fetching and trying a language model."""

from amem_desktop.engine.core import Core


class Models:
    def __init__(self, core: Core) -> None:
        self._core = core
