"""A language model behind an OpenAI-compatible API, such as vLLM's or Ray Serve's."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import httpx

from amem_desktop.domain.errors import ModelUnavailableError, NoReplyError
from amem_desktop.domain.ports import ModelIdentity, OnText, Prompt, Reply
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
from amem_desktop.models.http_server import HttpServer, InstalledModel
from amem_desktop.models.ollama_server import OllamaServer

_MALFORMED = (KeyError, TypeError, AttributeError, IndexError)


class OpenAiServer(HttpServer):
    def __init__(self, host: str, timeout: float, api_key: str) -> None:
        super().__init__(host, timeout)
        if not (api_key.isascii() and api_key.isprintable()):
            raise ModelUnavailableError("AMEM_API_KEY has characters that no key has.")
        self._key = api_key
        self._headers = {"Authorization": f"Bearer {api_key}"} if api_key else {}

    def installed_models(self, task: Task) -> list[InstalledModel]:
        try:
            entries = self._get("/models", task)["data"] or ()
            names = [str(entry["id"]) for entry in entries]
            # Ollama names these owners, and only its own API tells which models it forwards.
            is_ollama = any(entry.get("owned_by") in ("library", "ollama") for entry in entries)
        except (httpx.HTTPError, ValueError, *_MALFORMED) as error:
            status = error.response.status_code if isinstance(error, httpx.HTTPStatusError) else 0
            why = "wants a valid key in AMEM_API_KEY" if status in (401, 403) else "lists no models"
            raise ModelUnavailableError(f"The server at {self.url} {why}.") from None
        if is_ollama and self.is_local:
            with suppress(ModelUnavailableError):
                return OllamaServer(self.url.removesuffix("/v1"), self.timeout).installed_models(
                    task
                )
        return [
            InstalledModel(name, 0, name.endswith("cloud"), "embed" not in name.casefold(), "")
            for name in names
        ]

    def chat(self, request: dict[str, Any], take: Callable[[Any], None], task: Task) -> None:
        """`take` is given each event of a stream, or the one reply."""

        async def post() -> None:
            url = f"{self.url}/chat/completions"
            async with (
                httpx.AsyncClient(**self._options(self.timeout)) as client,
                client.stream("POST", url, json=request) as response,
            ):
                if not (response.is_success and request["stream"]):
                    await response.aread()
                    take(self._checked(response.text, response.status_code))
                    return
                async for line in response.aiter_lines():
                    if line.startswith("data:") and (data := line[5:].strip()) != "[DONE]":
                        take(self._checked(data, response.status_code))

        try:
            with awaiting_reply(self):
                self._run(post, task)
        except _MALFORMED as error:
            raise NoReplyError("The server's reply is not in OpenAI's format.") from error

    def _checked(self, text: str, status: int) -> Any:
        if status < 300 and not (event := json.loads(text)).get("error"):
            return event
        with suppress(ValueError, *_MALFORMED):
            text = str(json.loads(text)["error"]["message"])
        told = text.replace(self._key, "…") if self._key else text  # a server may repeat it
        raise failure(status, f"The server reported “{one_line(told, 160) or status}”.")


class OpenAiModel:
    def __init__(self, server: OpenAiServer, name: str | None) -> None:
        self._server, self._name = server, name

    def identify(self, task: Task) -> ModelIdentity:
        offered = self._server.installed_models(task)
        if (model := choose_model(offered, self._name)) is None:
            listed = one_line(", ".join(each.name for each in offered), 160) or "none"
            raise ModelUnavailableError(
                f"{self._server.url} lacks {self._name or 'a model'}; it has {listed}."
            )
        self._name = model.name
        is_remote = model.remote or not self._server.is_local
        return ModelIdentity(model.name, self._server.url, is_remote, model.digest)

    def complete(self, prompt: Prompt, task: Task, on_text: OnText | None = None) -> Reply:
        request = self._request(prompt, task)
        request |= {"stream": True, "stream_options": {"include_usage": True}}
        if prompt.schema:
            schema = {"name": "reply", "schema": dict(prompt.schema)}
            request["response_format"] = {"type": "json_schema", "json_schema": schema}
        pieces: list[str] = []
        endings: list[str] = []
        usage: dict[str, int] = {}

        def take(event: Any) -> None:
            usage.update(event.get("usage") or {})
            for choice in event.get("choices") or ():
                endings.extend(filter(None, [choice.get("finish_reason")]))
                if piece := (choice.get("delta") or {}).get("content"):
                    pieces.append(str(piece))
                    if on_text:
                        on_text("".join(pieces))

        self._server.chat(request, take, task)
        counts = usage.get("prompt_tokens") or 0, usage.get("completion_tokens") or len(pieces)
        return Reply("".join(pieces), *counts, complete=endings[-1:] == ["stop"])

    def chance_of_yes(self, prompt: Prompt, task: Task) -> float:
        tokens: list[tuple[str, float]] = []

        def take(reply: Any) -> None:
            for first in ((reply["choices"][0].get("logprobs") or {}).get("content") or [])[:1]:
                tokens.extend((each["token"], each["logprob"]) for each in first["top_logprobs"])

        wanted = {"stream": False, "logprobs": True, "top_logprobs": TOP_TOKENS}
        self._server.chat(self._request(prompt, task) | wanted, take, task)
        return share_of_yes(tokens)

    def _request(self, prompt: Prompt, task: Task) -> dict[str, Any]:
        return {
            "model": self._name or self.identify(task).name,
            "messages": messages(prompt),
            "max_tokens": prompt.max_tokens,
            "temperature": prompt.temperature,
        }
