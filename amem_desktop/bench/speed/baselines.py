"""The plain way to do each job with well-known libraries, as the baseline of a benchmark."""

import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np

from amem_desktop.arrays import Ints, Vectors
from amem_desktop.system.extras import require_extra
from amem_desktop.vault.settings import ENGLISH_EMBEDDER


def load_json(export: Path) -> Any:
    with export.open(encoding="utf-8") as file:
        return json.load(file)


def texts_of(export: Path) -> list[str]:
    nodes = (node for chat in load_json(export) for node in chat["mapping"].values())
    return [node["message"]["content"]["parts"][0] for node in nodes]


def index_in_sqlite(export: Path) -> None:
    with closing(sqlite3.connect(export.with_suffix(".sqlite"))) as database, database:
        database.execute("CREATE VIRTUAL TABLE turns USING fts5(text)")
        database.executemany("INSERT INTO turns VALUES (?)", zip(texts_of(export)))


def embedder() -> Any:
    require_extra("torch", "The stock baseline", "sentence_transformers")
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(ENGLISH_EMBEDDER, local_files_only=True)


def nearest(vectors: Vectors, query: Vectors) -> Ints:
    """As A-MEM's own code does it."""
    from sklearn.metrics.pairwise import cosine_similarity

    return np.argsort(cosine_similarity(query.reshape(1, -1), vectors)[0])[-10:]


def search(model: Any, vectors: Vectors, text: str) -> Ints:
    return nearest(vectors, model.encode(text))


def start_and_search(export: Path, vectors: Path) -> str:
    texts = texts_of(export)
    return texts[search(embedder(), np.load(vectors), texts[0])[-1]]


def project(vectors: Path, numba_cache: Path) -> None:
    os.environ.setdefault("NUMBA_CACHE_DIR", str(numba_cache))
    from umap import UMAP

    UMAP(metric="cosine").fit_transform(np.load(vectors))
