"""What each step of A-MEM adds to recall, on a vault that was refined once."""

import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from amem_desktop.bench.quality.datasets import Case
from amem_desktop.bench.quality.recall import K, Recall, RecallCounter
from amem_desktop.bench.quality.rewinding import copy_without
from amem_desktop.bench.quality.workbench import Workbench
from amem_desktop.engine.engine import Engine
from amem_desktop.search.records import ALL_SIGNALS, SearchOptions, Signal
from amem_desktop.vault.changes import ChangeKind

_UNLINKED = ALL_SIGNALS - {Signal.LINKS}
# The changes that each stage goes without, and its signals.
_STAGES = {
    "drafts only": ({ChangeKind.REFINE, ChangeKind.EVOLVE}, ALL_SIGNALS),
    "plus construction": ({ChangeKind.EVOLVE}, _UNLINKED),
    "plus links": ({ChangeKind.EVOLVE}, ALL_SIGNALS),
    "plus evolution": (set(), ALL_SIGNALS),
}


def measure_stages(workbench: Workbench, cases: list[Case], parallel: int) -> list[Recall]:
    tally, task = RecallCounter(), workbench.task
    for case in cases:
        with workbench.opened(case, "refined") as engine:
            engine.vault.set_settings(replace(engine.vault.settings(), parallel_requests=parallel))
            while (status := engine.vault.status()).pending > status.failed:
                engine.refinement.process(None, workbench.choice, False, task)
        for stage, (left_out, signals) in _STAGES.items():
            task.report(f"Searching {case.name}, {stage}")
            with tempfile.TemporaryDirectory() as scratch:
                copy_without(workbench.vault_of(case, "refined"), Path(scratch), left_out)
                with closing(Engine(Path(scratch), workbench.adapters)) as engine:
                    engine.drafts.finish(task)
                    for question in case.answerable:
                        result = engine.search.search(question.text, K, SearchOptions(signals))
                        tally.add_result(stage, case, question, result)
    return tally.results()
