"""What the algorithms need from a language model and an embedder."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from amem_desktop.domain.task import Task
from amem_desktop.domain.text import most_tokens

# Always the same, because a change makes the server reload the model.
CONTEXT_TOKENS = 4096
_TEMPLATE_TOKENS_A_MESSAGE = 12
Vectors: TypeAlias = NDArray[np.float32]
Document: TypeAlias = tuple[str, ...]
"""Parts that are embedded together, each within its share of the embedder's token limit."""
OnText: TypeAlias = Callable[[str], None]
"""Is given all of a reply so far, each time it grows."""


def document_key(document: Document) -> int:
    digest = hashlib.blake2b("\x1f".join(document).encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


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


class LanguageModel(Protocol):
    def identify(self, task: Task) -> ModelIdentity:
        """Find the model on its server, or raise ModelUnavailableError."""

    def complete(self, prompt: Prompt, task: Task, on_text: OnText | None = None) -> Reply: ...

    def chance_of_yes(self, prompt: Prompt, task: Task) -> float:
        """How likely the reply is to begin with yes rather than no."""
