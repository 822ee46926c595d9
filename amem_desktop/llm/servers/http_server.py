"""What both kinds of model server share: an address, HTTP options and cancellable requests."""

import asyncio
import os
import ssl
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx
import httpx2

from amem_desktop.errors import (
    AmemError,
    CancelledError,
    InvalidRequestError,
    ModelUnavailableError,
    NoReplyError,
)
from amem_desktop.jobs.task import Task
from amem_desktop.llm.records import OnText, Prompt
from amem_desktop.llm.servers import refusals
from amem_desktop.llm.servers.model_selection import InstalledModel
from amem_desktop.system.server_address import is_on_this_computer, server_url

T = TypeVar("T")
TOP_TOKENS = 20
LISTING_SECONDS = 10.0
_CONNECT_SECONDS = 5.0
# The `ollama` package is built on httpx, and `openai` on httpx2.
_NOT_REACHED = (
    *(httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError),
    *(httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError),
    ConnectionError,
)
_BROKEN = httpx.HTTPError, httpx2.HTTPError
# What the packages raise on a reply of another shape, such as `null`, a list or a web page.
_MALFORMED = ValueError, LookupError, TypeError, AttributeError, RecursionError


@dataclass
class Completion:
    """A reply as the server sent it."""

    text: str = ""
    thought: str = ""
    prompt_tokens: int = 0
    output_tokens: int = 0
    complete: bool = False
    first_tokens: list[tuple[str, float]] = field(default_factory=list)  # with log-probabilities

    def add(self, text: str | None, thought: str | None, on_text: OnText | None = None) -> None:
        self.text += text or ""
        self.thought += thought or ""
        self.output_tokens += bool(text or thought)  # until the server gives its own count
        if text and on_text:
            on_text(self.text)


class HttpServer(ABC):
    protocol: str

    def __init__(self, host: str, timeout: float) -> None:
        try:
            self.url = server_url(host)
        except InvalidRequestError as error:
            raise ModelUnavailableError(str(error)) from error
        self.is_local = is_on_this_computer(self.url)
        self.timeout = timeout

    @abstractmethod
    def installed_models(self, task: Task) -> list[InstalledModel]: ...

    @abstractmethod
    def why_missing(self, name: str | None, installed: list[InstalledModel]) -> str: ...

    @abstractmethod
    def chat(self, model: str, prompt: Prompt, task: Task, on_text: OnText) -> Completion: ...

    @abstractmethod
    def first_token(self, model: str, prompt: Prompt, task: Task) -> Completion:
        """A reply with the likeliest tokens that it could have begun with."""

    @property
    def _absent(self) -> str:
        return f"No server answers at {self.url}."

    def _client_options(self, timeout: float) -> dict[str, Any]:
        return {
            "timeout": (_CONNECT_SECONDS, timeout, timeout, timeout),
            "follow_redirects": False,  # or a prompt and its key could go to another server
            "verify": _certificates(os.getenv("SSL_CERT_FILE"), os.getenv("SSL_CERT_DIR")),
            "proxy": None if self.is_local else _proxy_for(self.url),
            "trust_env": False,
        }

    def _refusal(self, status: int, headers: Mapping[str, str], body: str) -> AmemError:
        return refusals.explain(self.url, status, headers, body)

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
        refusals.raise_if_told_to_wait(self.url)
        try:
            return asyncio.run(cancellable())
        except asyncio.CancelledError:
            raise CancelledError from None
        except _NOT_REACHED as error:
            untrusted = f"The certificate of {self.url} is not trusted; see SSL_CERT_FILE."
            is_untrusted = "CERTIFICATE_VERIFY_FAILED" in str(error)
            raise ModelUnavailableError(untrusted if is_untrusted else self._absent) from error
        except (httpx.TimeoutException, httpx2.TimeoutException) as error:
            raise NoReplyError(f"The model was silent for {self.timeout:g} s.") from error
        except _BROKEN as error:
            raise NoReplyError("The connection to the server broke during the reply.") from error
        except _MALFORMED as error:
            raise NoReplyError(f"The server's reply is not in {self.protocol}'s format.") from error


def chat_messages(prompt: Prompt) -> list[Any]:
    return [{"role": role, "content": text} for role, text in prompt.messages]


def _proxy_for(url: str) -> str | None:
    """httpx would fail on any proxy variable that it cannot read, even one that does not apply."""
    parts, proxies = urlsplit(url), getproxies()
    proxy = proxies.get(parts.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(parts.netloc):
        return None
    proxy = proxy if "://" in proxy else f"http://{proxy}"
    try:
        httpx.Proxy(proxy)
    except (ValueError, httpx.InvalidURL):  # its message would repeat the proxy's password
        raise ModelUnavailableError(
            f"The proxy for {url} is not an http, https or socks5 address; correct "
            f"{parts.scheme.upper()}_PROXY or ALL_PROXY."
        ) from None
    return proxy


@cache
def _certificates(file: str | None, folder: str | None) -> ssl.SSLContext:
    """Loaded once: a client is made for each request, and loading them takes 30 ms."""
    if file or folder:
        with suppress(OSError):  # the variable has outlived its file
            return ssl.create_default_context(cafile=file or None, capath=folder or None)
    return httpx.create_ssl_context(trust_env=False)
