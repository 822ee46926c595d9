"""Asking the model: one call at a time, logged, and retried when the reply cannot be used."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from amem_desktop.errors import BadReplyError, ModelUnavailableError, NoReplyError
from amem_desktop.jobs.scheduler import Scheduler, Urgency
from amem_desktop.jobs.task import Task
from amem_desktop.llm import call_log
from amem_desktop.llm.prompting import CheckedReply, object_schema, retries
from amem_desktop.llm.records import LanguageModel, ModelCall, OnText, Prompt, Reply, thinking_error
from amem_desktop.text.strings import clean_text
from amem_desktop.vault.secrets.masking import VaultSecrets
from amem_desktop.vault.settings import ModelChoice, ModelServer
from amem_desktop.vault.vault import Vault

T = TypeVar("T")
PROBE = Prompt(
    "probe", "Reply in JSON.", "Are you ready?", object_schema(ready={"type": "boolean"}), 24
)
_NO_REPLY = Reply("", 0, 0, complete=False)


class LanguageModels:
    """Gives features the model that the settings or a client chose, and schedules its calls."""

    def __init__(
        self, vault: Vault, secrets: VaultSecrets, connect: Callable[[ModelServer], LanguageModel]
    ) -> None:
        self._vault, self._secrets, self._connect = vault, secrets, connect
        self.scheduler = Scheduler(lambda: vault.settings.parallel_requests)

    def chosen(self, choice: ModelChoice) -> LanguageModel:
        server = choice.over(self._vault.settings)
        return self._connect(replace(server, masker=self._secrets.masker))

    def asker(
        self, model: LanguageModel, urgency: Urgency, task: Task, note_id: int | None = None
    ) -> "LoggingAsker":
        return LoggingAsker(self._vault, self.scheduler, model, urgency, note_id, task)


class LoggingAsker:
    def __init__(
        self,
        vault: Vault,
        scheduler: Scheduler,
        model: LanguageModel,
        urgency: Urgency,
        note_id: int | None,
        task: Task,
    ) -> None:
        self.prompt_tokens = self.output_tokens = 0
        self.call_ids: list[int] = []
        self._vault, self._scheduler = vault, scheduler
        self._model = model
        self.model_name = model.identify(task).name
        self._urgency = urgency
        self._note_id = note_id
        self._task = task

    def tokens(self) -> int:
        return self.prompt_tokens + self.output_tokens

    def ask(
        self, prompt: Prompt, read: Callable[[str], T], on_text: OnText | None = None
    ) -> CheckedReply[T]:
        *earlier, last = retries(prompt)
        for attempt in earlier:
            try:
                return self._attempt(attempt, read, on_text)
            except NoReplyError:
                self._require_working_server()
            except BadReplyError:
                continue
        try:
            return self._attempt(last, read, on_text)
        except NoReplyError:
            self._require_working_server()
            raise

    def _attempt(
        self, prompt: Prompt, read: Callable[[str], T], on_text: OnText | None
    ) -> CheckedReply[T]:
        reply = _NO_REPLY
        with self._scheduler.turn(self._urgency, self._task):
            started = time.monotonic()
            try:
                reply = self._model.complete(prompt, self._task, on_text)
                if reply.lost_to_thinking:
                    raise thinking_error(self.model_name)
                if not reply.complete:
                    raise BadReplyError("The reply was cut off before its end.")
                value = read(reply.text)
            except BadReplyError as error:
                self._log(prompt, reply, started, str(error))
                raise
            return CheckedReply(value, self._log(prompt, reply, started, None))

    def _require_working_server(self) -> None:
        """Tell a broken server from a hard prompt, or it would fail every note in the queue."""
        try:
            with self._scheduler.turn(self._urgency, self._task):
                self._model.complete(PROBE, self._task)
        except NoReplyError as error:
            raise ModelUnavailableError(str(error)) from error

    def _log(self, prompt: Prompt, reply: Reply, started: float, error: str | None) -> int:
        self.prompt_tokens += reply.prompt_tokens
        self.output_tokens += reply.output_tokens
        call = ModelCall(
            prompt.purpose,
            self.model_name,
            self._note_id,
            prompt.question,
            clean_text(reply.text),
            reply.prompt_tokens,
            reply.output_tokens,
            time.monotonic() - started,
            error,
        )
        with self._vault.write() as session:
            self.call_ids.append(call_log.record(session, call))
        return self.call_ids[-1]
