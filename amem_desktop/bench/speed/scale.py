"""What each step from an export to a map costs in a vault of a given size."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from amem_desktop.arrays import Vectors
from amem_desktop.bench.speed import baselines
from amem_desktop.bench.speed.import_speed import import_export
from amem_desktop.bench.speed.invented_export import write_chatgpt_export
from amem_desktop.bench.speed.synthetic import clustered_vectors, lay_out
from amem_desktop.bench.speed.timing import in_new_process, median_milliseconds, seconds
from amem_desktop.bench.speed.waiting import refit_and_wait
from amem_desktop.engine.adapters import Adapters
from amem_desktop.engine.engine import Engine
from amem_desktop.errors import EmbedderUnavailableError
from amem_desktop.jobs.task import Task
from amem_desktop.maps import fit_process
from amem_desktop.maps.records import View
from amem_desktop.search.records import SearchOptions
from amem_desktop.text.keys import Document

_WORDS_A_TURN = 30
_EMBEDDED = 256
_TIMED = 40


@dataclass(frozen=True)
class Cost:
    ours: float | None
    stock: float | None


@dataclass(frozen=True)
class _PreparedEmbedder:
    """Takes no time, so that drafting is timed apart from embedding."""

    vectors: Vectors
    loaded: bool = True

    def load(self, *, download: bool = True) -> None:
        pass

    def embed(self, documents: Sequence[Document]) -> Vectors:
        return self.vectors[[int(document[0].split()[0]) for document in documents]]

    def passages(self, text: str) -> list[tuple[int, int]]:
        return [(0, len(text))]


class Scale:
    """Its measurements build the vault, so they are taken in the order written."""

    def __init__(self, folder: Path, notes: int, task: Task) -> None:
        self.vault = folder / "vault"
        self._export, self._saved = folder / "conversations.json", folder / "vectors.npy"
        self._task = task
        write_chatgpt_export(self._export, notes, _WORDS_A_TURN, task)
        _, self._vectors = clustered_vectors(notes)
        np.save(self._saved, self._vectors)

    def importing(self) -> Cost:
        self._task.report("Importing")
        ours = seconds(partial(import_export, self._export, self.vault))
        return Cost(ours, seconds(partial(baselines.index_in_sqlite, self._export)))

    def linking(self) -> Cost:
        with self._prepared_engine() as engine:
            ours = seconds(partial(engine.drafts.finish, self._task))
        # On average a new note is compared with half of all.
        earlier = self._vectors[: len(self._vectors) // 2]
        each = median_milliseconds(partial(baselines.nearest, earlier), self._vectors[-_TIMED:])
        return Cost(ours, each / 1000 * len(self._vectors))

    def projection(self) -> Cost:
        self._task.report("Compiling UMAP")
        fit_process.fit(View.UMAP, [self._vectors[:_EMBEDDED]], Task())
        with self._prepared_engine() as engine:
            lay_out(engine, engine.vault.status().notes, self._task)
            self._task.report("Fitting the map")
            ours = seconds(partial(refit_and_wait, engine, View.UMAP))
        self._task.report("Fitting a stock map")
        return Cost(
            ours,
            in_new_process(partial(baselines.project, self._saved, fit_process.numba_cache()))[0],
        )

    def embedding_and_search(self) -> tuple[Cost, Cost]:
        """Seconds for 1,000 turns, and milliseconds for a search."""
        self._task.report("Embedding and searching")
        texts = [f"New {text}" for text in baselines.texts_of(self._export)[:_EMBEDDED]]
        queries = [" ".join(text.split()[2:8]) for text in texts[:_TIMED]]
        with closing(Engine(self.vault)) as engine:
            space, warning = engine.search.loaded_space(wait=True)
            if space is None:
                raise EmbedderUnavailableError(warning)
            search = partial(engine.search.search, k=10, options=SearchOptions())
            searching = median_milliseconds(search, queries)
            embedding = seconds(partial(space.vectors_of, [(text,) for text in texts]))
        model = baselines.embedder()
        plain_search = median_milliseconds(partial(baselines.search, model, self._vectors), queries)
        plain, scaled = seconds(partial(model.encode, texts)), 1000 / len(texts)
        return Cost(embedding * scaled, plain * scaled), Cost(searching, plain_search)

    def stock_start(self) -> tuple[float, int | None]:
        return in_new_process(partial(baselines.start_and_search, self._export, self._saved))

    def _prepared_engine(self) -> closing[Engine]:
        embedder = _PreparedEmbedder(self._vectors)
        return closing(Engine(self.vault, Adapters(embedder=lambda _: embedder)))
