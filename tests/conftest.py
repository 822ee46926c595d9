"""Slow libraries are imported inside fixtures, since the workers start only after this loads."""

import gc
import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import closing
from unittest import mock

import local_ollama
import pytest
from typer.testing import CliRunner

from amem_desktop.cli import shell
from amem_desktop.cli.main import app
from amem_desktop.engine.engine import Engine
from amem_desktop.erasure.records import Erasure
from amem_desktop.errors import AmemError
from amem_desktop.jobs.task import Task
from amem_desktop.service import client, maintenance
from amem_desktop.service.client import stop_engine
from amem_desktop.vault.settings import ModelChoice
from amem_desktop.vault.storage import database
from amem_desktop.vault.storage.database import Database
from tests.support.samples import GARDEN, add_turns, write_log
from tests.support.scripted_ollama import MODEL, ScriptedOllama
from tests.support.word_embedder import STAND_INS

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["AMEM_LANGUAGE"] = "en"

# A test's vault is too small to gain from threads, and need not survive a power cut.
_QUICK_DATABASE = {"threads": 1, "async_threads": 0, "fsync_mode": "NONE"}


def pytest_configure(config):
    """The workers inherit these variables. Each has one core, so more threads only compete."""
    if config.getoption("numprocesses", None):
        os.environ.setdefault("OMP_NUM_THREADS", "1")
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        # Planning a query makes many small allocations, and glibc caches only 7 of each size.
        os.environ.setdefault("GLIBC_TUNABLES", "glibc.malloc.tcache_count=4096")


def pytest_collection_finish():
    gc.freeze()  # or every full collection would scan all the imported modules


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


@pytest.fixture(autouse=True)
def _quick_database(request, monkeypatch):
    """Only in this process: an engine in a process of its own has the app's settings."""
    if not request.node.get_closest_marker("real_database"):
        monkeypatch.setattr(database, "_CONFIG", database._CONFIG | _QUICK_DATABASE)


@pytest.fixture
def live_in():
    """Sets the time zone of this process and of those that it starts."""
    if not hasattr(time, "tzset"):
        pytest.skip("Windows cannot change a process's time zone.")
    with pytest.MonkeyPatch.context() as patch:
        yield lambda zone: (patch.setenv("TZ", zone), time.tzset())
    time.tzset()


@pytest.fixture
def home(monkeypatch, tmp_path):
    """A home folder without any other program's files."""
    (folder := tmp_path / "user").mkdir()
    for name in ("HOME", "USERPROFILE", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(folder))
    for name in ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "COPILOT_HOME"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture
def vault(tmp_path):
    yield tmp_path / "vault"
    stop_engine(tmp_path / "vault")


@pytest.fixture
def ollama(monkeypatch, _own_environment):
    from amem_desktop.llm.servers import chat_model, openai_server, refusals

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


@pytest.fixture(scope="session")
def _garden_vault(tmp_path_factory):
    folder = tmp_path_factory.mktemp("garden")
    with closing(Engine(folder / "vault", STAND_INS)) as engine:
        add_turns(engine, folder, GARDEN)
    return folder / "vault"


def _engine_on_copy(template, vault):
    """The template's format is known, and checking it would open the file a second time."""
    shutil.copytree(template, vault)
    with mock.patch.object(database, "_supported_version", lambda _, latest: latest):
        return Engine(vault, STAND_INS)


@pytest.fixture
def open_engine(request, vault, _empty_vault):
    """Opens the vault in this process with the stand-in embedder, closing the engine before."""
    opened = []

    def open_again():
        if opened:
            opened.pop().close()
        if vault.exists():
            opened.append(Engine(vault, STAND_INS))
        else:
            has_garden = "garden" in request.fixturenames
            template = request.getfixturevalue("_garden_vault") if has_garden else _empty_vault
            opened.append(_engine_on_copy(template, vault))
        return opened[0]

    yield open_again
    for engine in opened:
        engine.close()


@pytest.fixture
def engine(open_engine):
    return open_engine()


@pytest.fixture
def other(tmp_path, _empty_vault):
    """A second, empty vault."""
    engine = _engine_on_copy(_empty_vault, tmp_path / "other")
    yield engine
    engine.close()


@pytest.fixture
def garden(engine, tmp_path):
    """An engine with four drafts, whose ids are 1 to 4, and one turn of small talk."""
    write_log(tmp_path / "log.jsonl", GARDEN)
    with engine._vault.write() as session:  # as if this test had imported that file
        session.run("UPDATE sources SET folder = ?", tmp_path.name)
    # Load the indexes, so that a test's changes must update them.
    engine._keywords.catch_up()
    engine._embeddings.space().note_ids()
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
    monkeypatch.setattr(shell, "start_engine_early", lambda folder: None)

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
    from tests.support.agent import Agent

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
