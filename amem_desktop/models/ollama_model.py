"""A language model served by Ollama."""

import math
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

import httpx
import ollama

from amem_desktop.domain.errors import BadReplyError, ModelUnavailableError, NoReplyError
from amem_desktop.domain.ports import CONTEXT_TOKENS, ModelIdentity, OnText, Prompt, Reply
from amem_desktop.domain.settings import SUGGESTED_MODEL
from amem_desktop.domain.task import Task
from amem_desktop.domain.text import one_line
from amem_desktop.models.ollama_server import InstalledModel, OllamaServer

T = TypeVar("T")
_TOP_TOKENS = 20
_LAPTOP_MODEL_BYTES = 6_000_000_000
# The server is at fault, not the prompt: no access, no such model, or too busy.
_SERVER_STATUSES = {401, 403, 404, 429, 502, 503}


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
            "messages": _messages(prompt),
            "think": False,
            "format": dict(prompt.schema) or None,
            "options": {
                "num_ctx": CONTEXT_TOKENS,
                "num_predict": prompt.max_tokens,
                "temperature": prompt.temperature,
            },
        }
        try:
            return self._server.request(lambda client: send(client, request), task)
        except ollama.ResponseError as error:
            cause = f"Ollama reported “{one_line(str(error.error), 160)}”."
            if error.status_code in _SERVER_STATUSES:
                raise ModelUnavailableError(cause) from error
            raise NoReplyError(cause) from error
        except httpx.TimeoutException as error:
            raise NoReplyError(f"The model was silent for {self._server.timeout:g} s.") from error
        except (httpx.HTTPError, ValueError) as error:
            raise NoReplyError("The connection to Ollama broke during the reply.") from error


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
    reply = await client.chat(**request, stream=False, logprobs=True, top_logprobs=_TOP_TOKENS)
    if not (reply.logprobs and (tokens := reply.logprobs[0].top_logprobs)):
        raise BadReplyError("This model gives no log-probabilities, so it cannot be the judge.")
    # A word that is not among the likeliest is at most as likely as the last of them.
    unlisted = math.exp(min(each.logprob for each in tokens))
    yes, no = (
        sum(math.exp(each.logprob) for each in tokens if each.token.strip().casefold() == word)
        or unlisted
        for word in ("yes", "no")
    )
    return yes / (yes + no) if yes + no else 0.5


def _messages(prompt: Prompt) -> list[dict[str, Any]]:
    # Ollama silently drops the start of a prompt that is too long.
    if prompt.most_tokens > CONTEXT_TOKENS:
        raise BadReplyError("The prompt does not fit the model's context window.")
    return [{"role": role, "content": text} for role, text in prompt.messages]


def choose_model(installed: list[InstalledModel], name: str | None) -> InstalledModel | None:
    return _find(installed, name) if name else _best_local(installed)


def _find(installed: list[InstalledModel], name: str) -> InstalledModel | None:
    spellings = (name.casefold(), f"{name}:latest".casefold())
    return next((model for model in installed if model.name.casefold() in spellings), None)


def _best_local(installed: list[InstalledModel]) -> InstalledModel | None:
    """The largest model that a laptop runs at a useful speed, and never one in the cloud."""
    local = [model for model in installed if model.writes_text and not model.remote]
    fitting = [model for model in local if model.size <= _LAPTOP_MODEL_BYTES]
    return next(iter(fitting or reversed(local)), None)
