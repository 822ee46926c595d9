"""A language model served by Ollama."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

import ollama

from amem_desktop.domain.errors import ModelUnavailableError
from amem_desktop.domain.ports import CONTEXT_TOKENS, ModelIdentity, OnText, Prompt, Reply
from amem_desktop.domain.settings import SUGGESTED_MODEL
from amem_desktop.domain.task import Task
from amem_desktop.domain.text import one_line
from amem_desktop.models.chatting import (
    TOP_TOKENS,
    awaiting_reply,
    choose_model,
    failure,
    messages,
    share_of_yes,
)
from amem_desktop.models.ollama_server import OllamaServer

T = TypeVar("T")


class OllamaModel:
    def __init__(self, server: OllamaServer, name: str | None) -> None:
        self._server = server
        self._name = name

    def identify(self, task: Task) -> ModelIdentity:
        model = choose_model(self._server.installed_models(task), self._name)
        if model is None:
            lack = f"does not have the model {self._name}" if self._name else "has no local model"
            raise ModelUnavailableError(
                f"Ollama {lack}; run “ollama pull {self._name or SUGGESTED_MODEL}”."
            )
        self._name = model.name
        is_remote = model.remote or not self._server.is_local
        return ModelIdentity(model.name, self._server.url, is_remote, model.digest)

    def complete(self, prompt: Prompt, task: Task, on_text: OnText | None = None) -> Reply:
        return self._request(partial(_chat, on_text=on_text), prompt, task)

    def chance_of_yes(self, prompt: Prompt, task: Task) -> float:
        return self._request(_chance_of_yes, prompt, task)

    def _request(self, send: Callable[..., Awaitable[T]], prompt: Prompt, task: Task) -> T:
        request = {
            "model": self._name or self.identify(task).name,
            "messages": messages(prompt),
            "think": False,
            "format": dict(prompt.schema) or None,
            "options": {
                "num_ctx": CONTEXT_TOKENS,
                "num_predict": prompt.max_tokens,
                "temperature": prompt.temperature,
            },
        }
        try:
            with awaiting_reply(self._server):
                return self._server.request(lambda client: send(client, request), task)
        except ollama.ResponseError as error:
            cause = f"Ollama reported “{one_line(str(error.error), 160)}”."
            raise failure(error.status_code, cause) from error


async def _chat(
    client: ollama.AsyncClient, request: dict[str, Any], on_text: OnText | None
) -> Reply:
    pieces, final = [], None
    async for chunk in await client.chat(**request, stream=True):
        pieces.append(chunk.message.content or "")
        final = chunk if chunk.done else final
        if on_text and pieces[-1]:
            on_text("".join(pieces))
    if final is None:  # Ollama abandons a reply that repeats itself, without saying so
        return Reply("".join(pieces), 0, len(pieces), complete=False)
    return Reply(
        "".join(pieces),
        final.prompt_eval_count or 0,
        final.eval_count or 0,
        complete=final.done_reason == "stop",
    )


async def _chance_of_yes(client: ollama.AsyncClient, request: dict[str, Any]) -> float:
    reply = await client.chat(**request, stream=False, logprobs=True, top_logprobs=TOP_TOKENS)
    tokens = (reply.logprobs[0].top_logprobs if reply.logprobs else None) or ()
    return share_of_yes([(each.token, each.logprob) for each in tokens])
