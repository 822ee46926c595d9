"""The refinement queue, which can be paused, prioritised and resumed after any stop."""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from amem_desktop.errors import InvalidRequestError, ModelUnavailableError
from amem_desktop.jobs.kinds import JobKind
from amem_desktop.jobs.progress import ProgressMeter, QueueState, QueueStatus
from amem_desktop.jobs.scheduler import Scheduler, Urgency
from amem_desktop.jobs.task import Progress, Task
from amem_desktop.jobs.worker import Worker
from amem_desktop.jobs.worker_pool import run_in_parallel
from amem_desktop.llm import call_log
from amem_desktop.llm.language_models import LanguageModels
from amem_desktop.llm.parallelism import rewarded_parallelism
from amem_desktop.notes import note_store
from amem_desktop.notes.drafting.operations import Drafts
from amem_desktop.notes.events import RefiningProgress
from amem_desktop.notes.indexes.embeddings import Embeddings
from amem_desktop.notes.refining.records import (
    MOST_FAILURES_IN_A_ROW,
    ModelStatus,
    ProcessReport,
    why_stopped,
)
from amem_desktop.notes.refining.refiner import Refiner
from amem_desktop.operations import Effect, operation
from amem_desktop.vault import job_queue
from amem_desktop.vault.changes import ChangeKind
from amem_desktop.vault.events import Changed, Event
from amem_desktop.vault.settings import ModelChoice
from amem_desktop.vault.vault import Vault

_RETRY_SECONDS = 3.0
_WORTH_MEASURING = 100  # notes


class _FailureStreak:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._count = 0

    def add(self, report: ProcessReport) -> bool:
        """Return whether this note's failure is one too many."""
        with self._lock:
            self._count = 0 if report.refined else self._count + report.failed
            return bool(report.failed) and self._count >= MOST_FAILURES_IN_A_ROW


class Refinement:
    def __init__(
        self, vault: Vault, embeddings: Embeddings, models: LanguageModels, drafts: Drafts
    ) -> None:
        self._vault, self._embeddings, self._models = vault, embeddings, models
        self._drafts = drafts
        self._refiner = Refiner(vault, embeddings, models, drafts)
        self._slots = Scheduler(lambda: vault.settings.parallel_requests)
        self._lock = threading.Lock()
        self._line = self._refiner.line
        self._streak, self._why_paused = _FailureStreak(), ""
        with vault.read() as session:
            seconds_each = call_log.seconds_a_note(session)
        self._meter = ProgressMeter(
            lambda status: vault.events.publish(RefiningProgress(status)), seconds_each
        )
        self.worker = Worker("refinement", self._background_step, self._show_blocked, vault.pacer)
        vault.events.listen(self._on_event)

    @operation(Effect.ADDS)
    def enqueue(self, note_ids: list[int] | None) -> None:
        """Queue these notes ahead of the rest, or with None every draft, and resume."""
        with self._vault.write() as session:
            job_queue.add_refining(
                session, note_ids, priority=0 if note_ids is None else time.time()
            )
        self.set_paused(False)

    @operation(Effect.ADDS)
    def prioritise(self, note_ids: list[int]) -> None:
        """Move these notes to the front, if they are queued."""
        with self._vault.write() as session:
            job_queue.prioritise(session, JobKind.REFINE, note_ids, time.time())

    @operation(Effect.DESTROYS)
    def set_paused(self, paused: bool) -> None:
        self._streak, self._why_paused = _FailureStreak(), ""
        self._vault.update_settings(paused=paused)
        self._meter.show_left(self._left())
        if paused:
            self.worker.interrupt()
        self.worker.wake()

    @operation(Effect.DESTROYS)
    def clear(self) -> None:
        """Empty the queue. The notes stay drafts."""
        self._vault.update_settings(refine_continuously=False)
        with self._vault.write() as session:
            job_queue.clear(session, JobKind.REFINE)
        self.worker.interrupt()

    @operation(Effect.READS)
    def retry_now(self) -> None:
        """Look for the model again at once."""
        self.worker.wake()

    @operation(Effect.READS)
    def status(self) -> QueueStatus:
        return self._meter.status

    @operation(Effect.READS)
    def model_status(self, choice: ModelChoice) -> ModelStatus:
        settings, impatient = self._vault.settings, Task(_refuse_to_wait)
        try:
            model = self._models.chosen(choice).identify(impatient)
        except ModelUnavailableError as error:
            name, host = choice.model or settings.model, choice.host or settings.host
            return ModelStatus(name, host, problem=str(error))
        if settings.strategy_model and not model.remote:
            with suppress(ModelUnavailableError):
                writer = self._models.chosen(replace(choice, model=settings.strategy_model))
                if (strategist := writer.identify(impatient)).remote:
                    model = strategist
        return ModelStatus(model.name, model.host, model.remote)

    @operation(Effect.DESTROYS)
    def process(
        self, limit: int | None, choice: ModelChoice, wait: bool, task: Task
    ) -> ProcessReport:
        """Refine up to `limit` notes now. Without a model, either `wait` for one or fail."""
        if limit is not None and limit < 0:
            raise InvalidRequestError("The number of notes to refine cannot be negative.")
        self._drafts.finish(task)
        with self._vault.read() as session:
            live, refined = note_store.counts(session)
            total = max(live - refined, job_queue.count(session, JobKind.REFINE))
        total = total if limit is None else min(limit, total)
        with suppress(ModelUnavailableError):  # refining says so, or waits
            self._fit_to_server(total, choice, task)
        reports, tried = list[ProcessReport](), set[int]()
        streak, gave_up = _FailureStreak(), threading.Event()

        def step(shared: Task) -> bool:
            if gave_up.is_set():
                return False
            task.report("Refining", len(reports), total)
            with self._next_note(tried, total, shared, queued_only=False) as note_id:
                if note_id is None:
                    return False
                try:
                    model = self._models.chosen(choice)
                    reports.append(report := self._refiner.refine(note_id, model, shared))
                    if streak.add(report):
                        gave_up.set()
                except ModelUnavailableError as error:
                    if not wait:
                        raise
                    tried.remove(note_id)
                    task.report(f"Waiting: {error}", len(reports), total)
                    shared.sleep(_RETRY_SECONDS)
            return True

        run_in_parallel(step, self._vault.settings.parallel_requests, task)
        return sum(reports, ProcessReport(gave_up=gave_up.is_set()))

    def _on_event(self, event: Event) -> None:
        makes_drafts = ChangeKind.DRAFT, ChangeKind.CREATE, ChangeKind.SPLIT, ChangeKind.REGROUP
        if isinstance(event, Changed) and event.change.cause.kind in makes_drafts:
            self.worker.wake()

    def _background_step(self, task: Task) -> bool:
        if (choice := self._vault.events.subscriber_choice) is None:
            return False
        watched = Task(lambda waiting: self._show_blocked(waiting.stage))
        if not self._vault.settings.paused:
            with task.on_cancel(watched.cancel):
                self._fit_to_server(self._left(), choice, watched)
        size, steps = self._vault.settings.parallel_requests, Counter[bool]()

        def step(shared: Task) -> bool:
            """Once one has found nothing, all stop, so that later notes meet a full pool."""
            has_refined = self._refine_queued(size, shared)
            steps[has_refined] += 1
            if has_refined and size == 1:  # a server that takes several is seldom this computer
                task.give_way()
            return not steps[False]

        with task.on_cancel(watched.cancel):
            run_in_parallel(step, size, watched)
        if steps[True]:
            return True
        is_paused, left = self._vault.settings.paused, self._left()
        state = QueueState.PAUSED if is_paused else QueueState.IDLE
        self._meter.show(state, left * is_paused, self._why_paused)
        return False

    def _refine_queued(self, pool_size: int, task: Task) -> bool:
        choice, settings = self._vault.events.subscriber_choice, self._vault.settings
        if settings.refine_continuously:
            with self._vault.write() as session:
                job_queue.add_new_drafts_for_refining(session)
        if choice is None or settings.paused or settings.parallel_requests != pool_size:
            return False
        with self._next_note(set(), 1, task, queued_only=True) as note_id:
            if note_id is None:
                return False
            model = self._models.chosen(choice)
            model.identify(task)
            self._meter.show(QueueState.RUNNING, self._left(), note_id=note_id)
            self._embeddings.space().embedder.load()
            started = time.monotonic()
            report = self._refiner.refine(note_id, model, task)
            if self._streak.add(report) and self._left():
                self._why_paused = why_stopped(report)
                self._vault.update_settings(paused=True)
            with self._lock:
                self._meter.finished(1, (time.monotonic() - started) / len(self._line.members))
        return True

    def _fit_to_server(self, notes: int, choice: ModelChoice, task: Task) -> None:
        """Once for each server, unless the user has set the number of requests."""
        settings = self._vault.settings
        host, is_chosen = (
            choice.over(settings).host,
            settings.parallel_requests != settings.parallel_found,
        )
        if notes >= _WORTH_MEASURING and not is_chosen and host != settings.parallel_found_at:
            best = rewarded_parallelism(self._models.chosen(choice), task)
            self._vault.update_settings(
                parallel_requests=best, parallel_found=best, parallel_found_at=host
            )

    def _show_blocked(self, reason: str) -> None:
        self._meter.show(QueueState.WAITING, self._left(), reason)

    def _left(self) -> int:
        with self._vault.read() as session:
            return job_queue.count(session, JobKind.REFINE)

    @contextmanager
    def _next_note(
        self, tried: set[int], most: int, task: Task, *, queued_only: bool
    ) -> Iterator[int | None]:
        """Claim a note that is not among `tried`, and add it to them."""
        with self._slots.turn(Urgency.BACKGROUND, task):
            with self._lock, self._vault.read() as session:
                skipping = tried | self._line.members
                found = note_store.next_to_refine(session, skipping, queued_only=queued_only)
                found = found if len(tried) < most else []
                tried.update(found)
                self._line.join(found)
            try:
                yield next(iter(found), None)
            finally:
                self._line.leave(found)


def _refuse_to_wait(waiting: Progress) -> None:
    """Finding a model reports progress only when it is about to wait for a busy server."""
    raise ModelUnavailableError(waiting.stage)
