import pytest

from amem_desktop.errors import ModelUnavailableError
from amem_desktop.jobs.task import Task
from amem_desktop.llm.servers.chat_model import ChatModel
from amem_desktop.llm.servers.ollama_server import OllamaServer
from tests.support.samples import process
from tests.support.scripted_ollama import ScriptedOllama

GB = 10**9


@pytest.mark.parametrize(
    ("host", "url", "is_local"),
    [
        ("box", "http://box:11434", False),
        ("http://box", "http://box", False),
        ("0.0.0.0", "http://127.0.0.1:11434", True),
        (":8080", "http://127.0.0.1:8080", True),
        ("[::1]:9", "http://[::1]:9", True),
        ("https://box/ollama/", "https://box/ollama", False),
    ],
)
def test_addresses_are_read_as_ollama_reads_them(host, url, is_local):
    server = OllamaServer(host, 1)

    assert (server.url, server.is_local) == (url, is_local)


def test_a_malformed_address_is_named():
    with pytest.raises(ModelUnavailableError, match="box:port"):
        OllamaServer("box:port", 1)


def test_the_default_is_a_local_text_model_of_a_laptops_size(ollama):
    ollama.models = [
        {"name": "huge:70b", "size": 40 * GB},
        {"name": "hosted:latest", "size": 5 * GB, "remote_host": "elsewhere"},
        {"name": "nomic-embed-text:latest", "size": 4 * GB},
        {"name": "small:3b", "size": 2 * GB},
        {"name": "tiny:1b", "size": GB},
    ]
    server = OllamaServer(ollama.host, 5)

    assert ChatModel(server, None).identify(Task()).name == "small:3b"
    assert ChatModel(server, "hosted").identify(Task()).remote


@pytest.mark.parametrize(
    ("others", "chosen"),
    [
        ([{"name": "qwen3:4b-instruct", "size": 2 * GB}], "qwen3:4b-instruct"),
        ([], "gemma3:4b"),
    ],
)
def test_the_default_is_the_suggested_model_or_else_one_that_does_not_think(ollama, others, chosen):
    ollama.models = [
        {"name": "deepseek-r1:8b", "size": 5 * GB},
        {"name": "qwen3:8b", "size": 5 * GB},
        {"name": "mine:latest", "size": 4 * GB, "capabilities": ["completion", "thinking"]},
        {"name": "gemma3:4b", "size": 3 * GB},
        *others,
    ]

    assert ChatModel(OllamaServer(ollama.host, 5), None).identify(Task()).name == chosen


def test_requests_are_bounded_and_bypass_a_proxy(garden, choice, ollama, monkeypatch):
    proxy = ScriptedOllama()
    for name in ("HTTP_PROXY", "http_proxy"):
        monkeypatch.setenv(name, proxy.host)
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)

    process(garden, choice, limit=1)

    proxy.stop()
    [request] = ollama.requests
    assert proxy.requests == []
    assert request["think"] is False
    assert request["options"] == {"num_ctx": 4096, "num_predict": 400, "temperature": 0}
