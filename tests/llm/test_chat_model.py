"""Real servers' habits, through Ollama's API and through OpenAI's."""

import json
import os
import subprocess
import sys
from email.utils import formatdate
from types import SimpleNamespace

import pytest

from amem_desktop.errors import BadReplyError, CancelledError, ModelUnavailableError, NoReplyError
from amem_desktop.jobs.task import Task
from amem_desktop.llm.language_models import PROBE
from amem_desktop.llm.records import Prompt
from amem_desktop.llm.servers import http_server, refusals, servers
from amem_desktop.vault.settings import ModelChoice, Settings
from tests.support.samples import process
from tests.support.scripted_ollama import MODEL, Reply, ScriptedOllama

READY = '{"ready": true}'
JUDGING = Prompt("judge", "Say yes or no.", "Question: figs\nMessage: figs", {}, 1)


def model_at(host):
    return servers.language_model(ModelChoice(MODEL, host).over(Settings()))


@pytest.fixture(params=["", "/v1"])
def host(request, ollama):
    return ollama.host + request.param


@pytest.fixture
def model(host):
    return model_at(host)


@pytest.fixture
def waits(monkeypatch):
    """The seconds that tasks have slept, on a clock that only sleeping moves."""
    slept = []
    clock = SimpleNamespace(monotonic=lambda: sum(slept), time=lambda: 1_000_000)
    monkeypatch.setattr(refusals, "time", clock)
    monkeypatch.setattr(Task, "sleep", lambda _, seconds: slept.append(seconds))
    return slept


def test_openais_protocol_turns_thinking_off(ollama):
    model = model_at(f"{ollama.host}/v1")

    model.complete(PROBE, Task())
    model.chance_of_yes(JUDGING, Task())

    assert [
        (each["reasoning_effort"], each["chat_template_kwargs"]) for each in ollama.requests
    ] == [("none", {"enable_thinking": False})] * 2


@pytest.mark.parametrize(
    ("unknown", "kept"),
    [
        ({"reasoning_effort": "reasoning_effort must be low or high"}, "chat_template_kwargs"),
        ({"chat_template_kwargs": "Unrecognized: chat_template_kwargs"}, "reasoning_effort"),
        ({"chat_template_kwargs": "Bad request"}, "response_format"),
        ({"stream_options": "No stream_options", "reasoning_effort": "No."}, "response_format"),
    ],
)
def test_a_field_that_the_server_rejects_is_left_out_from_then_on(ollama, unknown, kept):
    ollama.unknown_fields = unknown
    assert model_at(f"{ollama.host}/v1").complete(PROBE, Task()).text == READY
    ollama.authorizations.clear()

    model_at(f"{ollama.host}/v1").complete(PROBE, Task())

    assert len(ollama.authorizations) == 1
    assert kept in ollama.requests[-1]


def test_a_rejected_prompt_does_not_turn_thinking_back_on(ollama):
    model = model_at(f"{ollama.host}/v1")
    ollama.script("probe", *[Reply(status=400, error="too long")] * 2)
    with pytest.raises(NoReplyError, match="too long"):
        model.complete(PROBE, Task())

    model.complete(PROBE, Task())

    assert ollama.requests[-1]["reasoning_effort"] == "none"


@pytest.mark.parametrize(
    "reply",
    [
        Reply("", thought=READY),
        Reply(READY, thought="Let me see."),
        Reply(f"<think>Is it {{ready}}?</think>{READY}"),
        Reply(f"Well, is it?</think>{READY}"),
    ],
)
def test_a_reply_is_found_among_the_thinking(model, ollama, reply):
    ollama.script("probe", reply)

    found = model.complete(PROBE, Task())

    assert (found.text, found.lost_to_thinking) == (READY, False)


@pytest.mark.parametrize(
    "reply",
    [
        Reply("", done_reason="length", thought="Okay, so"),
        Reply('{"keyw', done_reason="length", thought="Okay, so"),
        Reply("<think>Okay, so", done_reason="length"),
        Reply("", thought="Okay, so"),
    ],
)
def test_thinking_is_named_when_it_takes_the_reply(garden, ollama, host, reply):
    ollama.script("construct", *[reply] * 3)

    report = process(garden, ModelChoice(MODEL, host), limit=1)

    assert f"{MODEL} spent its reply on thinking" in report.last_failure


def test_a_judge_that_begins_to_think_gives_no_score(model, ollama):
    ollama.script("judge", Reply({"<think>": 0.99, "Yes": 0.001}))

    with pytest.raises(BadReplyError, match="thinking"):
        model.chance_of_yes(JUDGING, Task())


def test_the_schema_is_spelled_out_once_a_server_has_ignored_it(garden, ollama, host):
    note = {"keywords": ["tomato"], "context": "Mina has tomato seedlings.", "tags": ["garden"]}
    fenced = f"Here it is:\n```json\n{json.dumps(note)}\n```"
    ollama.script("construct", Reply("Mina has tomato seedlings."), Reply(fenced))

    report = process(garden, ModelChoice(MODEL, host), limit=2)

    spelled = [
        '"required":["keywords"' in each["messages"][0]["content"] for each in ollama.requests
    ]
    assert (report.refined, spelled) == (2, [False, True, True])


def test_a_cloud_model_is_told_the_schema_at_once_and_a_local_one_never(ollama):
    ollama.models.append({"name": "big:cloud"})
    for name in ("big:cloud", MODEL, MODEL):
        servers.language_model(ModelChoice(name, ollama.host).over(Settings())).complete(
            PROBE, Task()
        )

    spelled = ["Schema" in each["messages"][0]["content"] for each in ollama.requests]
    assert spelled == [True, False, False]


ODD_REPLIES = [
    *("null", "[1]", "7", "{}", "<html><body>Sign in</body></html>", "data: null\n\n"),
    *('data: {"choices": [null]}\n\n', 'data: {"choices": [{"delta": {"content": 7}}]}\n\n'),
]


@pytest.mark.parametrize("body", ODD_REPLIES)
def test_a_reply_of_another_shape_is_a_clear_error(model, ollama, body):
    for purpose in ("list", "probe", "judge"):
        ollama.script(purpose, Reply(body=body))

    with pytest.raises(ModelUnavailableError, match=r"does not answer as|lists no models|has none"):
        model.identify(Task())
    with pytest.raises(NoReplyError, match=r"not in \w+'s format"):
        model.complete(PROBE, Task())
    with pytest.raises(NoReplyError, match=r"not in \w+'s format"):
        model.chance_of_yes(JUDGING, Task())


@pytest.mark.parametrize(
    ("reply", "told"),
    [
        (Reply(status=500, body="null"), "HTTP 500"),
        (Reply(status=504, body="<html>Gateway Time-out</html>"), "HTTP 504"),
        (Reply(status=500, body='{"detail": "No memory"}'), "No memory"),
        (Reply(error="No memory"), "No memory"),
    ],
)
def test_a_servers_error_is_quoted_if_it_says_anything(model, ollama, reply, told):
    ollama.script("probe", reply)

    with pytest.raises(NoReplyError, match=f"reported “{told}”"):
        model.complete(PROBE, Task())


@pytest.mark.parametrize("retry_after", ["60", formatdate(1_000_060, usegmt=True)])
def test_retry_after_is_obeyed(model, ollama, waits, retry_after):
    ollama.script("probe", Reply(status=429, headers={"Retry-After": retry_after}))

    assert model.complete(PROBE, Task()).text == READY
    assert (waits, len(ollama.requests)) == ([60], 2)


def test_a_wait_is_told_and_can_be_cancelled_and_holds_for_every_request(garden, host, ollama):
    ollama.script("probe", Reply(status=429, headers={"Retry-After": "170"}))
    task = Task(lambda progress: "a wait of 170 s" in progress.stage and task.cancel())

    with pytest.raises(CancelledError):
        model_at(host).complete(PROBE, task)

    asked = len(ollama.headers)
    assert "is busy" in garden.refinement.model_status(ModelChoice(MODEL, host)).problem
    assert len(ollama.headers) == asked


def test_a_long_wait_ends_process_unless_it_was_told_to_wait(garden, host, ollama, waits):
    ollama.script("construct", Reply(status=429, headers={"Retry-After": "600"}))
    with pytest.raises(ModelUnavailableError, match="a wait of 600 s"):
        process(garden, ModelChoice(MODEL, host))

    report = garden.refinement.process(1, ModelChoice(MODEL, host), True, Task())

    assert (report.refined, sum(waits), len(ollama.headers)) == (1, 600, 4)


def test_a_server_that_is_loading_its_model_is_said_to_be(model, ollama, waits):
    loading = Reply(status=503, error={"code": 503, "message": "Loading model"})
    ollama.script("list", *[loading] * 5)

    with pytest.raises(ModelUnavailableError, match="still loading its model"):
        model.identify(Task())

    assert model.identify(Task()).name == MODEL
    assert waits == [1, 2, 4, 1]


def test_no_proxy_or_certificate_variable_disables_a_model_on_this_computer(ollama):
    """In a new process, since importing the `ollama` package reads them."""
    broken = {"ALL_PROXY": "socks://127.0.0.1:9", "NO_PROXY": "[::1]", "SSL_CERT_FILE": "/gone.pem"}
    script = (
        "import sys; from tests.llm.test_chat_model import *\n"
        "for host in sys.argv[1:]: print(model_at(host).complete(PROBE, Task()).text)"
    )
    command = [sys.executable, "-c", script, ollama.host, f"{ollama.host}/v1"]
    environment = os.environ | broken | {name.lower(): value for name, value in broken.items()}

    assert subprocess.check_output(command, env=environment, text=True).splitlines() == [READY] * 2


def test_another_computer_is_reached_through_the_proxy(host, ollama, monkeypatch):
    monkeypatch.setattr(http_server, "is_on_this_computer", lambda _: False)
    monkeypatch.setenv("no_proxy", "[::1]")
    monkeypatch.setenv("http_proxy", "socks://me:hunter2@127.0.0.1:9")
    with pytest.raises(ModelUnavailableError, match="correct HTTP_PROXY") as refused:
        model_at(host).identify(Task())
    proxy = ScriptedOllama()
    proxy.script("list", Reply(status=502, error="The proxy was here"))
    monkeypatch.setenv("http_proxy", proxy.host)

    with pytest.raises(ModelUnavailableError, match="The proxy was here"):
        model_at(host).identify(Task())

    proxy.stop()
    assert "hunter2" not in str(refused.value)
    assert ollama.headers == []


def test_nothing_meant_for_openai_or_ollamas_cloud_is_sent(model, ollama, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "private")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: private\nAuthorization: private")
    monkeypatch.setenv("OLLAMA_API_KEY", "private")

    model.complete(PROBE, Task())

    assert len(ollama.headers) == 2
    assert not any("private" in str(each) or each["Authorization"] for each in ollama.headers)
