"""Answers with and without the workspace, and rounds of refining its strategy."""

from dataclasses import dataclass, replace

from amem_desktop.bench.quality.answers import Answered, AnswerScore, answer_by_asking, scored
from amem_desktop.bench.quality.datasets import Case
from amem_desktop.bench.quality.workbench import Workbench
from amem_desktop.engine.engine import Engine
from amem_desktop.errors import InvalidRequestError
from amem_desktop.workspace.records import Budget, Ending, StrategyVersion

_UNLIMITED = 10**9
_MOST_STALLS = 10


@dataclass(frozen=True)
class WorkspaceResult:
    case: str
    entries: int
    steps: int
    refused: int
    tokens: int  # to keep the workspace
    answers: list[AnswerScore]
    strategies: list[StrategyVersion]


def measure_workspace(
    workbench: Workbench, case: Case, questions: int, rounds: int, *, every_turn: bool = False
) -> WorkspaceResult:
    scores = []
    with workbench.opened(case, "kept") as engine:
        _read_all(engine, workbench, Budget(every_turn=every_turn))
        engine.drafts.finish(workbench.task)
        for setting, is_used in (("with the workspace", True), ("without", False)):
            engine.relevance.forget(None)
            engine.vault.set_settings(replace(engine.vault.settings(), ask_uses_workspace=is_used))
            answers: list[Answered] = []
            for question in case.sample(questions).questions:
                workbench.task.report(f"Answering {setting}", len(answers), questions)
                answers.append(answer_by_asking(workbench, engine, case, question))
            scores.append(scored(setting, answers))
        while len(engine.workspace.strategies()) <= rounds:
            engine.workspace.refine_strategy(workbench.choice, workbench.task)
        steps = engine.workspace.steps(_UNLIMITED, None)
        return WorkspaceResult(
            case.name,
            len(engine.workspace.overview().entries),
            len(steps),
            sum(not step.succeeded for step in steps),
            sum(step.tokens for step in steps),
            scores,
            engine.workspace.strategies(),
        )


def _read_all(engine: Engine, workbench: Workbench, budget: Budget) -> None:
    """As a user would who presses Update until nothing is left."""
    stalls = 0
    while engine.workspace.overview().unread:
        stalls += (
            engine.workspace.run(budget, workbench.choice, workbench.task).ending is Ending.CIRCLES
        )
        if stalls > _MOST_STALLS:
            raise InvalidRequestError(
                "The model keeps going in circles; see its steps in the vault."
            )
