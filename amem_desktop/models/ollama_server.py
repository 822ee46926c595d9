"""Talking to an Ollama server: its address, cancellable requests and its model list."""

import asyncio
import ipaddress
import ssl
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar
from urllib.parse import urlsplit

import httpx
import ollama

from amem_desktop.domain.errors import CancelledError, ModelUnavailableError
from amem_desktop.domain.task import Task

T = TypeVar("T")
_CONNECT_SECONDS = 5.0


@dataclass(frozen=True)
class InstalledModel:
    name: str
    size: int
    remote: bool
    writes_text: bool


class OllamaServer:
    def __init__(self, host: str, timeout: float) -> None:
        self.url = _server_url(host)
        self.is_local = _is_loopback(urlsplit(self.url).hostname or "")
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
    return InstalledModel(
        name=name,
        size=int(entry.get("size") or 0),
        remote=bool(entry.get("remote_host")) or name.endswith((":cloud", "-cloud")),
        writes_text="bert" not in family and "embed" not in name,
    )


def _server_url(host: str) -> str:
    """Read an address as Ollama reads OLLAMA_HOST."""
    host = host.strip()
    try:
        parts = urlsplit(host if "://" in host else f"http://{host}")
        port = parts.port or (None if "://" in host else 11434)
    except ValueError as error:
        raise ModelUnavailableError(f"“{host}” is not a server address ({error}).") from error
    if parts.scheme not in ("http", "https"):
        raise ModelUnavailableError(f"“{host}” is not an http or https address.")
    name = parts.hostname or ""
    if name in ("", "0.0.0.0", "::"):  # what a server binds to, not where it is reached
        name = "127.0.0.1"
    authority = (f"[{name}]" if ":" in name else name) + (f":{port}" if port else "")
    return f"{parts.scheme}://{authority}{parts.path.rstrip('/')}"


def _is_loopback(name: str) -> bool:
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"
