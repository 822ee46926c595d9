import json
import os
import shutil
import subprocess
import sys
import time

import local_ollama
import pytest
from typer.testing import CliRunner

from amem_desktop.cli.main import app
from amem_desktop.engine.engine import Engine
from amem_desktop.erasure.records import Erasure
from amem_desktop.errors import AmemError
from amem_desktop.jobs.task import Task
from amem_desktop.llm.servers import chat_model, openai_server, refusals
from amem_desktop.service import client, maintenance
from amem_desktop.service.client import stop_engine
from amem_desktop.vault.settings import ModelChoice
from amem_desktop.vault.storage.database import Database
from tests.support.agent import Agent
from tests.support.samples import GARDEN, add_turns
from tests.support.scripted_ollama import MODEL, ScriptedOllama
from tests.support.word_embedder import STAND_INS

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"real_amem", "real_ollama"} & set(item.fixturenames):
            item.add_marker("real_model")
        if "real_ollama" in item.fixturenames:
            item.add_marker("real_ollama")


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, tmp_path):
    """No test may reach the user's vault, preferences or model."""
    monkeypatch.setenv("AMEM_VAULT", str(tmp_path / "vault"))
    monkeypatch.setenv("AMEM_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("AMEM_MODEL", raising=False)
    monkeypatch.delenv("AMEM_API_KEY", raising=False)
    monkeypatch.delenv("OLLAMA_HOST", raising=False)


@pytest.fixture
def live_in():
    """Sets the time zone of this process and of those that it starts."""
    if not hasattr(time, "tzset"):
        pytest.skip("Windows cannot change a process's time zone.")
    with pytest.MonkeyPatch.context() as patch:
        yield lambda zone: (patch.setenv("TZ", zone), time.tzset())
    time.tzset()


@pytest.fixture
def vault(tmp_path):
    yield tmp_path / "vault"
    stop_engine(tmp_path / "vault")


@pytest.fixture
def ollama(monkeypatch, _own_environment):
    # What was learnt about an earlier test's server, which may have had the same port.
    refusals._not_before.clear()
    chat_model._ignoring_schemas.clear()
    openai_server._rejected_fields.clear()
    server = ScriptedOllama()
    monkeypatch.setenv("OLLAMA_HOST", server.host)
    yield server
    server.stop()


@pytest.fixture
def choice(ollama):
    return ModelChoice(MODEL, ollama.host)


@pytest.fixture(scope="session")
def _empty_vault(tmp_path_factory):
    """Copying it is quicker than running every migration for every test."""
    Database(folder := tmp_path_factory.mktemp("empty")).close()
    return folder


@pytest.fixture
def open_engine(vault, _empty_vault):
    """Opens the vault in this process with the stand-in embedder, closing the engine before."""
    opened = []

    def open_again():
        if opened:
            opened.pop().close()
        if not vault.exists():
            shutil.copytree(_empty_vault, vault)
        opened.append(Engine(vault, STAND_INS))
        return opened[0]

    yield open_again
    for engine in opened:
        engine.close()


@pytest.fixture
def engine(open_engine):
    return open_engine()


@pytest.fixture
def other(tmp_path):
    """A second, empty vault."""
    engine = Engine(tmp_path / "other", STAND_INS)
    yield engine
    engine.close()


@pytest.fixture
def garden(engine, tmp_path):
    """An engine with four drafts, whose ids are 1 to 4, and one turn of small talk."""
    add_turns(engine, tmp_path, GARDEN)
    return engine


def _outcome(arguments, status, stdout, stderr, fails):
    """With --json it is each line's object."""
    assert (status != 0) == fails, stderr
    if fails:
        return stderr
    return (
        [json.loads(line) for line in stdout.split("\n")[:-1]] if "--json" in arguments else stdout
    )


@pytest.fixture
def amem(vault, ollama, monkeypatch):
    """Runs a command in this process, on an engine of its own with the stand-in models."""
    monkeypatch.setattr(client, "connect", lambda folder: Engine(folder, STAND_INS))

    def run(*arguments, fails=False):
        done = CliRunner().invoke(app, list(map(str, arguments)))
        if not isinstance(done.exception, AmemError | SystemExit | None):
            raise done.exception
        error = f"{done.exception}\n" if isinstance(done.exception, AmemError) else ""
        return _outcome(arguments, done.exit_code, done.stdout, done.stderr + error, fails)

    return run


@pytest.fixture
def real_amem(vault, ollama):
    """Runs the real command, with the real engine process and the real models."""

    def run(*arguments, fails=False):
        command = [sys.executable, "-m", "amem_desktop", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        return _outcome(arguments, done.returncode, done.stdout, done.stderr, fails)

    return run


@pytest.fixture(scope="session")
def real_ollama():
    model = local_ollama.MODELS["360m"]
    try:
        with local_ollama.serving(model) as host:
            yield ModelChoice(model.name, host)
    except local_ollama.OllamaSetupError as error:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"No real Ollama could be provided: {error}")


@pytest.fixture
def tool(engine, choice):
    return Agent(engine, choice)


@pytest.fixture
def erase(open_engine, vault):
    def close_erase_and_open(engine, **chosen):
        previewed = engine.erasure.preview(Erasure(**chosen))
        engine.close()
        assert maintenance.erase(vault, Erasure(**chosen), Task()) == previewed
        reopened = open_engine()
        assert reopened.vault.check() == []
        return reopened

    return close_erase_and_open
