"""A language model on either kind of server. Every prompt leaves the app through this class."""

import json
import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from amem_desktop.errors import BadReplyError, ModelUnavailableError
from amem_desktop.jobs.task import Task
from amem_desktop.llm.records import (
    CONTEXT_TOKENS,
    ModelIdentity,
    OnText,
    Prompt,
    Reply,
    thinking_error,
)
from amem_desktop.llm.servers.http_server import HttpServer
from amem_desktop.llm.servers.model_selection import choose_model
from amem_desktop.llm.servers.refusals import retry_while_busy
from amem_desktop.text.record_texts import map_texts
from amem_desktop.text.secrets import masked
from amem_desktop.vault.settings import Masker

T = TypeVar("T")
_THOUGHT_OPENS, _THOUGHT_CLOSES = "<think>", "</think>"
# Servers and models that have ignored a schema. Only their prompts spell the schema out.
_ignoring_schemas: set[ModelIdentity] = set()


class ChatModel:
    def __init__(self, server: HttpServer, name: str | None, masker: Masker | None = None) -> None:
        self._server, self._name, self._masker = server, name, masker
        self._identity: ModelIdentity | None = None

    def identify(self, task: Task) -> ModelIdentity:
        if self._identity is None:
            server = self._server
            installed = self._patiently(partial(server.installed_models, task), task)
            if (model := choose_model(installed, self._name)) is None:
                raise ModelUnavailableError(server.why_missing(self._name, installed))
            is_remote = model.remote or not server.is_local
            self._identity = ModelIdentity(
                model.name, server.url, is_remote, model.digest, model.billions
            )
            if model.remote:  # Ollama's cloud does not enforce schemas
                _ignoring_schemas.add(self._identity)
        return self._identity

    def complete(self, prompt: Prompt, task: Task, on_text: OnText | None = None) -> Reply:
        def show(so_far: str) -> None:
            if on_text and (answer := _without_thought(so_far)):
                on_text(answer)

        model = self.identify(task)
        chat = partial(
            self._server.chat, model.name, _as_sent(prompt, model, self._masker), task, show
        )
        sent = self._patiently(chat, task)
        text = _without_thought(sent.text)
        has_thought = bool(sent.thought or text != sent.text)
        if sent.complete and not text.strip() and _is_object(sent.thought, prompt.schema):
            text = sent.thought  # where LM Studio puts a reply that was held to a schema
        elif prompt.schema and text.strip() and not _follows(text, sent.complete, prompt.schema):
            _ignoring_schemas.add(model)
        is_lost = has_thought and not (sent.complete and text.strip())
        return Reply(text, sent.prompt_tokens, sent.output_tokens, sent.complete, is_lost)

    def chance_of_yes(self, prompt: Prompt, task: Task) -> float:
        model = self.identify(task)
        ask = partial(
            self._server.first_token, model.name, _as_sent(prompt, model, self._masker), task
        )
        sent = self._patiently(ask, task)
        first = sent.first_tokens[0][0] if sent.first_tokens else sent.text
        if sent.thought or first.strip() in (_THOUGHT_OPENS, "<|channel|>"):
            raise thinking_error(model.name)
        return _share_of_yes(sent.first_tokens)

    def _patiently(self, request: Callable[[], T], task: Task) -> T:
        return retry_while_busy(request, self._server.timeout, task)


def _as_sent(prompt: Prompt, model: ModelIdentity, masker: Masker | None) -> Prompt:
    # Ollama silently drops the start of a prompt that is too long.
    if prompt.most_tokens > CONTEXT_TOKENS:
        raise BadReplyError("The prompt does not fit the model's context window.")
    if model.remote:
        prompt = map_texts(masker() if masker else masked, prompt)
    if prompt.schema and model in _ignoring_schemas:
        schema = json.dumps(dict(prompt.schema), ensure_ascii=False, separators=(",", ":"))
        shape = f"Answer the last message with only a JSON object of this JSON Schema: {schema}"
        prompt = replace(prompt, instructions=f"{prompt.instructions}\n{shape}")
    return prompt


def _without_thought(text: str) -> str:
    """Some servers leave the thinking in the text, and some templates open its tag themselves."""
    if text.lstrip().startswith("{"):
        return text
    if _THOUGHT_CLOSES in text:
        return text.partition(_THOUGHT_CLOSES)[2]
    return "" if text.lstrip().startswith(_THOUGHT_OPENS) else text


def _follows(text: str, is_complete: bool, schema: Mapping[str, Any]) -> bool:
    """Whether a server that enforces the schema could have written this."""
    return _is_object(text, schema) if is_complete else text.lstrip().startswith("{")


def _is_object(text: str, schema: Mapping[str, Any]) -> bool:
    try:
        value = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return False
    return isinstance(value, dict) and value.keys() >= set(schema.get("required", ()))


def _share_of_yes(tokens: list[tuple[str, float]]) -> float:
    """P(yes) against P(no), from the log-probabilities of the likeliest first tokens."""
    if not tokens:
        raise BadReplyError("This model gives no log-probabilities, so it cannot be the judge.")
    # A word that is not among the likeliest is at most as likely as the last of them.
    unlisted = math.exp(min(logprob for _, logprob in tokens))
    yes, no = (
        sum(math.exp(logprob) for token, logprob in tokens if token.strip().casefold() == word)
        or unlisted
        for word in ("yes", "no")
    )
    return yes / (yes + no) if yes + no else 0.5
