"""What the adapters of both kinds of server share."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import httpx

from amem_desktop.domain.errors import BadReplyError, ModelUnavailableError, NoReplyError
from amem_desktop.domain.ports import CONTEXT_TOKENS, Prompt
from amem_desktop.models.http_server import HttpServer, InstalledModel

TOP_TOKENS = 20
_LAPTOP_MODEL_BYTES = 6_000_000_000
# The server is at fault, not the prompt: no access, no such model, or too busy.
_SERVER_STATUSES = {401, 403, 404, 429, 502, 503}


def failure(status: int, cause: str) -> ModelUnavailableError | NoReplyError:
    return ModelUnavailableError(cause) if status in _SERVER_STATUSES else NoReplyError(cause)


@contextmanager
def awaiting_reply(server: HttpServer) -> Iterator[None]:
    try:
        yield
    except httpx.TimeoutException as error:
        raise NoReplyError(f"The model was silent for {server.timeout:g} s.") from error
    except (httpx.HTTPError, ValueError) as error:
        raise NoReplyError("The connection to the server broke during the reply.") from error


def share_of_yes(tokens: Sequence[tuple[str, float]]) -> float:
    """From the likeliest first tokens and their log-probabilities."""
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


def messages(prompt: Prompt) -> list[dict[str, Any]]:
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
