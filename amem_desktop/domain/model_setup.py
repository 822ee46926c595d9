"""Finding, fetching and trying a language model."""

from typing import Protocol


class ModelsApi(Protocol): ...
