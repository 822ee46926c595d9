"""An OpenAI-compatible server, such as vLLM, llama.cpp, LM Studio or Ollama's own /v1."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

import httpx2
import openai

from amem_desktop.errors import AmemError, ModelUnavailableError, NoReplyError
from amem_desktop.jobs.task import Task
from amem_desktop.llm.records import OnText, Prompt
from amem_desktop.llm.servers.http_server import (
    LISTING_SECONDS,
    TOP_TOKENS,
    Completion,
    HttpServer,
    chat_messages,
)
from amem_desktop.llm.servers.model_selection import InstalledModel
from amem_desktop.llm.servers.ollama_server import OllamaServer
from amem_desktop.text.strings import one_line

T = TypeVar("T")
# Ollama reads the first; vLLM and llama.cpp read the second.
_NO_THINKING = {"reasoning_effort": "none", "chat_template_kwargs": {"enable_thinking": False}}
# By server and model: the optional fields that a request was accepted without, but not with.
_rejected_fields: defaultdict[tuple[str, str], set[str]] = defaultdict(set)


class _Client(openai.AsyncOpenAI):
    @property
    def default_headers(self) -> dict[str, str | openai.Omit]:
        """Without what the package takes from OPENAI_* variables, which are meant for OpenAI."""
        return {"Accept": "application/json", "Content-Type": "application/json"}


class OpenAiServer(HttpServer):
    protocol = "OpenAI"

    def __init__(self, host: str, timeout: float, api_key: str, *, is_key_withheld: bool) -> None:
        super().__init__(host, timeout)
        if not (api_key.isascii() and api_key.isprintable()):
            raise ModelUnavailableError("AMEM_API_KEY has characters that no key has.")
        self._key, self._is_key_withheld = api_key, is_key_withheld
        self._headers: dict[str, str | openai.Omit] = {
            "Authorization": f"Bearer {api_key}" if api_key else openai.omit
        }

    def installed_models(self, task: Task) -> list[InstalledModel]:
        async def fetch(client: _Client) -> tuple[list[InstalledModel], bool]:
            listed = (await client.models.list(extra_headers=self._headers)).data or ()
            owners = {getattr(each, "owned_by", None) for each in listed}
            models = [InstalledModel(each.id.strip()) for each in listed]
            return models, bool(owners & {"library", "ollama"})

        try:
            models, is_ollama = self._request(fetch, LISTING_SECONDS, task)
        except NoReplyError as error:
            raise ModelUnavailableError(
                f"The server at {self.url} lists no models. {error}"
            ) from error
        if is_ollama and self.is_local:  # only its own API tells which models it forwards
            with suppress(ModelUnavailableError):
                native = OllamaServer(self.url.removesuffix("/v1"), self.timeout)
                return native.installed_models(task)
        return models

    def why_missing(self, name: str | None, installed: list[InstalledModel]) -> str:
        listed = one_line(", ".join(each.name for each in installed), 160) or "none"
        return f"{self.url} lacks {name or 'a model'}; it has {listed}."

    def chat(self, model: str, prompt: Prompt, task: Task, on_text: OnText) -> Completion:
        optional: dict[str, Any] = _NO_THINKING | {"stream_options": {"include_usage": True}}
        if prompt.schema:
            schema = {"name": "reply", "schema": dict(prompt.schema)}
            optional["response_format"] = {"type": "json_schema", "json_schema": schema}

        async def stream(client: _Client) -> Completion:
            reply, has_choices = Completion(), False
            async with await self._create(client, model, prompt, optional, stream=True) as chunks:
                async for chunk in chunks:
                    for choice in chunk.choices or ():
                        has_choices = True
                        if choice.delta:
                            reply.add(choice.delta.content, _thought(choice.delta), on_text)
                        reply.complete = reply.complete or choice.finish_reason == "stop"
                    if usage := chunk.usage:
                        reply.prompt_tokens = int(usage.prompt_tokens or 0)
                        reply.output_tokens = int(usage.completion_tokens or reply.output_tokens)
            if not has_choices:
                raise ValueError("the reply is not a stream of chat completions")
            return reply

        return self._request(stream, self.timeout, task)

    def first_token(self, model: str, prompt: Prompt, task: Task) -> Completion:
        async def ask(client: _Client) -> Completion:
            sent = await self._create(
                client, model, prompt, _NO_THINKING, logprobs=True, top_logprobs=TOP_TOKENS
            )
            choice, reply = sent.choices[0], Completion()
            if choice.message:
                reply.add(choice.message.content, _thought(choice.message))
            if choice.logprobs and choice.logprobs.content:
                likeliest = choice.logprobs.content[0].top_logprobs
                reply.first_tokens = [(str(each.token), float(each.logprob)) for each in likeliest]
            return reply

        return self._request(ask, self.timeout, task)

    async def _create(
        self, client: _Client, model: str, prompt: Prompt, optional: Mapping[str, Any], **how: Any
    ) -> Any:
        """Servers differ in the optional fields that they take, so a rejected request is sent
        again without the field that the error names, or else without those for thinking."""
        rejected = _rejected_fields[self.url, model]
        fields = {name: value for name, value in optional.items() if name not in rejected}
        while True:
            try:
                reply = await client.chat.completions.create(
                    model=model,
                    messages=chat_messages(prompt),
                    max_tokens=prompt.max_tokens,
                    temperature=prompt.temperature,
                    extra_headers=self._headers,
                    extra_body=fields,
                    **how,
                )
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                named = [name for name in fields if name in error.response.text]
                if not (suspects := named[:1] or fields.keys() & _NO_THINKING.keys()):
                    raise
                fields = {name: value for name, value in fields.items() if name not in suspects}
            else:
                rejected.update(optional.keys() - fields.keys())
                return reply

    def _request(self, call: Callable[[_Client], Awaitable[T]], timeout: float, task: Task) -> T:
        async def with_client() -> T:
            http = httpx2.AsyncClient(**self._client_options(timeout))
            try:
                async with _Client(
                    api_key="unused",  # or it reads OPENAI_API_KEY; each request has its header
                    base_url=self.url,
                    timeout=http.timeout,
                    max_retries=0,
                    http_client=http,
                ) as client:
                    return await call(client)
            except openai.APIStatusError as error:
                sent = error.response
                raise self._refusal(sent.status_code, sent.headers, sent.text) from None
            except openai.APIConnectionError as error:
                raise error.__cause__ or ConnectionError() from None
            except openai.APIError as error:  # an error event in the middle of a stream
                told = error.body if isinstance(error.body, str) else error.message
                raise self._refusal(200, {}, told) from None

        return self._run(with_client, task)

    def _refusal(self, status: int, headers: Mapping[str, str], body: str) -> AmemError:
        if status in (401, 403) and self._is_key_withheld:
            return ModelUnavailableError(
                f"The server at {self.url} wants a key, and AMEM_API_KEY was not given for it; "
                "allow that in Settings, or with “amem models --send-key”."
            )
        if status == 401 or (status == 403 and not self._key):
            return ModelUnavailableError(
                f"The server at {self.url} wants a valid key in AMEM_API_KEY."
            )
        without_key = body.replace(self._key, "…") if self._key else body  # it may be repeated
        return super()._refusal(status, headers, without_key)


def _thought(message: object) -> str | None:
    """Neither field is OpenAI's own, and servers differ in which they use."""
    return getattr(message, "reasoning_content", None) or getattr(message, "reasoning", None)
