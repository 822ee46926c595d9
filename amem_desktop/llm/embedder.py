"""Sentence vectors from sentence-transformers."""

import importlib
import threading
from collections.abc import Sequence
from typing import Any

import numpy as np

from amem_desktop.arrays import Vectors
from amem_desktop.errors import EmbedderUnavailableError
from amem_desktop.llm.pretrained import is_on_disk, load_pretrained, why_not_loaded
from amem_desktop.text.keys import Document

_SPECIAL_TOKENS = 2
# No tokenizer's pieces average more than this, so text beyond it need not be tokenized.
_MAX_CHARACTERS_A_TOKEN = 24
_NOT_DOWNLOADED = "Search by meaning starts once a first import has downloaded the embedding model."


class SentenceEmbedder:
    def __init__(self, name: str) -> None:
        self._name = name
        self._model: Any = None
        self._lock = threading.RLock()  # fast tokenizers cannot be shared between threads

    @property
    def loaded(self) -> bool:
        return self._model is not None

    def load(self, *, download: bool = True) -> None:
        with self._lock:
            if self._model is None:
                self._model = _load_model(self._name, download)

    def embed(self, documents: Sequence[Document]) -> Vectors:
        with self._lock:
            self.load()
            texts = [self._fit(document) for document in documents]
            raw = self._model.encode(texts, convert_to_tensor=True, show_progress_bar=False)
        vectors = np.asarray(raw.float().cpu().numpy(), dtype=np.float32)
        vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
        return vectors

    def passages(self, text: str) -> list[tuple[int, int]]:
        with self._lock:
            self.load()
            offsets, limit = self._token_offsets(text), self._token_limit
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

    @property
    def _token_limit(self) -> int:
        return int(self._model.max_seq_length) - _SPECIAL_TOKENS

    def _token_offsets(self, text: str) -> list[tuple[int, int]]:
        encoded = self._model.tokenizer(
            text, add_special_tokens=False, return_offsets_mapping=True, verbose=False
        )
        return list(encoded["offset_mapping"])

    def _fit(self, document: Document) -> str:
        """Share the token limit fairly, so that long content cannot crowd out its description."""
        parts = [part[: self._token_limit * _MAX_CHARACTERS_A_TOKEN] for part in document if part]
        if len(parts) <= 1:
            return "".join(parts)
        offsets = [self._token_offsets(part) for part in parts]
        remaining = self._token_limit - len(parts)  # a line break may count as a token
        shortest_first = sorted(range(len(parts)), key=lambda index: len(offsets[index]))
        for placed, index in enumerate(shortest_first):
            share = min(len(offsets[index]), remaining // (len(parts) - placed))
            remaining -= share
            if share < len(offsets[index]):
                parts[index] = parts[index][: offsets[index][share][0]]
        return "\n".join(parts)


def import_libraries() -> None:
    """Takes several seconds, so it is worth doing before the first text arrives."""
    importlib.import_module("sentence_transformers")


def _load_model(name: str, download: bool) -> Any:
    if not (download or is_on_disk(name)):  # spares the seconds and memory of the import
        raise EmbedderUnavailableError(_NOT_DOWNLOADED)
    from sentence_transformers import SentenceTransformer

    try:
        return load_pretrained(SentenceTransformer, name, download=download)
    except Exception as error:  # the hub's and the loaders' errors share no base class
        if not download:
            raise EmbedderUnavailableError(_NOT_DOWNLOADED) from error
        raise EmbedderUnavailableError(why_not_loaded("embedding", name, error)) from error
