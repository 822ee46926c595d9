"""Running the loop, reading the workspace, and refining its strategy."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from amem_desktop.errors import BadReplyError, InvalidRequestError
from amem_desktop.jobs.scheduler import Scheduler, Urgency
from amem_desktop.jobs.task import Task
from amem_desktop.llm.language_models import LanguageModels, LoggingAsker
from amem_desktop.notes.indexes.keyword_index import KeywordIndex
from amem_desktop.notes.refining.operations import Refinement
from amem_desktop.operations import Effect, operation
from amem_desktop.search.retriever import Retriever
from amem_desktop.sources import turn_store
from amem_desktop.sources.records import Turn
from amem_desktop.vault.settings import WHAT_TO_REMEMBER, ModelChoice
from amem_desktop.vault.vault import Vault
from amem_desktop.workspace import workspace_store
from amem_desktop.workspace.gathering import gather_facts
from amem_desktop.workspace.records import (
    Budget,
    CitedTurn,
    Ending,
    Finding,
    LoopStep,
    Overview,
    RunReport,
    StrategyVersion,
    Table,
    Tool,
    WorkspaceChanged,
)
from amem_desktop.workspace.selfmem import strategy
from amem_desktop.workspace.selfmem.actions import FIRST_STRATEGY, Guidance
from amem_desktop.workspace.selfmem.loop import Loop
from amem_desktop.workspace.selfmem.review import review
from amem_desktop.workspace.vault_access import VaultEntries, VaultTranscript, facts

_STEPS_FED_BACK = 200
_PROBE_TURNS, _FEWEST_PROBES, _SHORTEST_PROBE_TURN = 16, 3, 40


class Workspace:
    """Entries are notes, so they are edited, locked and reverted as notes are."""

    def __init__(
        self,
        vault: Vault,
        keywords: KeywordIndex,
        models: LanguageModels,
        retriever: Retriever,
        refinement: Refinement,
    ) -> None:
        self._vault, self._keywords, self._models = vault, keywords, models
        self._retriever, self._refinement = retriever, refinement
        self._one_run = Scheduler()

    @operation(Effect.DESTROYS)
    def run(self, budget: Budget, choice: ModelChoice, task: Task) -> RunReport:
        """Take the facts from the drafts, and let the model read what that leaves unread or in
        doubt. Each step is stored as it is taken."""
        if budget.steps < 1 or budget.tokens < 1:
            raise InvalidRequestError("A budget must allow at least one step and one token.")
        with self._running(task):
            steps, written = list[LoopStep](), 0
            if not budget.every_turn:
                steps, written = gather_facts(self._vault, self._refinement, budget, choice, task)
            spent = sum(step.tokens for step in steps)
            if steps and not (self._unread_after_small_talk(task) or self.review(task)):
                return RunReport(Ending.FINISHED, len(steps), spent, written, 0)
            left = Budget(budget.steps - len(steps), budget.tokens - spent)
            rest = self._run(left, None, Urgency.BACKGROUND, choice, task)
        totals = len(steps) + rest.steps, spent + rest.tokens, written + rest.written
        return RunReport(rest.ending, *totals, rest.unread)

    def read_now(
        self, turn_ids: Collection[int], urgency: Urgency, choice: ModelChoice, task: Task
    ) -> RunReport:
        """It does not wait for a long run; every write is checked against the store as it is."""
        return self._run(Budget(steps=8 * len(turn_ids)), turn_ids, urgency, choice, task)

    @operation(Effect.READS)
    def overview(self) -> Overview:
        with self._vault.read() as session:
            entries = workspace_store.entries(session)
            ids = turn_store.live(
                session, {c.turn_id for entry in entries for c in entry.citations}
            )
            found = turn_store.get(session, ids).items()
            sources = {i: CitedTurn(t.source_id, t.conversation, t.time) for i, t in found}
            return Overview(tuple(entries), sources, *workspace_store.progress(session))

    @operation(Effect.READS)
    def steps(self, count: int, tool: Tool | None) -> list[LoopStep]:
        """The latest, of one tool or of all, newest first."""
        with self._vault.read() as session:
            return workspace_store.steps(session, count, tool)

    @operation(Effect.READS)
    def review(self, task: Task) -> list[Finding]:
        with self._vault.read() as session:
            entries = facts(session)
        return review(entries, VaultTranscript(self._vault, self._retriever, task))

    @operation(Effect.READS)
    def sql(self, query: str, most_rows: int, task: Task) -> Table:
        """One SELECT on the table `turns`."""
        return VaultTranscript(self._vault, self._retriever, task).sql(query, most_rows)

    @operation(Effect.READS)
    def strategies(self) -> list[StrategyVersion]:
        """Oldest first. The last that was adopted is in use."""
        with self._vault.read() as session:
            return [StrategyVersion(FIRST_STRATEGY), *workspace_store.strategies(session)]

    @operation(Effect.ADDS)
    def refine_strategy(self, choice: ModelChoice, task: Task) -> StrategyVersion:
        """Let the model write a new version, and adopt it if it does better on probe questions."""
        with self._running(task):
            if not (steps := self.steps(_STEPS_FED_BACK, None)):
                raise InvalidRequestError(
                    "Update the workspace first: a strategy is rewritten from its feedback."
                )
            asker = self._models.asker(self._models.chosen(choice), Urgency.BACKGROUND, task)
            probed, probes = self._probes(asker, task)
            history, current = self.strategies(), self._guidance()
            entries = VaultEntries(self._vault, self._keywords, task).entries()
            feedback = strategy.aggregate_feedback(steps, entries, len(self.review(task)), history)
            task.report("Rewriting the strategy")
            read = partial(strategy.read_rewrite, tried=[each.text for each in history])
            text = asker.ask(strategy.rewrite_prompt(current.strategy, feedback), read).value
            scores = []
            for name, tried in (("new", text), ("present", current.strategy)):
                task.report(f"Trying the {name} strategy")
                scratch = strategy.ScratchWorkspace(
                    probed, VaultTranscript(self._vault, self._retriever, task)
                )
                guidance, budget = (
                    Guidance(tried, current.what_to_remember),
                    Budget(2 * len(probed)),
                )
                Loop(scratch, scratch, asker, asker.tokens, guidance, budget).run(only_reading=True)
                scores.append(strategy.score(probes, scratch.entries()))
            version = StrategyVersion(
                text, scores[0] > scores[1], scores[0], scores[1], len(probes), feedback
            )
            with self._vault.write() as session:
                workspace_store.add_strategy(session, version)
        self._vault.events.publish(WorkspaceChanged())
        return self.strategies()[-1]

    @contextmanager
    def _running(self, task: Task) -> Iterator[None]:
        task.report("Starting")
        with self._one_run.turn(Urgency.BACKGROUND, task):
            yield

    def _run(
        self,
        budget: Budget,
        among: Collection[int] | None,
        urgency: Urgency,
        choice: ModelChoice,
        task: Task,
    ) -> RunReport:
        asker = self._models.asker(self._models.chosen(choice), urgency, task)
        transcript = VaultTranscript(self._vault, self._retriever, task, among)
        loop = Loop(
            VaultEntries(self._vault, self._keywords, task),
            transcript,
            asker,
            asker.tokens,
            self._guidance(),
            budget,
        )
        ending = loop.run(only_reading=among is not None)
        with self._vault.read() as session:
            _, unread = workspace_store.progress(session)
        return RunReport(ending, loop.steps, loop.tokens, loop.written, unread)

    def _unread_after_small_talk(self, task: Task) -> bool:
        return bool(VaultTranscript(self._vault, self._retriever, task).unread(1))

    def _guidance(self) -> Guidance:
        adopted = [each.text for each in self.strategies() if each.adopted]
        return Guidance(adopted[-1], self._vault.settings.what_to_remember or WHAT_TO_REMEMBER)

    def _probes(self, asker: LoggingAsker, task: Task) -> tuple[list[Turn], list[strategy.Probe]]:
        with self._vault.read() as session:
            ids = workspace_store.spread_of_turns(session, _PROBE_TURNS, _SHORTEST_PROBE_TURN)
            found = turn_store.get(session, ids)
        probes: dict[Turn, strategy.Probe] = {}
        for done, turn in enumerate(found[i] for i in ids):
            task.report("Writing probe questions", done, len(ids))
            with suppress(BadReplyError):
                read = partial(strategy.read_probe, turn=turn)
                probes[turn] = asker.ask(strategy.probe_prompt(turn), read).value
        if len(probes) < _FEWEST_PROBES:
            raise InvalidRequestError(
                "The model could write too few probe questions to compare two strategies."
            )
        return list(probes), list(probes.values())
