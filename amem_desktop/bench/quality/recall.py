"""Recall@10: the share of a question's evidence among the first ten turns that a search returns."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from statistics import fmean

from amem_desktop.bench.quality.cosine import CosineRetriever
from amem_desktop.bench.quality.datasets import Case, Question
from amem_desktop.bench.quality.workbench import Workbench
from amem_desktop.engine.engine import Engine
from amem_desktop.errors import InvalidRequestError
from amem_desktop.jobs.task import Task
from amem_desktop.search.records import ALL_SIGNALS, Rerank, SearchOptions, SearchResult, Signal

K = 10
DEFAULT = "default"
COSINE = "A-MEM's cosine"
_BASELINES = {"keywords alone": frozenset({Signal.KEYWORDS})}
_ABLATIONS = {f"without {signal}": ALL_SIGNALS - {signal} for signal in Signal}


@dataclass(frozen=True)
class Recall:
    setting: str
    questions: int
    recall: float
    judged: float  # pairs per question
    by_category: dict[str, float]
    by_case: dict[str, float]


class RecallCounter:
    def __init__(self) -> None:
        self._rows: dict[str, list[tuple[str, str, float, int]]] = defaultdict(list)

    def add(
        self, setting: str, case: Case, asked: Question, ids: Iterable[str | None], judged: int = 0
    ) -> None:
        share = len(asked.evidence.intersection(ids)) / len(asked.evidence)
        self._rows[setting].append((asked.category, case.name, share, judged))

    def add_result(self, setting: str, case: Case, asked: Question, result: SearchResult) -> None:
        if result.warning:  # it fell back to another kind of search, which must not be measured
            raise InvalidRequestError(result.warning)
        ids = (hit.turn.source_id for hit in result.hits if hit.turn)
        self.add(setting, case, asked, ids, result.judged)

    def results(self) -> list[Recall]:
        return [
            Recall(
                name,
                len(rows),
                round(fmean(share for _, _, share, _ in rows), 3),
                round(fmean(judged for *_, judged in rows), 1),
                means(sorted((category, share) for category, _, share, _ in rows)),
                means((case, share) for _, case, share, _ in rows),
            )
            for name, rows in self._rows.items()
        ]


def measure_recall(
    workbench: Workbench, cases: list[Case], *, ablations: bool, rerank: Rerank = Rerank.OFF
) -> list[Recall]:
    tally, task = RecallCounter(), workbench.task
    signals = {DEFAULT: ALL_SIGNALS, **_BASELINES, **(_ABLATIONS if ablations else {})}
    for case in cases:
        with workbench.opened(case) as engine:
            searches: dict[str, Callable[[str], SearchResult]] = {
                name: partial(engine.search.search, k=K, options=SearchOptions(used))
                for name, used in signals.items()
            }
            if rerank is not Rerank.OFF:
                searches[f"reranked: {rerank}"] = partial(
                    engine.search.rerank, k=K, how=rerank, choice=workbench.choice, task=Task()
                )
            for done, question in enumerate(case.answerable):
                task.report(f"Searching {case.name}", done, len(case.answerable))
                for name, search in searches.items():
                    tally.add_result(name, case, question, search(question.text))
            _add_cosine(tally, workbench, engine, case)
    return tally.results()


def means(labelled: Iterable[tuple[str, float]]) -> dict[str, float]:
    groups: dict[str, list[float]] = defaultdict(list)
    for label, value in labelled:
        groups[label].append(value)
    return {label: round(fmean(values), 3) for label, values in groups.items()}


def _add_cosine(tally: RecallCounter, workbench: Workbench, engine: Engine, case: Case) -> None:
    embedder = workbench.adapters.embedder(engine.vault.settings().embedder or "")
    baseline = CosineRetriever(engine, embedder)
    for question in case.answerable:
        top, _ = baseline.best(embedder.embed([(question.text,)])[0], K)
        tally.add(COSINE, case, question, (baseline.memories[i].source_id for i in top))
