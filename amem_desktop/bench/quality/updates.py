"""Whether memory and Ask follow a fact that changes, and leave alone one that does not."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from amem_desktop.bench.quality.update_cases import CHANGES, LOOK_ALIKES, UpdateCase
from amem_desktop.bench.quality.workbench import Workbench
from amem_desktop.engine.engine import Engine
from amem_desktop.jobs.task import Task
from amem_desktop.sources.previews import ImportOptions
from amem_desktop.workspace.records import Budget, RunReport

_BETWEEN = (
    ("assistant", "Understood. I will keep that in mind."),
    ("user", "My sister Lena is visiting from Oslo in May."),
)
_CHANGING_TURN = "4"


@dataclass(frozen=True)
class Update:
    change: str
    entries: list[str]
    answer: str
    says_new: bool  # an entry has the new value and cites the change, and none has the old alone
    has_history: bool  # and it replaced a fact that had the old value
    answers_new: bool
    steps: int
    tokens: int

    @property
    def succeeded(self) -> bool:
        return self.says_new and self.has_history and self.answers_new


@dataclass(frozen=True)
class LookAlike:
    first: str
    second: str
    facts: int  # of the three that were stated; one that was not kept cannot be replaced
    replaced: bool


def measure_updates(workbench: Workbench) -> list[Update]:
    results = []
    for done, case in enumerate(CHANGES):
        workbench.task.report("Changing facts", done, len(CHANGES))
        with _told(workbench, case.first, case.change) as engine:
            report = engine.workspace.run(Budget(steps=12), workbench.choice, Task())
            results.append(_judged(engine, workbench, case, report))
    return results


def measure_look_alikes(workbench: Workbench) -> list[LookAlike]:
    results = []
    for done, (first, second) in enumerate(LOOK_ALIKES):
        workbench.task.report("Stating similar facts", done, len(LOOK_ALIKES))
        with _told(workbench, first, second) as engine:
            engine.refinement.process(None, workbench.choice, False, Task())
            facts = [fact for note in engine.notes.outlines(0, 99) for fact in note.facts]
        results.append(LookAlike(first, second, len(facts), not all(f.is_current for f in facts)))
    return results


@contextmanager
def _told(workbench: Workbench, first: str, second: str) -> Iterator[Engine]:
    said = ("user", first), *_BETWEEN, ("user", second), ("assistant", "Noted.")
    turns = (
        {
            "conversation": "Plans",
            "id": str(n),
            "speaker": role.title(),
            "role": role,
            "time": f"2025-03-0{n}T10:00:00",
            "text": text,
        }
        for n, (role, text) in enumerate(said, 1)
    )
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Engine(Path(folder, "vault"), workbench.adapters)) as engine,
    ):
        log = Path(folder, "log.jsonl")
        log.write_text("".join(f"{json.dumps(turn)}\n" for turn in turns), encoding="utf-8")
        engine.imports.import_files([str(log)], ImportOptions(), Task())
        engine.vault.set_settings(replace(engine.vault.settings(), ask_uses_workspace=True))
        yield engine


def _judged(engine: Engine, workbench: Workbench, case: UpdateCase, report: RunReport) -> Update:
    engine.drafts.finish(Task())
    exchange = engine.ask.gather(case.question, None, workbench.choice, Task())
    if exchange.awaits_model:
        exchange = engine.ask.answer(exchange.id, workbench.choice, Task())
    overview = engine.workspace.overview()
    new = [
        entry
        for entry in overview.entries
        if case.new in entry.content
        and any(overview.sources[c.turn_id].source_id == _CHANGING_TURN for c in entry.citations)
    ]
    is_old_left = any(case.old in e.content and case.new not in e.content for e in overview.entries)
    earlier = (f.text for e in new for f in engine.notes.detail(e.id).facts if not f.is_current)
    return Update(
        case.change,
        [entry.content for entry in overview.entries],
        exchange.answer,
        bool(new) and not is_old_left,
        any(case.old in text for text in earlier),
        case.new in exchange.answer and case.old not in exchange.answer,
        report.steps,
        report.tokens,
    )
