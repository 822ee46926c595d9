"""AMEM_API_KEY goes only to the server that it was given for."""

import pytest

from amem_desktop.errors import ModelUnavailableError
from amem_desktop.system.folders import config_folder
from amem_desktop.vault.settings import ModelChoice
from tests.support.samples import GARDEN, configure, export, import_files, process, write_log
from tests.support.scripted_ollama import Reply, ScriptedOllama

KEY = "sk-heron-4242"


@pytest.fixture
def second():
    server = ScriptedOllama()
    yield server
    server.stop()


@pytest.fixture
def first(garden, ollama):
    ollama.key = KEY
    configure(garden, host=f"{ollama.host}/v1")
    return ollama


def keys_sent_to(server):
    assert server.headers
    return {each["Authorization"] for each in server.headers} - {None}


def test_the_key_does_not_follow_a_change_of_server_even_in_a_new_client(garden, first, second):
    assert process(garden, ModelChoice(api_key=KEY), 1).refined == 1

    configure(garden, host=f"{second.host}/v1")
    process(garden, ModelChoice(api_key=KEY), 1)
    configure(garden, host=f"{first.host}/v1")
    process(garden, ModelChoice(host=f"{second.host}/v1", api_key=KEY), 1)

    assert keys_sent_to(second) == set()
    assert process(garden, ModelChoice(api_key=KEY), 1).refined == 1
    kept = [path for path in config_folder().rglob("*") if path.is_file()]
    assert kept
    assert not any(KEY in f"{path}{path.read_text()}" for path in kept)


def test_an_unused_key_does_not_go_to_a_server_that_was_chosen_later(garden, first, second):
    running_client = ModelChoice(api_key=KEY)

    configure(garden, host=f"{second.host}/v1")
    process(garden, running_client, 1)

    assert keys_sent_to(second) == set()


def test_another_vault_or_its_archive_does_not_get_the_key(garden, first, second, other, tmp_path):
    process(garden, ModelChoice(api_key=KEY), 1)
    configure(garden, host=f"{second.host}/v1")
    export(garden, "archive", tmp_path / "vault.zip")

    configure(other, host=f"{first.host}/v1")
    import_files(other, tmp_path / "vault.zip")
    assert process(other, ModelChoice(api_key=KEY), 1).refined == 1
    configure(other, host=f"{second.host}/v1")
    process(other, ModelChoice(api_key=KEY), 1)

    assert keys_sent_to(second) == set()


@pytest.mark.parametrize("purpose", ["list", "construct"])
def test_a_redirect_is_named_and_not_followed(garden, first, second, purpose):
    first.script(purpose, Reply(status=307, headers={"Location": f"{second.host}/v1/models"}))

    with pytest.raises(ModelUnavailableError, match=f"redirects to {second.host}"):
        process(garden, ModelChoice(api_key=KEY), 1)

    assert second.headers == []


def test_commands_give_a_key_to_a_second_server_only_when_told(
    amem, ollama, second, tmp_path, monkeypatch
):
    ollama.key = second.key = KEY
    monkeypatch.delenv("OLLAMA_HOST")
    amem("import", write_log(tmp_path / "log.jsonl", GARDEN))
    amem("models", "--server", f"{ollama.host}/v1")
    monkeypatch.setenv("AMEM_API_KEY", KEY)
    assert amem("process", "--limit", 1, "--json")[0]["refined"] == 1

    amem("models", "--server", f"{second.host}/v1")
    assert "amem models --send-key" in amem("process", fails=True)
    assert keys_sent_to(second) == set()

    amem("models", "--send-key")
    assert amem("process", "--limit", 1, "--json")[0]["refined"] == 1
    second.script("construct", *[Reply("", done_reason="length", thought="Hmm")] * 3)
    assert "spent its reply on thinking" in amem("process", "--limit", 1, "--json", fails=True)
