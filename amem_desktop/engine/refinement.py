"""The refinement queue, which can be paused, prioritised and resumed after any stop."""

import time
from collections.abc import Collection

from amem_desktop.domain.errors import InvalidRequestError, ModelUnavailableError
from amem_desktop.domain.events import Changed, Event, RefiningProgress
from amem_desktop.domain.history import ChangeKind
from amem_desktop.domain.settings import ModelChoice
from amem_desktop.domain.task import Task
from amem_desktop.domain.work import JobKind, ModelStatus, ProcessReport, QueueState, QueueStatus
from amem_desktop.engine.core import Core
from amem_desktop.engine.drafts import Drafts
from amem_desktop.engine.pace import Pace
from amem_desktop.engine.refiner import Refiner
from amem_desktop.engine.scheduler import Scheduler, Urgency
from amem_desktop.engine.worker import Worker
from amem_desktop.store import calls, jobs
from amem_desktop.store.status import vault_status

_RETRY_SECONDS = 3.0


class Refinement:
    def __init__(self, core: Core, drafts: Drafts) -> None:
        self._core = core
        self._drafts = drafts
        self._refiner = Refiner(core, drafts)
        self._one_note = Scheduler()  # so that the queue and a command never take the same note
        with core.database.read() as session:
            seconds_each = calls.seconds_a_note(session)
        self._pace = Pace(lambda status: core.hub.publish(RefiningProgress(status)), seconds_each)
        self.worker = Worker("refinement", self._background_step, self._show_blocked)
        core.hub.listen(self._on_event)

    def enqueue(self, note_ids: list[int] | None) -> None:
        with self._core.database.write() as session:
            jobs.add_refining(session, note_ids, priority=0 if note_ids is None else time.time())
        self.set_paused(False)

    def prioritise(self, note_ids: list[int]) -> None:
        with self._core.database.write() as session:
            jobs.prioritise(session, JobKind.REFINE, note_ids, time.time())

    def set_paused(self, paused: bool) -> None:
        self._core.update_settings(paused=paused)
        self._pace.show_left(self._left())
        if paused:
            self.worker.interrupt()
        self.worker.wake()

    def clear(self) -> None:
        self._core.update_settings(refine_continuously=False)
        with self._core.database.write() as session:
            jobs.clear(session, JobKind.REFINE)
        self.worker.interrupt()

    def retry_now(self) -> None:
        self.worker.wake()

    def status(self) -> QueueStatus:
        return self._pace.status

    def model_status(self, choice: ModelChoice) -> ModelStatus:
        settings = self._core.settings
        try:
            model = self._core.language_model(choice).identify(Task())
        except ModelUnavailableError as error:
            name, host = choice.model or settings.model, choice.host or settings.host
            return ModelStatus(name, host, problem=str(error))
        return ModelStatus(model.name, model.host, model.remote)

    def process(
        self, limit: int | None, choice: ModelChoice, wait: bool, task: Task
    ) -> ProcessReport:
        if limit is not None and limit < 0:
            raise InvalidRequestError("The number of notes to refine cannot be negative.")
        self._drafts.finish(task)
        with self._core.database.read() as session:
            status = vault_status(session)
        total = max(status.notes - status.refined, status.queued)
        total = total if limit is None else min(limit, total)
        report, tried = ProcessReport(), set[int]()
        while len(tried) < total:
            task.report("Refining", len(tried), total)
            try:
                with self._one_note.turn(Urgency.BACKGROUND, task):
                    if (note_id := self._next(tried, queued_only=False)) is None:
                        break
                    report += self._refiner.refine(note_id, self._core.language_model(choice), task)
                tried.add(note_id)
            except ModelUnavailableError as error:
                if not wait:
                    raise
                task.report(f"Waiting: {error}", len(tried), total)
                task.sleep(_RETRY_SECONDS)
        return report

    def _on_event(self, event: Event) -> None:
        makes_drafts = (ChangeKind.DRAFT, ChangeKind.CREATE)
        if isinstance(event, Changed) and event.change.cause.kind in makes_drafts:
            self.worker.wake()

    def _background_step(self, task: Task) -> bool:
        choice = self._core.hub.attending_choice
        if choice is None:
            return False
        if self._core.settings.refine_continuously:
            with self._core.database.write() as session:
                jobs.add_new_drafts_for_refining(session)
        if self._core.settings.paused:
            self._pace.show(QueueState.PAUSED, self._left())
            return False
        with self._one_note.turn(Urgency.BACKGROUND, task):
            if (note_id := self._next((), queued_only=True)) is None:
                self._pace.show(QueueState.IDLE, 0)
                return False
            model = self._core.language_model(choice)
            model.identify(task)
            self._pace.show(QueueState.RUNNING, self._left(), note_id=note_id)
            self._core.space().embedder.load()
            started = time.monotonic()
            self._refiner.refine(note_id, model, task)
            self._pace.finished(1, time.monotonic() - started)
        return True

    def _show_blocked(self, reason: str) -> None:
        self._pace.show(QueueState.WAITING, self._left(), reason)

    def _left(self) -> int:
        with self._core.database.read() as session:
            return jobs.count(session, JobKind.REFINE)

    def _next(self, skipping: Collection[int], *, queued_only: bool) -> int | None:
        with self._core.database.read() as session:
            return next(iter(jobs.next_to_refine(session, skipping, queued_only=queued_only)), None)
