"""The baseline: A-MEM's own retriever, the cosine of a question with "speaker: turn"."""

import numpy as np

from amem_desktop.arrays import Floats, Ints, Vectors
from amem_desktop.engine.engine import Engine
from amem_desktop.llm.records import Embedder
from amem_desktop.notes.records import ItemId
from amem_desktop.search.earm.judging import as_judged
from amem_desktop.search.reranking.records import SearchItem


class CosineRetriever:
    def __init__(self, engine: Engine, embedder: Embedder) -> None:
        self.memories = every_turn(engine)
        self.vectors = embedder.embed([(as_judged(memory),) for memory in self.memories])

    def best(self, query: Vectors, count: int) -> tuple[Ints, Floats]:
        """Positions in `memories`, and their cosines."""
        cosines = (self.vectors @ query).astype(float)
        top = np.argsort(-cosines, kind="stable")[:count]
        return top, cosines[top]


def every_turn(engine: Engine) -> list[SearchItem]:
    """Of a vault that one import made, whose turns are numbered from 1."""
    turns = [ItemId.of_turn(i) for i in range(1, engine.vault.status().turns + 1)]
    return engine.search.reranker.passages(turns, "", 10**7, None)
