"""Asking the model: one call at a time, logged, and retried when the reply cannot be used."""

import time
from collections.abc import Callable
from typing import TypeVar

from amem_desktop.domain.errors import BadReplyError, ModelUnavailableError, NoReplyError
from amem_desktop.domain.history import ModelCall
from amem_desktop.domain.model_setup import thinking_error
from amem_desktop.domain.ports import LanguageModel, OnText, Prompt, Reply
from amem_desktop.domain.task import Task
from amem_desktop.domain.text import clean_text
from amem_desktop.domain.work import ProcessReport
from amem_desktop.engine.core import Core
from amem_desktop.engine.scheduler import Urgency
from amem_desktop.memory.asking import Answer, object_schema, retries
from amem_desktop.store import calls

T = TypeVar("T")
PROBE = Prompt(
    "probe", "Reply in JSON.", "Are you ready?", object_schema(ready={"type": "boolean"}), 24
)
_NO_REPLY = Reply("", 0, 0, complete=False)


class LoggingAsker:
    def __init__(
        self, core: Core, model: LanguageModel, urgency: Urgency, note_id: int | None, task: Task
    ) -> None:
        self.spent = ProcessReport()
        self.call_ids: list[int] = []
        self._core = core
        self._model = model
        self.model_name = model.identify(task).name
        self._urgency = urgency
        self._note_id = note_id
        self._task = task

    def tokens(self) -> int:
        return self.spent.prompt_tokens + self.spent.output_tokens

    def ask(
        self, prompt: Prompt, read: Callable[[str], T], on_text: OnText | None = None
    ) -> Answer[T]:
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
    ) -> Answer[T]:
        reply = _NO_REPLY
        with self._core.scheduler.turn(self._urgency, self._task):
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
            return Answer(value, self._log(prompt, reply, started, None))

    def _require_working_server(self) -> None:
        """Tell a broken server from a hard prompt, or it would fail every note in the queue."""
        try:
            with self._core.scheduler.turn(self._urgency, self._task):
                self._model.complete(PROBE, self._task)
        except NoReplyError as error:
            raise ModelUnavailableError(str(error)) from error

    def _log(self, prompt: Prompt, reply: Reply, started: float, error: str | None) -> int:
        self.spent += ProcessReport(
            model_calls=1, prompt_tokens=reply.prompt_tokens, output_tokens=reply.output_tokens
        )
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
        with self._core.database.write() as session:
            self.call_ids.append(calls.record(session, call))
        return self.call_ids[-1]
