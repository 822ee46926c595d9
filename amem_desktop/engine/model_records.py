"""What the engine reports about a model server."""

from dataclasses import dataclass


@dataclass(frozen=True)
class OfferedModel:
    name: str
    size: int  # bytes
    remote: bool  # true when its prompts leave this computer


@dataclass(frozen=True)
class Survey:
    """What one Ollama server has to offer."""

    host: str
    remote: bool = False
    models: tuple[OfferedModel, ...] = ()  # those that write text, the local ones first
    current: str | None = None  # the one that would do the work now
    problem: str = ""  # why the server cannot be used
