"""Finding, fetching and trying a language model."""

from dataclasses import dataclass
from typing import Protocol

from amem_desktop.domain.errors import BadReplyError
from amem_desktop.domain.notes import Description
from amem_desktop.domain.settings import SUGGESTED_MODEL, ModelChoice
from amem_desktop.domain.task import Task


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


@dataclass(frozen=True)
class Trial:
    """What a model wrote about one turn. No note holds it."""

    model: str
    speaker: str
    text: str
    from_sample: bool
    description: Description
    seconds_a_note: float  # projected, with linking and evolving
    drafts_left: int


def thinking_error(model: str) -> BadReplyError:
    return BadReplyError(
        f"{model} spent its reply on thinking, and the server does not turn that off; choose a "
        f"model that does not think, such as {SUGGESTED_MODEL}."
    )


class ModelsApi(Protocol):
    def survey(self, choice: ModelChoice) -> Survey: ...

    def pull(self, name: str, choice: ModelChoice, task: Task) -> str:
        """Have the server download a model, and return the name that it lists it under.
        Progress is counted in bytes."""

    def try_out(self, choice: ModelChoice, task: Task) -> Trial:
        """Have the model describe a turn of the vault, or of the sample if the vault has none."""

    def key_servers(self, choice: ModelChoice) -> list[str]:
        """The addresses that the choice's key may be sent to."""

    def allow_key(self, choice: ModelChoice, host: str, is_allowed: bool) -> None:
        """Let the choice's key go to this server from now on, or no longer."""
