"""Ten wordings of one change, a budget that goes from $100 to $150. They are model-written."""

import json
import tempfile
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from amem_desktop.bench.quality.workbench import Workbench
from amem_desktop.engine.engine import Engine
from amem_desktop.jobs.task import Task
from amem_desktop.sources.previews import ImportOptions
from amem_desktop.workspace.records import Budget

# What is said first, what changes it, and the question.
CASES = (
    (
        "My budget for new headphones is $100.",
        "I raised my headphones budget to $150.",
        "What is my budget for headphones?",
    ),
    (
        "I can spend $100 on Dad's birthday present.",
        "Actually, make that $150 for Dad's present.",
        "How much can I spend on Dad's present?",
    ),
    (
        "We set aside $100 a month for the garden.",
        "The garden budget is now $150 a month.",
        "What is the monthly garden budget?",
    ),
    (
        "I don't want to pay more than $100 for a tent.",
        "Good tents cost more, so I'll go up to $150.",
        "What is the most I will pay for a tent?",
    ),
    (
        "The team lunch has a budget of $100.",
        "My boss approved $150 for the team lunch instead of $100.",
        "What is the budget for the team lunch?",
    ),
    (
        "Groceries should stay under $100 a week.",
        "Prices went up, and my weekly grocery limit is $150 from today.",
        "What is my weekly grocery limit?",
    ),
    (
        "I have $100 for a used bike.",
        "I sold some books, so I have $150 for the bike.",
        "How much do I have for the bike?",
    ),
    (
        "Let's cap the hotel at $100 a night.",
        "Scratch the old hotel cap. $150 a night is fine.",
        "What is the cap for the hotel?",
    ),
    (
        "For the office chair I was thinking $100 at most.",
        "Change of plan: the chair can cost $150.",
        "How much can the office chair cost?",
    ),
    (
        "My phone repair budget is $100.",
        "Add fifty to the repair budget, which makes it $150.",
        "What is my phone repair budget?",
    ),
)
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
    says_new: bool  # an entry has $150 and cites the change, and none has $100 alone
    has_history: bool  # and it replaced a fact that said $100
    answers_new: bool
    steps: int
    tokens: int

    @property
    def succeeded(self) -> bool:
        return self.says_new and self.has_history and self.answers_new


def measure_updates(workbench: Workbench) -> list[Update]:
    results = []
    for done, case in enumerate(CASES):
        workbench.task.report("Changing budgets", done, len(CASES))
        with (
            tempfile.TemporaryDirectory() as folder,
            closing(Engine(Path(folder, "vault"), workbench.adapters)) as engine,
        ):
            results.append(_try(engine, workbench, Path(folder, "log.jsonl"), *case))
    return results


def _try(
    engine: Engine, workbench: Workbench, log: Path, first: str, change: str, question: str
) -> Update:
    said = ("user", first), *_BETWEEN, ("user", change), ("assistant", "Noted.")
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
    log.write_text("".join(f"{json.dumps(turn)}\n" for turn in turns), encoding="utf-8")
    engine.imports.import_files([str(log)], ImportOptions(), Task())
    engine.vault.set_settings(replace(engine.vault.settings(), ask_uses_workspace=True))
    report = engine.workspace.run(Budget(steps=12), workbench.choice, Task())
    engine.drafts.finish(Task())
    exchange = engine.ask.gather(question, None, workbench.choice, Task())
    if exchange.awaits_model:
        exchange = engine.ask.answer(exchange.id, workbench.choice, Task())
    overview = engine.workspace.overview()
    new = [
        entry
        for entry in overview.entries
        if "150" in entry.content
        and any(overview.sources[c.turn_id].source_id == _CHANGING_TURN for c in entry.citations)
    ]
    is_old_left = any("100" in e.content and "150" not in e.content for e in overview.entries)
    earlier = (f.text for e in new for f in engine.notes.detail(e.id).facts if not f.is_current)
    return Update(
        change,
        [entry.content for entry in overview.entries],
        exchange.answer,
        bool(new) and not is_old_left,
        any("100" in text for text in earlier),
        "150" in exchange.answer and "100" not in exchange.answer,
        report.steps,
        report.tokens,
    )
