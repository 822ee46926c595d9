"""Secrets are masked in all that goes to a remote model. The keys here are invented."""

import json

import pytest

from amem_desktop.episodes.records import Episode, EpisodeQuery, Step
from amem_desktop.jobs.task import Task
from amem_desktop.llm.servers import http_server
from amem_desktop.vault.settings import JudgeKind, ModelChoice
from amem_desktop.workspace.records import Budget
from tests.support.samples import add_turns, ask, configure, note, process
from tests.support.scripted_ollama import MODEL, purpose_of

PASSWORD, TOKEN = "Zq7vT2mXw9pLk4", "f3K9xQ2mZ7bL1cV8nR4tY6uW0aE5sD"
TURNS = [
    ("Mina", f"The staging database is postgres://app:{PASSWORD}@db/shop since Monday."),
    ("Mina", "Which one?"),
    ("Mina", f'The staging database moved on Friday, so set DB_PASSWORD="{PASSWORD}" again.'),
    ("Theo", f"Deploy the staging database with Authorization: Bearer {TOKEN} please."),
    ("Theo", f"The staging database still takes {PASSWORD}, I tried it."),
]


def everything_sent(engine, ollama, choice, folder):
    add_turns(engine, folder, TURNS)
    configure(engine, judge=JudgeKind.LANGUAGE_MODEL)
    step = Step(f"curl -H 'Authorization: Bearer {TOKEN}' deploy")
    engine.episodes.record(Episode("Deploy", (step,), start="The build is green.", reward=1))

    process(engine, choice)
    ask(engine, "Where is the staging database?", choice)
    engine.workspace.run(Budget(every_turn=True), choice, Task())
    engine.episodes.advise(EpisodeQuery("The build is green."), choice, Task())

    purposes = set(map(purpose_of, ollama.requests))
    assert purposes >= {"construct", "link", "judge", "answer", "workspace", "advise"}
    return json.dumps(ollama.requests).casefold()


@pytest.mark.parametrize("path", ["", "/v1"])
@pytest.mark.parametrize("where", ["cloud", "another computer"])
def test_a_remote_model_gets_no_secret(engine, ollama, tmp_path, monkeypatch, where, path):
    name = "big:cloud" if where == "cloud" else MODEL
    ollama.models = [{"name": name}]
    if where == "another computer":
        monkeypatch.setattr(http_server, "is_on_this_computer", lambda _: False)
        monkeypatch.setenv("no_proxy", "*")

    sent = everything_sent(engine, ollama, ModelChoice(name, ollama.host + path), tmp_path)

    assert "[secret]" in sent
    assert [each for each in (PASSWORD, TOKEN) if each[:8].casefold() in sent] == []
    assert PASSWORD in note(engine, 1).content


def test_a_local_model_gets_the_true_text(engine, ollama, choice, tmp_path):
    sent = everything_sent(engine, ollama, choice, tmp_path)

    assert PASSWORD.casefold() in sent
    assert TOKEN.casefold() in sent
    assert "[secret]" not in sent
