"""Running the loop, reading the workspace, and refining its strategy."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from amem_desktop.domain.errors import BadReplyError, InvalidRequestError
from amem_desktop.domain.events import WorkspaceChanged
from amem_desktop.domain.notes import Turn
from amem_desktop.domain.settings import WHAT_TO_REMEMBER, ModelChoice
from amem_desktop.domain.task import Task
from amem_desktop.domain.workspace import (
    Budget,
    Finding,
    Overview,
    RunReport,
    Source,
    Step,
    Strategy,
    Table,
    Tool,
)
from amem_desktop.engine.asker import LoggingAsker
from amem_desktop.engine.core import Core
from amem_desktop.engine.retriever import Retriever
from amem_desktop.engine.scheduler import Scheduler, Urgency
from amem_desktop.engine.workspace.keeping import VaultBook, VaultTranscript, facts
from amem_desktop.memory.selfmem import strategy
from amem_desktop.memory.selfmem.actions import FIRST_STRATEGY, Guidance
from amem_desktop.memory.selfmem.loop import Loop
from amem_desktop.memory.selfmem.review import review
from amem_desktop.store import turns, workspace

_STEPS_FED_BACK = 200
_PROBE_TURNS, _FEWEST_PROBES, _SHORTEST_PROBE_TURN = 16, 3, 40


class Workspace:
    def __init__(self, core: Core, retriever: Retriever) -> None:
        self._core, self._retriever = core, retriever
        self._one_run = Scheduler()

    def run(self, budget: Budget, choice: ModelChoice, task: Task) -> RunReport:
        if budget.steps < 1 or budget.tokens < 1:
            raise InvalidRequestError("A budget must allow at least one step and one token.")
        with self._running(task):
            return self._run(budget, None, Urgency.BACKGROUND, choice, task)

    def read_now(
        self, turn_ids: Collection[int], urgency: Urgency, choice: ModelChoice, task: Task
    ) -> RunReport:
        """It does not wait for a long run; every write is checked against the store as it is."""
        return self._run(Budget(steps=8 * len(turn_ids)), turn_ids, urgency, choice, task)

    def overview(self) -> Overview:
        with self._core.database.read() as session:
            entries = workspace.entries(session)
            ids = turns.live(session, {c.turn_id for entry in entries for c in entry.citations})
            found = turns.get(session, ids).items()
            sources = {i: Source(t.source_id, t.conversation, t.time) for i, t in found}
            return Overview(tuple(entries), sources, *workspace.progress(session))

    def steps(self, count: int, tool: Tool | None) -> list[Step]:
        with self._core.database.read() as session:
            return workspace.steps(session, count, tool)

    def review(self, task: Task) -> list[Finding]:
        with self._core.database.read() as session:
            entries = facts(session)
        return review(entries, VaultTranscript(self._core, self._retriever, task))

    def sql(self, query: str, most_rows: int, task: Task) -> Table:
        return VaultTranscript(self._core, self._retriever, task).sql(query, most_rows)

    def strategies(self) -> list[Strategy]:
        with self._core.database.read() as session:
            return [Strategy(FIRST_STRATEGY), *workspace.strategies(session)]

    def refine_strategy(self, choice: ModelChoice, task: Task) -> Strategy:
        with self._running(task):
            if not (steps := self.steps(_STEPS_FED_BACK, None)):
                raise InvalidRequestError(
                    "Update the workspace first: a strategy is rewritten from its feedback."
                )
            asker = LoggingAsker(
                self._core, self._core.language_model(choice), Urgency.BACKGROUND, None, task
            )
            probed, probes = self._probes(asker, task)
            history, current = self.strategies(), self._guidance()
            entries = VaultBook(self._core, task).entries()
            feedback = strategy.aggregate_feedback(steps, entries, len(self.review(task)), history)
            task.report("Rewriting the strategy")
            read = partial(strategy.read_rewrite, tried=[each.text for each in history])
            text = asker.ask(strategy.rewrite_prompt(current.strategy, feedback), read).value
            scores = []
            for name, tried in (("new", text), ("present", current.strategy)):
                task.report(f"Trying the {name} strategy")
                rehearsal = strategy.Rehearsal(
                    probed, VaultTranscript(self._core, self._retriever, task)
                )
                guidance, budget = (
                    Guidance(tried, current.what_to_remember),
                    Budget(2 * len(probed)),
                )
                Loop(rehearsal, rehearsal, asker, asker.tokens, guidance, budget).run(
                    only_reading=True
                )
                scores.append(strategy.score(probes, rehearsal.entries()))
            version = Strategy(
                text, scores[0] > scores[1], scores[0], scores[1], len(probes), feedback
            )
            with self._core.database.write() as session:
                workspace.add_strategy(session, version)
        self._core.hub.publish(WorkspaceChanged())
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
        asker = LoggingAsker(self._core, self._core.language_model(choice), urgency, None, task)
        transcript = VaultTranscript(self._core, self._retriever, task, among)
        loop = Loop(
            VaultBook(self._core, task), transcript, asker, asker.tokens, self._guidance(), budget
        )
        ending = loop.run(only_reading=among is not None)
        with self._core.database.read() as session:
            _, unread = workspace.progress(session)
        return RunReport(ending, loop.steps, loop.tokens, loop.written, unread)

    def _guidance(self) -> Guidance:
        adopted = [each.text for each in self.strategies() if each.adopted]
        return Guidance(adopted[-1], self._core.settings.what_to_remember or WHAT_TO_REMEMBER)

    def _probes(self, asker: LoggingAsker, task: Task) -> tuple[list[Turn], list[strategy.Probe]]:
        with self._core.database.read() as session:
            ids = workspace.spread_of_turns(session, _PROBE_TURNS, _SHORTEST_PROBE_TURN)
            found = turns.get(session, ids)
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
