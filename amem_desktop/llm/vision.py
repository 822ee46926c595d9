"""Describing a picture. It cannot be masked, so only a model on this computer ever sees one."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from amem_desktop.jobs.task import Task
from amem_desktop.llm.records import CONTEXT_TOKENS
from amem_desktop.llm.servers import servers
from amem_desktop.vault.settings import ModelServer

if TYPE_CHECKING:
    from amem_desktop.llm.servers.ollama_server import OllamaClient, OllamaServer

_REQUEST = "Describe this picture in two sentences: what it shows, and where."
_MOST_TOKENS = 120


def describer(chosen: ModelServer, task: Task) -> tuple[str, Callable[[bytes, Task], str]] | None:
    """A model's name, and the function that asks it. The chosen model if it sees, which spares
    loading another, and else the smallest that does."""
    if chosen.speaks_openai or not (server := servers.ollama_server(chosen)).is_local:
        return None
    local = [each for each in server.installed_models(task) if not each.remote]
    for model in sorted(local, key=lambda each: (each.name != chosen.model, each.size)):
        if "vision" in (model.capabilities or _capabilities(server, model.name, task)):
            return model.name, partial(_described, server, model.name)
    return None


def _capabilities(server: "OllamaServer", name: str, task: Task) -> list[str]:
    """An older Ollama does not list them."""
    return server.request(lambda client: client.show(name), task).capabilities or []


def _described(server: "OllamaServer", model: str, jpeg: bytes, task: Task) -> str:
    async def ask(client: "OllamaClient") -> str:
        reply = await client.chat(
            model,
            [{"role": "user", "content": _REQUEST, "images": [jpeg]}],
            think=False,
            options={"temperature": 0, "num_predict": _MOST_TOKENS, "num_ctx": CONTEXT_TOKENS},
        )
        text = (reply.message.content or "").strip()
        return text if reply.done_reason == "stop" else text[: text.rfind(".") + 1]

    return server.request(ask, task)
