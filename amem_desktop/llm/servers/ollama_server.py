"""An Ollama server, through its native API."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar
from unittest.mock import patch

import httpx

from amem_desktop.errors import ModelUnavailableError, NoReplyError
from amem_desktop.jobs.task import Task
from amem_desktop.llm.records import CONTEXT_TOKENS, OnText, Prompt
from amem_desktop.llm.servers.http_server import (
    LISTING_SECONDS,
    TOP_TOKENS,
    Completion,
    HttpServer,
    chat_messages,
)
from amem_desktop.llm.servers.model_selection import InstalledModel
from amem_desktop.vault.settings import SUGGESTED_MODEL

# Importing it builds a default client from the environment, and a proxy variable or a stale
# SSL_CERT_FILE makes that fail. The app never uses that client.
with patch("httpx.Client"):
    from ollama import AsyncClient, ResponseError

T = TypeVar("T")
OllamaClient = AsyncClient


class OllamaServer(HttpServer):
    protocol = "Ollama"

    def installed_models(self, task: Task) -> list[InstalledModel]:
        """Largest first. Asked over plain HTTP, since the client drops `remote_host`."""

        async def fetch() -> list[InstalledModel]:
            async with httpx.AsyncClient(**self._client_options(LISTING_SECONDS)) as client:
                response = await client.get(f"{self.url}/api/tags")
            if response.status_code == 404:
                raise NoReplyError
            await self._raise_if_refused(response)
            return [_installed_model(entry) for entry in response.json()["models"] or ()]

        try:
            return sorted(self._run(fetch, task), key=lambda model: -model.size)
        except NoReplyError as error:
            raise ModelUnavailableError(
                f"The server at {self.url} does not answer as Ollama does. If it is "
                "OpenAI-compatible, end its address with /v1."
            ) from error

    def why_missing(self, name: str | None, installed: list[InstalledModel]) -> str:
        lack = f"does not have the model {name}" if name else "has no local model"
        return f"Ollama {lack}; run “ollama pull {name or SUGGESTED_MODEL}”."

    def chat(self, model: str, prompt: Prompt, task: Task, on_text: OnText) -> Completion:
        async def stream(client: OllamaClient) -> Completion:
            # Ollama abandons a reply that repeats itself without a last chunk.
            reply = Completion()
            async for chunk in await client.chat(**_chat_request(model, prompt), stream=True):
                reply.add(chunk.message.content, chunk.message.thinking, on_text)
                if chunk.done:
                    reply.prompt_tokens = chunk.prompt_eval_count or 0
                    reply.output_tokens = chunk.eval_count or 0
                    reply.complete = chunk.done_reason == "stop"
            return reply

        return self.request(stream, task)

    def first_token(self, model: str, prompt: Prompt, task: Task) -> Completion:
        async def ask(client: OllamaClient) -> Completion:
            sent = await client.chat(
                **_chat_request(model, prompt), stream=False, logprobs=True, top_logprobs=TOP_TOKENS
            )
            likeliest = (sent.logprobs[0].top_logprobs if sent.logprobs else None) or ()
            reply = Completion(first_tokens=[(each.token, each.logprob) for each in likeliest])
            reply.add(sent.message.content, sent.message.thinking)
            return reply

        return self.request(ask, task)

    def request(self, call: Callable[[OllamaClient], Awaitable[T]], task: Task) -> T:
        async def with_client() -> T:
            options = self._client_options(self.timeout)
            hooks = {"response": [self._raise_if_refused]}  # the client's errors have no headers
            try:
                async with AsyncClient(
                    self.url, auth=_without_key, event_hooks=hooks, **options
                ) as client:
                    return await call(client)
            except ResponseError as error:  # an error line in the middle of a stream
                raise self._refusal(200, {}, str(error.error)) from error

        return self._run(with_client, task)

    @property
    def _absent(self) -> str:
        return f"Ollama is not running at {self.url}; start it, or install it from ollama.com."

    async def _raise_if_refused(self, response: httpx.Response) -> None:
        if not response.is_success:
            await response.aread()
            raise self._refusal(response.status_code, response.headers, response.text)


def _chat_request(model: str, prompt: Prompt) -> dict[str, Any]:
    return {
        "model": model,
        "messages": chat_messages(prompt),
        "think": False,
        "format": dict(prompt.schema) or None,
        "options": {
            "num_ctx": CONTEXT_TOKENS,
            "num_predict": prompt.max_tokens,
            "temperature": prompt.temperature,
        },
    }


def _without_key(request: httpx.Request) -> httpx.Request:
    """The client would send OLLAMA_API_KEY, which is for ollama.com, to any host."""
    request.headers.pop("authorization", None)
    return request


def _installed_model(entry: dict[str, Any]) -> InstalledModel:
    return InstalledModel(
        name=str(entry.get("name") or entry["model"]),
        size=int(entry.get("size") or 0),
        digest=str(entry.get("digest") or ""),
        capabilities=tuple(entry.get("capabilities") or ()),
        family=str((entry.get("details") or {}).get("family", "")),
        is_forwarded=bool(entry.get("remote_host")),
    )
