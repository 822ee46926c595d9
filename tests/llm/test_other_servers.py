import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from unittest import mock

import pytest

from amem_desktop.engine.engine import Engine
from amem_desktop.errors import InvalidRequestError, ModelUnavailableError
from amem_desktop.jobs.task import Task
from amem_desktop.llm import parallelism
from amem_desktop.notes.refining import operations as refining
from amem_desktop.vault.settings import JudgeKind, ModelChoice
from tests.bench import parallel
from tests.support.samples import add_turns, ask, configure, wait_for
from tests.support.scripted_ollama import MODEL, Reply
from tests.support.word_embedder import STAND_INS

KEY = "sk-heron-4242"


@pytest.fixture
def openai(ollama):
    ollama.key = KEY
    return ModelChoice(MODEL, f"{ollama.host}/v1", KEY)


@pytest.mark.parametrize(
    "name", ["/models/Qwen3-8B", r"C:\My Models\q.gguf", "./q4 k m.gguf", "a+b"]
)
def test_a_model_can_be_named_by_its_path(garden, ollama, name):
    ollama.models.append({"name": name})
    configure(garden, host=f"{ollama.host}/v1", model=name)

    assert garden.refinement.process(1, ModelChoice(), False, Task()).refined == 1
    assert ollama.requests[0]["model"] == name


def test_an_openai_server_refines_judges_and_answers(garden, ollama, openai):
    ollama.script("construct", Reply(done_reason="length"))
    configure(garden, judge=JudgeKind.LANGUAGE_MODEL)

    report = garden.refinement.process(None, openai, False, Task())
    exchange = ask(garden, "In which city is the recital?", openai)

    assert (report.refined, len(ollama.asked("construct"))) == (4, 5)
    assert report.prompt_tokens == 100 * report.model_calls
    assert exchange.citations
    assert len({each.score for each in exchange.evidence}) > 1


def test_a_key_is_asked_for_and_never_stored_even_if_the_server_repeats_it(
    garden, ollama, openai, vault
):
    with pytest.raises(ModelUnavailableError, match="AMEM_API_KEY"):
        garden.refinement.process(1, replace(openai, api_key=""), False, Task())
    with pytest.raises(InvalidRequestError, match="cannot hold a key"):
        configure(garden, host=f"https://me:{KEY}@box/v1")
    ollama.script("construct", *[Reply(status=500, error={"message": f"Bad {KEY}"})] * 3)

    garden.refinement.process(1, openai, False, Task())

    assert garden.notes.detail(1).failure == "The server reported “Bad …”."
    garden.close()
    assert not any(KEY.encode() in p.read_bytes() for p in vault.rglob("*") if p.is_file())
    assert KEY not in repr(openai)


@pytest.mark.parametrize("in_background", [False, True])
def test_as_many_requests_as_allowed_are_under_way_and_no_more(
    garden, ollama, choice, in_background
):
    held = [Reply(held=True) for _ in range(4)]
    ollama.script("construct", *held)
    configure(garden, parallel_requests=3)
    if in_background:
        garden.refinement.enqueue(None)
        garden.subscribe(choice, lambda _: None)
    else:
        threading.Thread(
            target=garden.refinement.process, args=(None, choice, False, Task())
        ).start()

    assert all(each.reached.wait(30) for each in held[:3])
    assert not held[3].reached.wait(0.3)
    for each in held:
        each.release.set()

    wait_for(lambda: garden.vault.status().refined == 4)
    assert len(ollama.asked("construct")) == 4


def test_parallel_requests_write_what_one_at_a_time_does(engine, ollama, tmp_path):
    ollama.latency = 0.02
    with closing(Engine(tmp_path / "alone", STAND_INS)) as alone:
        for each, requests in ((alone, 1), (engine, 8)):
            add_turns(each, tmp_path, parallel.turns(24))
            assert parallel.refine(each, ollama, requests).evolved > 10

        assert parallel.written(engine) == parallel.written(alone)
    assert len(ollama.asked("construct")) == 2 * 24
    assert engine.vault.check() == []


@pytest.mark.parametrize(("slots", "found"), [(1, 1), (4, 4), (64, 16)])
def test_the_requests_that_a_server_rewards_are_found(monkeypatch, slots, found):
    monkeypatch.setattr(parallelism, "_requests_a_second", lambda _, count, task: min(count, slots))

    assert parallelism.rewarded_parallelism(mock.Mock(), Task()) == found


@pytest.mark.parametrize(("chosen", "used"), [(1, 4), (2, 2)])
def test_a_long_queue_measures_its_server_once_unless_the_user_chose(
    garden, choice, monkeypatch, chosen, used
):
    monkeypatch.setattr(refining, "_WORTH_MEASURING", 2)
    monkeypatch.setattr(refining, "rewarded_parallelism", measure := mock.Mock(return_value=4))
    configure(garden, parallel_requests=chosen)

    for _ in range(2):
        assert garden.refinement.process(2, choice, False, Task()).refined == 2

    assert garden.vault.settings().parallel_requests == used
    assert measure.call_count == (chosen == 1)


def test_a_refused_request_lets_the_accepted_ones_finish(garden, ollama, choice):
    ollama.script("construct", accepted := Reply(held=True), refused := Reply(status=403))
    configure(garden, parallel_requests=2)
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(garden.refinement.process, None, choice, False, Task())
        assert refused.reached.wait(30)
        wait_for(lambda: len(garden.refinement._line.members) == 1)
        accepted.release.set()

        assert isinstance(running.exception(30), ModelUnavailableError)
    assert garden.vault.status().refined == 1


def test_the_status_is_remote_if_only_the_strategy_model_is(engine, ollama, choice):
    ollama.models.append({"name": "big:cloud", "size": 1})
    assert not engine.refinement.model_status(choice).remote

    configure(engine, strategy_model="big:cloud")

    assert engine.refinement.model_status(choice).remote


@pytest.mark.parametrize("address", [f"htps://me:{KEY}@box/v1", f"https://box:port/v1?key={KEY}"])
def test_no_message_repeats_a_key_in_an_address(engine, address):
    with pytest.raises(InvalidRequestError, match="cannot hold a key"):
        configure(engine, host=address)
