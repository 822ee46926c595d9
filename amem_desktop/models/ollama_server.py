"""An Ollama server: its model list, and requests through its own client."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import httpx
import ollama

from amem_desktop.domain.errors import ModelUnavailableError
from amem_desktop.domain.task import Task
from amem_desktop.models.http_server import HttpServer, InstalledModel

T = TypeVar("T")


class OllamaServer(HttpServer):
    def installed_models(self, task: Task) -> list[InstalledModel]:
        """Largest first. Asked over plain HTTP, since the client drops `remote_host`."""
        try:
            models = [_installed_model(e) for e in self._get("/api/tags", task)["models"] or ()]
        except (httpx.HTTPError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise ModelUnavailableError(
                f"The server at {self.url} does not answer as Ollama does. If it is "
                "OpenAI-compatible, end its address with /v1."
            ) from error
        return sorted(models, key=lambda model: -model.size)

    def request(self, call: Callable[[ollama.AsyncClient], Awaitable[T]], task: Task) -> T:
        async def with_client() -> T:
            options = self._options(self.timeout) | {"auth": _without_key}
            async with ollama.AsyncClient(self.url, **options) as client:
                return await call(client)

        return self._run(with_client, task)

    @property
    def _absent(self) -> str:
        return f"Ollama is not running at {self.url}; start it, or install it from ollama.com."


def _without_key(request: httpx.Request) -> httpx.Request:
    """The client would send OLLAMA_API_KEY, which is for ollama.com, to any host."""
    request.headers.pop("authorization", None)
    return request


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
