from dataclasses import replace

import pytest

from amem_desktop.engine.model_records import OfferedModel
from amem_desktop.errors import (
    BadReplyError,
    CancelledError,
    InvalidRequestError,
    ModelUnavailableError,
)
from amem_desktop.jobs.task import Progress, Task
from amem_desktop.llm.servers import http_server
from amem_desktop.vault.settings import ModelChoice, Settings
from tests.support.samples import GARDEN, import_files, write_log
from tests.support.scripted_ollama import MODEL, Pull, Reply
from tests.support.vault_state import vault_state


def test_a_survey_lists_writers_with_the_local_ones_first(engine, ollama):
    ollama.models = [
        {"name": "hosted:latest", "size": 900, "remote_host": "elsewhere"},
        {"name": "nomic-embed-text:latest", "size": 800},
        {"name": "minilm:latest", "size": 700, "details": {"family": "bert"}},
        {"name": "vectors:latest", "size": 600, "capabilities": ["embedding"]},
        {"name": "small:3b", "size": 500, "capabilities": ["completion"]},
    ]

    survey = engine.models.survey(ModelChoice(host=ollama.host))

    assert survey.models == (
        OfferedModel("small:3b", 500, remote=False),
        OfferedModel("hosted:latest", 900, remote=True),
    )
    assert survey.current == "small:3b"


def test_every_model_of_another_computer_is_remote(engine, choice, monkeypatch):
    monkeypatch.setattr(http_server, "is_on_this_computer", lambda _: False)
    monkeypatch.setenv("no_proxy", "*")

    survey = engine.models.survey(choice)

    assert survey.remote
    assert survey.models == (OfferedModel(MODEL, 1, remote=True),)


def test_a_pull_reports_bytes_and_takes_a_pasted_command(engine, choice, ollama):
    ollama.script("pull", Pull(size=1000))
    seen = []

    assert engine.models.pull(" ollama run tiny ", choice, Task(seen.append)) == "tiny:latest"

    assert ollama.pulled == ["tiny"]
    assert [each.done for each in seen if each.total == 1000] == [0, 500, 1000]
    assert seen[-1] == Progress("Checking the download")


@pytest.mark.parametrize(
    ("pull", "message"),
    [
        (Pull(broken=True), "was interrupted; start it again"),
        (Pull(error="pull model manifest: file does not exist"), "no model named tiny"),
        (Pull(error="pull model manifest: dial tcp: no such host"), "check the connection"),
        (Pull(error="write: no space left on device"), "no room"),
        (Pull(error="digest mismatch"), "reported “digest mismatch”"),
    ],
)
def test_a_failed_pull_says_why(engine, choice, ollama, pull, message):
    ollama.script("pull", pull)

    with pytest.raises(ModelUnavailableError, match=message):
        engine.models.pull("tiny", choice, Task())


def test_pulling_an_embedder_or_a_bad_name_is_explained(engine, choice, ollama):
    with pytest.raises(ModelUnavailableError, match="only embeds"):
        engine.models.pull("nomic-embed-text", choice, Task())
    for name in ("", "two words", "모델"):
        with pytest.raises(InvalidRequestError, match="a model's name"):
            engine.models.pull(name, choice, Task())

    assert ollama.pulled == ["nomic-embed-text"]


def test_a_pull_stops_when_cancelled(engine, choice, ollama):
    ollama.script("pull", Pull(held=True))
    task = Task(lambda progress: progress.done and task.cancel())

    with pytest.raises(CancelledError):
        engine.models.pull("tiny", choice, task)


def test_a_trial_describes_a_turn_of_the_vault_and_changes_nothing(garden, choice):
    before = vault_state(garden), garden.vault.status(), garden.history.activity(9, None)

    trial = garden.models.try_out(choice, Task())

    assert (trial.speaker, trial.text) in GARDEN
    assert trial.text in trial.description.context
    assert (trial.from_sample, trial.drafts_left) == (False, 4)
    assert (vault_state(garden), garden.vault.status(), garden.history.activity(9, None)) == before


def test_a_trial_uses_the_sample_only_until_there_are_turns(engine, choice, tmp_path):
    trial = engine.models.try_out(choice, Task())
    assert (trial.from_sample, trial.speaker, trial.drafts_left) == (True, "Hana", 0)

    import_files(engine, write_log(tmp_path / "log.jsonl", GARDEN))

    trial = engine.models.try_out(choice, Task())
    assert (trial.speaker, trial.text) in GARDEN


def test_a_trial_of_a_poor_model_says_so(garden, choice, ollama):
    ollama.script("construct", *[Reply("nonsense")] * 3)

    with pytest.raises(BadReplyError, match=f"{MODEL} wrote no usable note"):
        garden.models.try_out(choice, Task())


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"host": " "}, "Give the server's address"),
        ({"host": "box:port"}, "not a server address"),
        ({"host": "my box"}, "not a server address"),
        ({"host": "ftp://box"}, "not an http"),
        ({"model": "two words"}, "not a model's name"),
        ({"reply_timeout": 0}, "from 1 to 3,600"),
        ({"reply_timeout": float("nan")}, "from 1 to 3,600"),
    ],
)
def test_wrong_settings_are_refused_whole(engine, wrong, message):
    with pytest.raises(InvalidRequestError, match=message):
        engine.vault.set_settings(Settings(refine_continuously=True, **wrong))

    assert engine.vault.settings() == Settings()


def test_settings_are_tidied_and_outlast_the_engine(garden, open_engine):
    before = garden.vault.settings()

    garden.vault.set_settings(Settings(" ", " localhost:9/ ", 30, embedder="other", paused=True))

    expected = replace(before, host="http://localhost:9", reply_timeout=30)
    assert open_engine().vault.settings() == expected
