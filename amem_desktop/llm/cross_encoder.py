"""A cross-encoder as the judge of relevance."""

import threading
from collections.abc import Sequence

import numpy as np

from amem_desktop.errors import JudgeUnavailableError
from amem_desktop.jobs.task import Task
from amem_desktop.llm.encoders.loading import Encoder, load_encoder
from amem_desktop.llm.pretrained import why_not_loaded

_PAIRS_A_BATCH = 16
# Logits run from -11 to 10, and a plain sigmoid would put nearly all of them at 0 or 1.
_TEMPERATURE = 3.0


class CrossEncoderJudge:
    most_pairs = None

    def __init__(self, name: str) -> None:
        self.name = name
        self._model: Encoder | None = None
        self._loading = threading.Lock()

    def scores(self, query: str, texts: Sequence[str], task: Task) -> list[float]:
        scores: list[float] = []
        for start in range(0, len(texts), _PAIRS_A_BATCH):
            task.raise_if_cancelled()
            model = self._loaded(task)
            task.report("Judging", start, len(texts))
            logits = model.outputs(texts[start : start + _PAIRS_A_BATCH], query)[:, 0]
            scores += (1 / (1 + np.exp(-logits / _TEMPERATURE))).tolist()
        return scores

    def _loaded(self, task: Task) -> Encoder:
        with self._loading:
            if self._model is None:
                task.report("Loading the judge")
                self._model = _load_model(self.name)
            return self._model


def _load_model(name: str) -> Encoder:
    try:
        return load_encoder(name, of_pairs=True, download=True)
    except Exception as error:  # the hub's and the loaders' errors share no base class
        raise JudgeUnavailableError(why_not_loaded("reranking", name, error)) from error
