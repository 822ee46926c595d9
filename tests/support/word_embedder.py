"""A stand-in embedder and judge: texts are as near as the words that they share."""

import re
import zlib

import numpy as np

from amem_desktop.engine.adapters import Adapters
from amem_desktop.text.words import stems

WORDS_A_PASSAGE = 60


class WordEmbedder:
    loaded = True

    def __init__(self, name=""):
        self.name = name

    def load(self, *, download=True):
        pass

    def embed(self, documents):
        vectors = np.zeros((len(documents), 512), np.float32)
        for vector, document in zip(vectors, documents, strict=True):
            text = " ".join(part[slice(*self.passages(part)[0])] for part in document)
            for stem in stems(text) or {""}:
                vector[zlib.crc32(stem.encode()) % len(vector)] += 1
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def passages(self, text):
        starts = [word.start() for word in re.finditer(r"\S+", text)][::WORDS_A_PASSAGE] or [0]
        return list(zip(starts, [*starts[1:], len(text)], strict=True))


class WordJudge:
    """Scores a text by the share of the query's words that it has."""

    most_pairs = None

    def __init__(self, name):
        self.name = name

    def scores(self, query, texts, task):
        asked = stems(query)
        return [0.05 + 0.9 * len(asked & stems(text)) / max(len(asked), 1) for text in texts]


STAND_INS = Adapters(WordEmbedder, cross_encoder=WordJudge)
