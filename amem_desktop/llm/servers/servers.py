"""Create the client for an address. The HTTP libraries are slow to import, so they load on use."""

from typing import TYPE_CHECKING

from amem_desktop.errors import InvalidRequestError, ModelUnavailableError
from amem_desktop.llm.records import LanguageModel
from amem_desktop.llm.servers import key_servers
from amem_desktop.system.server_address import server_url
from amem_desktop.vault.settings import ModelServer

if TYPE_CHECKING:
    from amem_desktop.llm.servers.http_server import HttpServer
    from amem_desktop.llm.servers.ollama_server import OllamaServer


def language_model(chosen: ModelServer) -> LanguageModel:
    from amem_desktop.llm.servers.chat_model import ChatModel

    return ChatModel(server(chosen), chosen.model, chosen.masker)


def server(chosen: ModelServer) -> "HttpServer":
    if not chosen.speaks_openai:
        return ollama_server(chosen)
    from amem_desktop.llm.servers.openai_server import OpenAiServer

    try:
        key = chosen.api_key if server_url(chosen.host) in key_servers.servers_for(chosen) else ""
    except InvalidRequestError as error:
        raise ModelUnavailableError(str(error)) from error
    is_withheld = key != chosen.api_key
    return OpenAiServer(chosen.host, chosen.reply_timeout, key, is_key_withheld=is_withheld)


def ollama_server(chosen: ModelServer) -> "OllamaServer":
    from amem_desktop.llm.servers.ollama_server import OllamaServer

    if chosen.speaks_openai:
        raise ModelUnavailableError("Only Ollama's own API takes new models; /v1 does not.")
    return OllamaServer(chosen.host, chosen.reply_timeout)
