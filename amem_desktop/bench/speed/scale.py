"""What each step from an export to a map costs in a vault of a given size."""

import re
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from amem_desktop.arrays import Vectors
from amem_desktop.bench.speed import baselines
from amem_desktop.bench.speed.import_speed import import_export
from amem_desktop.bench.speed.invented_export import write_chatgpt_export
from amem_desktop.bench.speed.synthetic import clustered_vectors, lay_out
from amem_desktop.bench.speed.timing import in_new_process, median_milliseconds, seconds
from amem_desktop.bench.speed.waiting import wait_for_a_layout, wait_for_the_fit
from amem_desktop.engine.adapters import Adapters
from amem_desktop.engine.engine import Engine
from amem_desktop.errors import EmbedderUnavailableError
from amem_desktop.jobs.task import Task
from amem_desktop.maps import fit_process
from amem_desktop.maps.records import View
from amem_desktop.search.records import SearchOptions
from amem_desktop.text.keys import Document
from amem_desktop.vault.settings import ENGLISH_EMBEDDER

_WORDS_A_TURN, _TURNS_A_LONG_ONE = 30, 15
_EMBEDDED = 256
_TIMED = 40
_NUMBER = re.compile(r"\d+")  # of a turn, which a note quotes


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
        return self.vectors[[int(_NUMBER.findall(document[0])[0]) for document in documents]]

    def passages(self, text: str) -> list[tuple[int, int]]:
        return [(0, len(text))]


class Scale:
    """Its measurements build the vault, so they are taken in the order written."""

    def __init__(
        self, folder: Path, turns: int, task: Task, *, apart: bool, stock_map: bool
    ) -> None:
        """With `apart` each turn becomes a note."""
        self.vault = folder / "vault"
        self._export, self._saved = folder / "conversations.json", folder / "vectors.npy"
        self._task, self._stock_map, self.notes = task, stock_map, 0
        write_chatgpt_export(self._export, turns, _WORDS_A_TURN, task, apart=apart)
        groups, self._vectors = clustered_vectors(turns)
        if not apart:  # a conversation keeps to its subject
            self._vectors = self._vectors[np.argsort(groups, kind="stable")]
        np.save(self._saved, self._vectors)

    def importing(self) -> Cost:
        self._task.report("Importing")
        ours = seconds(partial(import_export, self._export, self.vault))
        return Cost(ours, seconds(partial(baselines.index_in_sqlite, self._export)))

    def linking(self) -> Cost:
        with self._prepared_engine() as engine:
            engine.search.use_embedder(ENGLISH_EMBEDDER)  # invented words are in no language
            ours = seconds(partial(engine.drafts.finish, self._task))
            self.notes = engine.vault.status().notes
        # On average a new note is compared with half of all.
        earlier = self._vectors[: len(self._vectors) // 2]
        each = median_milliseconds(partial(baselines.nearest, earlier), self._vectors[-_TIMED:])
        return Cost(ours, each / 1000 * len(self._vectors))

    def first_map_and_projection(self) -> tuple[Cost, Cost]:
        """Seconds from asking for the map until it has a first layout, and until it is fitted."""
        self._task.report("Compiling UMAP")
        fit_process.fit(View.UMAP, [self._vectors[:_EMBEDDED]], Task())
        with self._prepared_engine() as engine:
            lay_out(engine, self.notes, self._task)
            self._task.report("Fitting the map")
            first = seconds(partial(wait_for_a_layout, engine, View.UMAP))
            ours = first + seconds(partial(wait_for_the_fit, engine, View.UMAP))
        self._task.report("Fitting a stock map")
        stock = partial(baselines.project, self._saved, fit_process.numba_cache())
        return Cost(first, None), Cost(ours, in_new_process(stock)[0] if self._stock_map else None)

    def embedding_and_search(self) -> tuple[Cost, Cost, Cost]:
        """Seconds for 1,000 short turns and for as many long ones, and milliseconds a search."""
        self._task.report("Embedding and searching")
        said = baselines.texts_of(self._export)[:_EMBEDDED]
        short = [f"New {text}" for text in said]
        long = [" ".join(said[at : at + _TURNS_A_LONG_ONE]) for at in range(_EMBEDDED // 2)]
        queries = [" ".join(text.split()[1:7]) for text in said[:_TIMED]]
        with closing(Engine(self.vault)) as engine:
            space, warning = engine.search.loaded_space(wait=True)
            if space is None:
                raise EmbedderUnavailableError(warning)
            search = partial(engine.search.search, k=10, options=SearchOptions())
            searching = median_milliseconds(search, queries)
            ours = [_per_thousand(space.vectors_of, list(zip(texts))) for texts in (short, long)]
        model = baselines.embedder()
        plain_search = median_milliseconds(partial(baselines.search, model, self._vectors), queries)
        plain = [_per_thousand(model.encode, texts) for texts in (short, long)]
        return Cost(ours[0], plain[0]), Cost(ours[1], plain[1]), Cost(searching, plain_search)

    def stock_start(self) -> tuple[float, int | None]:
        return in_new_process(partial(baselines.start_and_search, self._export, self._saved))

    def _prepared_engine(self) -> closing[Engine]:
        embedder = _PreparedEmbedder(self._vectors)
        return closing(Engine(self.vault, Adapters(embedder=lambda _: embedder)))


def _per_thousand(embed: Callable[[list[Any]], object], texts: list[Any]) -> float:
    return seconds(partial(embed, texts)) * 1000 / len(texts)
