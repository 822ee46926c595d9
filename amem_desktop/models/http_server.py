"""What every model server needs: its address, and requests that can be cancelled."""

import asyncio
import ssl
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

import httpx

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


class HttpServer:
    def __init__(self, host: str, timeout: float) -> None:
        try:
            self.url = server_url(host)
        except InvalidRequestError as error:
            raise ModelUnavailableError(str(error)) from error
        self.is_local = is_on_this_computer(self.url)
        self.timeout = timeout
        self._headers: dict[str, str] = {}

    def installed_models(self, task: Task) -> list[InstalledModel]:
        raise NotImplementedError

    @property
    def _absent(self) -> str:
        return f"No server answers at {self.url}."

    def _get(self, path: str, task: Task) -> Any:
        async def fetch() -> Any:
            async with httpx.AsyncClient(**self._options(_CONNECT_SECONDS * 2)) as client:
                return (await client.get(f"{self.url}{path}")).raise_for_status().json()

        return self._run(fetch, task)

    def _options(self, timeout: float) -> dict[str, Any]:
        return {
            "timeout": httpx.Timeout(timeout, connect=_CONNECT_SECONDS),
            "headers": self._headers,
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
            raise ModelUnavailableError(self._absent) from error


@cache
def _trusted_certificates() -> ssl.SSLContext:
    """Loaded once: a client is made for each request, and loading them takes 30 ms."""
    return httpx.create_ssl_context()
