"""A language model served by Ollama."""

from typing import Any

import httpx
import ollama

from amem_desktop.domain.errors import BadReplyError, ModelUnavailableError, NoReplyError
from amem_desktop.domain.ports import ModelIdentity, Prompt, Reply
from amem_desktop.domain.settings import SUGGESTED_MODEL
from amem_desktop.domain.task import Task
from amem_desktop.domain.text import one_line
from amem_desktop.models.ollama_server import InstalledModel, OllamaServer

# Always the same, because a change makes the server reload the model.
CONTEXT_TOKENS = 4096
_TEMPLATE_TOKENS_A_MESSAGE = 12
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
        return ModelIdentity(
            model.name, self._server.url, remote=model.remote or not self._server.is_local
        )

    def complete(self, prompt: Prompt, task: Task) -> Reply:
        name = self._name or self.identify(task).name
        messages = _messages(prompt)
        try:
            return self._server.request(lambda client: _chat(client, name, messages, prompt), task)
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
    client: ollama.AsyncClient, name: str, messages: list[dict[str, Any]], prompt: Prompt
) -> Reply:
    chunks = await client.chat(
        name,
        messages,
        stream=True,
        think=False,
        format=dict(prompt.schema),
        options={
            "num_ctx": CONTEXT_TOKENS,
            "num_predict": prompt.max_tokens,
            "temperature": prompt.temperature,
        },
    )
    pieces, final = [], None
    async for chunk in chunks:
        pieces.append(chunk.message.content or "")
        final = chunk if chunk.done else final
    if final is None:  # Ollama abandons a reply that repeats itself, without saying so
        return Reply("".join(pieces), 0, len(pieces), complete=False)
    return Reply(
        "".join(pieces),
        final.prompt_eval_count or 0,
        final.eval_count or 0,
        complete=final.done_reason == "stop",
    )


def _messages(prompt: Prompt) -> list[dict[str, Any]]:
    turns = [("system", prompt.instructions)]
    for question, reply in prompt.examples:
        turns += [("user", question), ("assistant", reply)]
    turns.append(("user", prompt.question))
    # Ollama silently drops the start of a prompt that is too long. A token is at least a byte.
    most_tokens = sum(len(text.encode()) + _TEMPLATE_TOKENS_A_MESSAGE for _, text in turns)
    if most_tokens + prompt.max_tokens > CONTEXT_TOKENS:
        raise BadReplyError("The prompt does not fit the model's context window.")
    return [{"role": role, "content": text} for role, text in turns]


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
