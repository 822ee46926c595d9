"""Sentence vectors."""

import threading
from collections.abc import Sequence

import numpy as np

from amem_desktop.arrays import Vectors
from amem_desktop.errors import EmbedderUnavailableError, MissingExtraError
from amem_desktop.llm.encoders.loading import Encoder, load_encoder
from amem_desktop.llm.pretrained import is_on_disk, why_not_loaded
from amem_desktop.text.keys import Document

_SPECIAL_TOKENS = 2
# No tokenizer's pieces average more than this, so text beyond it need not be tokenized.
_MAX_CHARACTERS_A_TOKEN = 24
_NOT_DOWNLOADED = "Search by meaning starts once a first import has downloaded the embedding model."


class SentenceEmbedder:
    def __init__(self, name: str) -> None:
        self._name = name
        self._model: Encoder | None = None
        self._loading = threading.Lock()

    @property
    def loaded(self) -> bool:
        return self._model is not None

    def load(self, *, download: bool = True) -> None:
        self._loaded(download)

    def embed(self, documents: Sequence[Document]) -> Vectors:
        vectors = self._loaded().outputs([self._fit(document) for document in documents])
        return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)

    def passages(self, text: str) -> list[tuple[int, int]]:
        offsets, limit = self._loaded().token_offsets(text), self._token_limit
        if len(offsets) <= limit:
            return [(0, len(text))]
        stride = limit - limit // 8  # overlap, so a sentence on a border is whole somewhere
        firsts = range(0, len(offsets) - limit + stride, stride)
        return [
            (
                offsets[first][0] if first else 0,
                offsets[first + limit - 1][1] if first + limit < len(offsets) else len(text),
            )
            for first in firsts
        ]

    def _loaded(self, download: bool = True) -> Encoder:
        with self._loading:
            self._model = self._model or _load_model(self._name, download)
            return self._model

    @property
    def _token_limit(self) -> int:
        return self._loaded().most_tokens - _SPECIAL_TOKENS

    def _fit(self, document: Document) -> str:
        """Share the token limit fairly, so that long content cannot crowd out its description."""
        parts = [part[: self._token_limit * _MAX_CHARACTERS_A_TOKEN] for part in document if part]
        if len(parts) <= 1:
            return "".join(parts)
        offsets = [self._loaded().token_offsets(part) for part in parts]
        remaining = self._token_limit - len(parts)  # a line break may count as a token
        shortest_first = sorted(range(len(parts)), key=lambda index: len(offsets[index]))
        for placed, index in enumerate(shortest_first):
            share = min(len(offsets[index]), remaining // (len(parts) - placed))
            remaining -= share
            if share < len(offsets[index]):
                parts[index] = parts[index][: offsets[index][share][0]]
        return "\n".join(parts)


def _load_model(name: str, download: bool) -> Encoder:
    if not (download or is_on_disk(name)):  # spares the time and memory of the imports
        raise EmbedderUnavailableError(_NOT_DOWNLOADED)
    try:
        return load_encoder(name, of_pairs=False, download=download)
    except Exception as error:  # the hub's and the loaders' errors share no base class
        if not (download or isinstance(error, MissingExtraError)):
            raise EmbedderUnavailableError(_NOT_DOWNLOADED) from error
        raise EmbedderUnavailableError(why_not_loaded("embedding", name, error)) from error
