"""What the algorithms need from a language model and an embedder."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from amem_desktop.domain.task import Task

Vectors: TypeAlias = NDArray[np.float32]
Document: TypeAlias = tuple[str, ...]
"""Parts that are embedded together, each within its share of the embedder's token limit."""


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


@dataclass(frozen=True)
class Reply:
    text: str
    prompt_tokens: int
    output_tokens: int
    complete: bool  # false when the model was cut off


@dataclass(frozen=True)
class ModelIdentity:
    name: str
    host: str
    remote: bool  # true when prompts leave this computer


class LanguageModel(Protocol):
    def identify(self, task: Task) -> ModelIdentity:
        """Find the model on its server, or raise ModelUnavailableError."""

    def complete(self, prompt: Prompt, task: Task) -> Reply: ...
