"""A cross-encoder as the judge of relevance."""

import threading
from collections.abc import Sequence
from functools import partial
from typing import Any

from amem_desktop.errors import JudgeUnavailableError
from amem_desktop.jobs.task import Task
from amem_desktop.llm.pretrained import load_pretrained, why_not_loaded

_MOST_TOKENS = 320
_PAIRS_A_BATCH = 12
# Logits run from -11 to 10, and a plain sigmoid would put nearly all of them at 0 or 1.
_TEMPERATURE = 3.0


class CrossEncoderJudge:
    most_pairs = None

    def __init__(self, name: str) -> None:
        self.name = name
        self._model: Any = None
        self._lock = threading.Lock()  # fast tokenizers cannot be shared between threads

    def scores(self, query: str, texts: Sequence[str], task: Task) -> list[float]:
        by_length = sorted(range(len(texts)), key=lambda index: len(texts[index]))  # less padding
        scores: dict[int, float] = {}
        for start in range(0, len(texts), _PAIRS_A_BATCH):
            task.raise_if_cancelled()
            batch = by_length[start : start + _PAIRS_A_BATCH]
            with self._lock:
                if self._model is None:
                    task.report("Loading the judge")
                    self._model = _load_model(self.name)
                task.report("Judging", start, len(texts))
                found = self._model.predict(
                    [(query, texts[index]) for index in batch],
                    activation_fn=lambda logits: (logits.float() / _TEMPERATURE).sigmoid(),
                    show_progress_bar=False,
                )
            scores.update(zip(batch, found.tolist(), strict=True))
        return [scores[index] for index in range(len(texts))]


def _load_model(name: str) -> Any:
    from sentence_transformers import CrossEncoder

    try:
        return load_pretrained(partial(CrossEncoder, max_length=_MOST_TOKENS), name, download=True)
    except Exception as error:  # the hub's and the loaders' errors share no base class
        raise JudgeUnavailableError(why_not_loaded("reranking", name, error)) from error
