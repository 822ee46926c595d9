"""Remembering what the user states in Ask: in the hot path, in the background, or not at all."""

import json
import tempfile
import uuid
from collections.abc import Iterable
from pathlib import Path

from amem_desktop.ask.questions.statements import stated_and_asked, without_recalled
from amem_desktop.errors import ModelUnavailableError
from amem_desktop.jobs.scheduler import Urgency
from amem_desktop.jobs.task import Task
from amem_desktop.jobs.worker import Worker
from amem_desktop.sources.operations import Imports
from amem_desktop.sources.previews import ImportOptions
from amem_desktop.text.times import now_iso
from amem_desktop.vault.settings import ModelChoice, Remembering
from amem_desktop.vault.vault import Vault
from amem_desktop.workspace import workspace_store
from amem_desktop.workspace.operations import Workspace
from amem_desktop.workspace.records import ASK_CONVERSATION


class ChatMemory:
    def __init__(self, vault: Vault, logs: Imports, workspace: Workspace) -> None:
        self._vault = vault
        self._logs, self._workspace = logs, workspace
        self.worker = Worker("chat memory", self._background_step, lambda _: None)

    def take(
        self, message: str, recalled: Iterable[str], choice: ModelChoice, task: Task
    ) -> tuple[bool, str]:
        """Store its statements as a turn; never an answer, which only repeats memory. Returns
        whether the message did nothing but tell, and a warning."""
        stated, asks = stated_and_asked(message)
        mode = self._vault.settings.remembering
        if mode is Remembering.NEVER or not (new := without_recalled(stated, recalled)):
            return False, ""
        self._store(" ".join(new), task)
        if mode is Remembering.HOT_PATH:
            task.report("Remembering")
            try:
                report = self._workspace.read_now(
                    self._unread()[-1:], Urgency.INTERACTIVE, choice, task
                )
            except ModelUnavailableError as error:
                return not asks, f"It is stored, but not yet in the workspace. {error}"
            if not report.written:
                return not asks, "It is stored, but the model made no workspace entry of it."
        return not asks, ""

    def _store(self, text: str, task: Task) -> None:
        turn = {"conversation": ASK_CONVERSATION, "id": uuid.uuid4().hex[:12], "speaker": "User"}
        self._vault.cache.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self._vault.cache) as folder:
            log = Path(folder, "Ask.jsonl")
            log.write_text(json.dumps(turn | {"role": "user", "time": now_iso(), "text": text}))
            self._logs.import_files([str(log)], ImportOptions(include_erased=True), task)

    def _unread(self) -> list[int]:
        with self._vault.read() as session:
            return workspace_store.unread_in(session, ASK_CONVERSATION)

    def _background_step(self, task: Task) -> bool:
        choice = self._vault.events.subscriber_choice
        if choice is None or self._vault.settings.remembering is not Remembering.BACKGROUND:
            return False
        if unread := self._unread():
            self._workspace.read_now(unread, Urgency.BACKGROUND, choice, task)
        return False
