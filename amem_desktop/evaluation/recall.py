"""Recall@10: the share of a question's evidence among the first ten turns that a search returns."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

from amem_desktop.domain.search import SearchOptions, Signal
from amem_desktop.evaluation.datasets import UNANSWERABLE, Case
from amem_desktop.evaluation.workbench import Workbench

K = 10
DEFAULT = "default"
BASELINES = {
    "cosine alone": frozenset({Signal.MEANING}),
    "keywords alone": frozenset({Signal.KEYWORDS}),
}
ABLATIONS = {f"without {signal}": frozenset(Signal) - {signal} for signal in Signal}


@dataclass(frozen=True)
class Recall:
    setting: str
    questions: int
    recall: float
    by_category: dict[str, float]
    by_case: dict[str, float]


def measure_recall(workbench: Workbench, cases: list[Case], *, ablations: bool) -> list[Recall]:
    settings = {DEFAULT: frozenset(Signal), **BASELINES, **(ABLATIONS if ablations else {})}
    shares: dict[str, list[tuple[str, str, float]]] = defaultdict(list)
    for case in cases:
        asked = [q for q in case.questions if q.evidence and q.category != UNANSWERABLE]
        with workbench.opened(case) as engine:
            for done, question in enumerate(asked):
                workbench.task.report(f"Searching {case.name}", done, len(asked))
                for name, signals in settings.items():
                    hits = engine.search.search(question.text, K, SearchOptions(signals)).hits
                    found = question.evidence & {hit.turn.source_id for hit in hits if hit.turn}
                    shares[name].append(
                        (question.category, case.name, len(found) / len(question.evidence))
                    )
    return [
        Recall(
            name,
            len(rows),
            round(fmean(share for *_, share in rows), 3),
            _means(sorted((category, share) for category, _, share in rows)),
            _means((case, share) for _, case, share in rows),
        )
        for name, rows in shares.items()
    ]


def _means(labelled: Iterable[tuple[str, float]]) -> dict[str, float]:
    groups: dict[str, list[float]] = defaultdict(list)
    for label, value in labelled:
        groups[label].append(value)
    return {label: round(fmean(values), 3) for label, values in groups.items()}
