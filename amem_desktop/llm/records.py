"""What the algorithms need from a language model and an embedder."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeAlias

from amem_desktop.arrays import Vectors
from amem_desktop.errors import BadReplyError
from amem_desktop.jobs.task import Task
from amem_desktop.text.keys import Document
from amem_desktop.text.strings import most_tokens
from amem_desktop.vault.settings import SUGGESTED_MODEL

# Always the same, because a change makes the server reload the model.
CONTEXT_TOKENS = 4096
_TEMPLATE_TOKENS_A_MESSAGE = 12
OnText: TypeAlias = Callable[[str], None]
"""Is given all of a reply so far, each time it grows."""


class Embedder(Protocol):
    @property
    def loaded(self) -> bool:
        """Answers at once, even while the model loads."""

    def load(self, *, download: bool = True) -> None:
        """Get ready, downloading the model if need be. The other methods do so on demand."""

    def embed(self, documents: Sequence[Document]) -> Vectors:
        """One unit vector a document."""

    def passages(self, text: str) -> list[tuple[int, int]]:
        """Character spans that cover `text`, each short enough to be embedded whole."""


class Judge(Protocol):
    @property
    def name(self) -> str:
        """Scores are comparable only under one name."""

    @property
    def most_pairs(self) -> int | None:
        """A slow judge's own limit on a query's budget."""

    def scores(self, query: str, texts: Sequence[str], task: Task) -> list[float]:
        """How relevant each text is, from 0 to 1."""


@dataclass(frozen=True)
class Prompt:
    purpose: str
    instructions: str  # fixed for a purpose and sent first, so that servers can cache it
    question: str
    schema: Mapping[str, Any]
    max_tokens: int
    examples: tuple[tuple[str, str], ...] = ()  # (question, reply) pairs
    temperature: float = 0.0
    attempts: int = 3

    @property
    def messages(self) -> list[tuple[str, str]]:
        """Each role and its text."""
        turns = [("system", self.instructions)]
        for question, reply in self.examples:
            turns += [("user", question), ("assistant", reply)]
        return [*turns, ("user", self.question)]

    @property
    def most_tokens(self) -> int:
        """With its reply."""
        asked = sum(most_tokens(text) + _TEMPLATE_TOKENS_A_MESSAGE for _, text in self.messages)
        return asked + self.max_tokens

    def in_full(self) -> str:
        return "\n\n".join(f"{role.upper()}\n{text}" for role, text in self.messages)


@dataclass(frozen=True)
class Reply:
    text: str
    prompt_tokens: int
    output_tokens: int
    complete: bool  # false when the model was cut off
    lost_to_thinking: bool = False  # the model thought, and did not get to the end of a reply


@dataclass(frozen=True)
class ModelIdentity:
    name: str
    host: str
    remote: bool  # true when prompts leave this computer
    digest: str = ""
    billions: float = field(default=0.0, compare=False)  # of parameters, or 0 if not known


class LanguageModel(Protocol):
    def identify(self, task: Task) -> ModelIdentity:
        """Find the model on its server, or raise ModelUnavailableError."""

    def complete(self, prompt: Prompt, task: Task, on_text: OnText | None = None) -> Reply: ...

    def chance_of_yes(self, prompt: Prompt, task: Task) -> float:
        """How likely the reply is to begin with yes rather than no."""


@dataclass(frozen=True)
class ModelCall:
    purpose: str
    model: str
    note_id: int | None
    prompt: str
    reply: str
    prompt_tokens: int
    output_tokens: int
    seconds: float
    error: str | None = None


def thinking_error(model: str) -> BadReplyError:
    return BadReplyError(
        f"{model} spent its reply on thinking, and the server does not turn that off; choose a "
        f"model that does not think, such as {SUGGESTED_MODEL}."
    )
