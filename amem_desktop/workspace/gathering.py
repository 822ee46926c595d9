"""The start of a run: facts from the drafts, at a small part of the cost of reading each turn."""

import time

from amem_desktop.jobs.task import Task
from amem_desktop.notes import note_store
from amem_desktop.notes.refining.operations import Refinement
from amem_desktop.notes.refining.records import MOST_FAILURES_IN_A_ROW
from amem_desktop.text.strings import counted
from amem_desktop.vault.settings import ModelChoice
from amem_desktop.vault.vault import Vault
from amem_desktop.workspace import workspace_store
from amem_desktop.workspace.records import Budget, LoopStep, Tool, WorkspaceChanged


def gather_facts(
    vault: Vault, refinement: Refinement, budget: Budget, choice: ModelChoice, task: Task
) -> tuple[list[LoopStep], int]:
    """Refine a note a step. Returns the steps and the number of facts. The turns of a note that
    fails stay unread, for the loop."""
    steps, facts = list[LoopStep](), 0
    quiet = Task()
    with task.on_cancel(quiet.cancel):
        refinement.process(0, choice, False, task)  # which drafts what is still waiting
        with vault.write() as session:
            workspace_store.mark_refined_as_read(session)
            notes, refined = note_store.counts(session)
        while len(steps) < min(budget.steps, notes - refined) and _may_go_on(steps, budget):
            task.report("Taking facts from notes", len(steps), notes - refined)
            started = time.monotonic()
            report = refinement.process(1, choice, False, quiet)
            taken = f"Took {counted(report.facts, 'fact')} from {counted(report.turns, 'turn')}."
            tokens = report.prompt_tokens + report.output_tokens
            feedback, seconds = report.last_failure or taken, time.monotonic() - started
            steps.append(LoopStep(Tool.ADD, "", feedback, not report.failed, tokens, seconds))
            facts += report.facts
            with vault.write() as session:
                workspace_store.mark_refined_as_read(session)
                workspace_store.add_step(session, steps[-1])
            vault.events.publish(WorkspaceChanged())
    return steps, facts


def _may_go_on(steps: list[LoopStep], budget: Budget) -> bool:
    latest = steps[-MOST_FAILURES_IN_A_ROW:]
    keeps_failing = len(latest) == MOST_FAILURES_IN_A_ROW and not any(s.succeeded for s in latest)
    return not keeps_failing and sum(step.tokens for step in steps) < budget.tokens
