"""The adapter for a server's kind. The HTTP clients are imported on first use."""

from typing import TYPE_CHECKING

from amem_desktop.domain.errors import ModelUnavailableError
from amem_desktop.domain.ports import LanguageModel
from amem_desktop.domain.settings import ModelServer

if TYPE_CHECKING:
    from amem_desktop.models.ollama_server import OllamaServer
    from amem_desktop.models.openai_model import OpenAiServer


def language_model(chosen: ModelServer) -> LanguageModel:
    from amem_desktop.models.ollama_model import OllamaModel
    from amem_desktop.models.openai_model import OpenAiModel, OpenAiServer

    if isinstance(found := server(chosen), OpenAiServer):
        return OpenAiModel(found, chosen.model)
    return OllamaModel(found, chosen.model)


def server(chosen: ModelServer) -> "OllamaServer | OpenAiServer":
    from amem_desktop.models.openai_model import OpenAiServer

    if chosen.speaks_openai:
        return OpenAiServer(chosen.host, chosen.reply_timeout, chosen.api_key)
    return ollama_server(chosen)


def ollama_server(chosen: ModelServer) -> "OllamaServer":
    from amem_desktop.models.ollama_server import OllamaServer

    if chosen.speaks_openai:
        raise ModelUnavailableError("Only Ollama's own API takes new models; /v1 does not.")
    return OllamaServer(chosen.host, chosen.reply_timeout)
