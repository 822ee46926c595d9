"""Talking to an Ollama server: its address, cancellable requests and its model list."""

import asyncio
import ssl
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

import httpx
import ollama

from amem_desktop.domain.errors import CancelledError, InvalidRequestError, ModelUnavailableError
from amem_desktop.domain.server_address import is_on_this_computer, server_url
from amem_desktop.domain.task import Task

T = TypeVar("T")
_CONNECT_SECONDS = 5.0


@dataclass(frozen=True)
class InstalledModel:
    name: str
    size: int
    remote: bool
    writes_text: bool
    digest: str


class OllamaServer:
    def __init__(self, host: str, timeout: float) -> None:
        try:
            self.url = server_url(host)
        except InvalidRequestError as error:
            raise ModelUnavailableError(str(error)) from error
        self.is_local = is_on_this_computer(self.url)
        self.timeout = timeout

    def installed_models(self, task: Task) -> list[InstalledModel]:
        """Largest first. Asked over plain HTTP, since the client drops `remote_host`."""

        async def fetch() -> Any:
            async with httpx.AsyncClient(**self._options(_CONNECT_SECONDS * 2)) as client:
                return (await client.get(f"{self.url}/api/tags")).raise_for_status().json()

        try:
            models = [_installed_model(entry) for entry in self._run(fetch, task)["models"] or ()]
        except (httpx.HTTPError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise ModelUnavailableError(
                f"The server at {self.url} does not answer as Ollama does."
            ) from error
        return sorted(models, key=lambda model: -model.size)

    def request(self, call: Callable[[ollama.AsyncClient], Awaitable[T]], task: Task) -> T:
        async def with_client() -> T:
            async with ollama.AsyncClient(self.url, **self._options(self.timeout)) as client:
                return await call(client)

        return self._run(with_client, task)

    def _options(self, timeout: float) -> dict[str, Any]:
        return {
            "timeout": httpx.Timeout(timeout, connect=_CONNECT_SECONDS),
            "follow_redirects": False,
            "verify": _trusted_certificates(),
            "trust_env": not self.is_local,  # or HTTP_PROXY would be sent the user's prompts
        }

    def _run(self, call: Callable[[], Awaitable[T]], task: Task) -> T:
        """Run in an event loop, the only way to abandon a request that has sent no byte yet."""

        async def cancellable() -> T:
            loop, request = asyncio.get_running_loop(), asyncio.ensure_future(call())

            def interrupt() -> None:
                with suppress(RuntimeError):  # the request has just finished
                    loop.call_soon_threadsafe(request.cancel)

            with task.on_cancel(interrupt):
                return await request

        task.raise_if_cancelled()
        try:
            return asyncio.run(cancellable())
        except asyncio.CancelledError:
            raise CancelledError from None
        except (ConnectionError, httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise ModelUnavailableError(
                f"Ollama is not running at {self.url}; start it, or install it from ollama.com."
            ) from error


@cache
def _trusted_certificates() -> ssl.SSLContext:
    """Loaded once: a client is made for each request, and loading them takes 30 ms."""
    return httpx.create_ssl_context()


def _installed_model(entry: dict[str, Any]) -> InstalledModel:
    name = str(entry.get("name") or entry["model"])
    family = str((entry.get("details") or {}).get("family", ""))
    capabilities = entry.get("capabilities")  # older servers do not list them
    looks_like_embedder = "bert" in family or "embed" in name.casefold()
    return InstalledModel(
        name=name,
        size=int(entry.get("size") or 0),
        remote=bool(entry.get("remote_host")) or name.endswith((":cloud", "-cloud")),
        writes_text="completion" in capabilities if capabilities else not looks_like_embedder,
        digest=str(entry.get("digest") or ""),
    )
