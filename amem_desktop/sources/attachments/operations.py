"""Showing attachments, and making them searchable.

What is read from a file, and a picture's description, become turns that follow the file's own. So
search, Ask, sharing, the scan for secrets and erasing treat them like anything else that was said.
"""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from subprocess import DEVNULL

from amem_desktop.errors import BadReplyError, EngineError, ModelUnavailableError
from amem_desktop.jobs.child_process import run_in_child
from amem_desktop.jobs.kinds import JobKind
from amem_desktop.jobs.scheduler import Scheduler, Urgency
from amem_desktop.jobs.task import Task
from amem_desktop.jobs.worker import Worker
from amem_desktop.llm import vision
from amem_desktop.llm.language_models import LanguageModels
from amem_desktop.operations import Effect, operation
from amem_desktop.sources import turn_store
from amem_desktop.sources.attachments import extracting, pictures, store
from amem_desktop.sources.attachments.records import (
    Attachment,
    FileKind,
    FilesAttached,
    ReadingStatus,
    Shown,
)
from amem_desktop.sources.formats.common.insertions import Heading, headed
from amem_desktop.system.files import replacing
from amem_desktop.text.strings import clean_text
from amem_desktop.vault import job_queue
from amem_desktop.vault.changes import Actor, Cause, ChangeKind
from amem_desktop.vault.events import Changed, Event
from amem_desktop.vault.settings import ModelChoice
from amem_desktop.vault.vault import Vault

_log = logging.getLogger(__name__)
_SMALL_SIDE, _LARGE_SIDE, _DESCRIBED_SIDE = 720, 2400, 896
_SECONDS_A_FILE = 180
_SECONDS_BETWEEN_LOOKS = 60  # for a model that sees


class Attachments:
    def __init__(
        self,
        vault: Vault,
        models: LanguageModels,
        one_import: Scheduler,
        index: Callable[[], object],
    ) -> None:
        """An import gives out its turns' ids before it stores them, hence `one_import`."""
        self._vault, self._models, self._one_import, self._index = vault, models, one_import, index
        self._next_look = 0.0
        self.worker = Worker("attachments", self._background_step, _log.warning)
        vault.events.listen(self._on_event)

    @operation(Effect.READS)
    def of_turns(self, turn_ids: list[int]) -> list[Shown]:
        with self._vault.read() as session:
            found = store.of_turns(session, turn_ids)
        return [Shown(e, self._small(e) if e.kind is FileKind.PICTURE else b"") for e in found]

    @operation(Effect.READS)
    def enlarged(self, file: str) -> bytes:
        return pictures.as_jpeg(store.path_of(self._vault.folder, file), _LARGE_SIDE)

    @operation(Effect.READS)
    def status(self) -> ReadingStatus:
        with self._vault.read() as session:
            unread = store.unread(session, with_pictures=True)
        is_stuck = any(e.kind is FileKind.PICTURE for e in unread) and not extracting.tesseract()
        return ReadingStatus(len(unread), extracting.NO_TESSERACT * is_stuck)

    @operation(Effect.ADDS)
    def read_all(self, task: Task) -> ReadingStatus:
        unread = self._readable()
        for done, attachment in enumerate(unread):
            task.report("Reading pictures and documents", done, len(unread))
            self._read(attachment, task)
        return self.status()

    @operation(Effect.ADDS)
    def describe_all(self, choice: ModelChoice, task: Task, limit: int | None = None) -> int:
        """How many were described. Without a local model that sees, none."""
        with self._vault.read() as session:
            waiting = store.undescribed(session)[:limit]
        if not (waiting and self._vault.settings.describes_pictures):
            return 0
        if not (found := vision.describer(choice.over(self._vault.settings), task)):
            return 0
        model, describe = found
        for done, attachment in enumerate(waiting):
            task.report("Describing pictures", done, len(waiting))
            path, text = store.path_of(self._vault.folder, attachment.file), ""
            if jpeg := pictures.as_jpeg(path, _DESCRIBED_SIDE):
                with self._models.scheduler.turn(Urgency.BACKGROUND, task), suppress(BadReplyError):
                    text = describe(jpeg, task)
            text = headed(Heading.DESCRIPTION, text, f"{attachment.name}, by {model}")
            self._keep(attachment, "is_described", text, task)
        return len(waiting)

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Changed | FilesAttached):
            self.worker.wake()

    def _background_step(self, task: Task) -> bool:
        """Describing waits for refining, or the server would swap two models back and forth."""
        if (choice := self._vault.events.subscriber_choice) is None:
            return False
        if unread := self._readable():
            self._read(unread[0], task)
            return True
        with self._vault.read() as session:
            is_busy = self._vault.settings.paused or job_queue.count(session, JobKind.REFINE)
            if is_busy or time.monotonic() < self._next_look or not store.undescribed(session):
                return False
        with suppress(ModelUnavailableError):
            if self.describe_all(choice, task, 1):
                return True
        self._next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
        return False

    def _readable(self) -> list[Attachment]:
        with self._vault.read() as session:
            return store.unread(session, with_pictures=bool(extracting.tesseract()))

    def _read(self, attachment: Attachment, task: Task) -> None:
        """One that is damaged, locked or endless counts as read, or it would hold up the rest."""
        path = store.path_of(self._vault.folder, attachment.file)
        work, text = partial(extracting.text_of, path, attachment.kind), ""
        with suppress(EngineError, TimeoutError):
            text = run_in_child("reads a file", work, task, seconds=_SECONDS_A_FILE, stderr=DEVNULL)
        self._keep(attachment, "is_read", headed(Heading.FILE_TEXT, text, attachment.name), task)

    def _keep(self, attachment: Attachment, column: str, text: str, task: Task) -> None:
        with self._one_import.turn(Urgency.BACKGROUND, task), self._vault.transaction() as writing:
            session, turn_id = writing.session, attachment.turn_id
            if not (store.mark(session, attachment, column) and text):
                return
            group = turn_store.import_seqs(session, [turn_id])[turn_id]
            seq = writing.record(Cause(ChangeKind.DRAFT, Actor.APP, "Read a file", group=group)).seq
            suffix = f"{attachment.file[:8]}-{column.removeprefix('is_')}"
            turn_store.add_read_from(session, turn_id, suffix, clean_text(text), seq)
            job_queue.add_drafting(session, seq)
        self._index()

    def _small(self, attachment: Attachment) -> bytes:
        path = store.path_of(self._vault.folder, attachment.file)
        if (kept := self._vault.cache / "pictures" / f"{path.stem}.jpeg").exists():
            return kept.read_bytes()
        if jpeg := pictures.as_jpeg(path, _SMALL_SIDE):
            kept.parent.mkdir(parents=True, exist_ok=True)
            with replacing(kept) as file:
                file.write(jpeg)
        return jpeg
