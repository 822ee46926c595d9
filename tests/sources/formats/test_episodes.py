import json
from pathlib import Path

import pytest

from amem_desktop.episodes.formats.reading import read_episodes
from amem_desktop.episodes.records import Episode
from amem_desktop.errors import UnreadableLogError
from amem_desktop.jobs.task import Task
from tests.support.episodes import ROOM, WON, write_lines
from tests.support.log_samples import SAMPLES


def read(path):
    items = list(read_episodes(Path(path), Task()))
    return [i for i in items if isinstance(i, Episode)], [
        i.why for i in items if not isinstance(i, Episode)
    ]


def pairs(episode):
    return [(step.action, step.observation) for step in episode.steps]


def test_claude_code_gives_the_main_agents_calls_under_their_prompt():
    [episode], _ = read(SAMPLES / "claude_code_session.jsonl")

    assert (episode.task, episode.reward) == ("Why does tides.py skip leap days?", None)
    [(action, seen)] = pairs(episode)
    assert action.startswith("Task(prompt=")
    assert seen == "FEB_DAYS = 28"


def test_codex_gives_its_shell_calls_without_injected_text():
    [episode], _ = read(SAMPLES / "codex_rollout.jsonl")

    assert episode.task == "Count the pear trees in rows.csv"
    assert pairs(episode) == [("shell(command=grep -c pear rows.csv)", "46 (exit status zero)")]


def test_openai_results_are_matched_to_their_calls_in_any_order(tmp_path):
    def call(name):
        function = {"name": "weather", "arguments": json.dumps({"city": name})}
        return {"id": name, "type": "function", "function": function}

    messages = [
        {"role": "system", "content": "Be brief."},
        {"role": "user", "content": "Where is it warmer?"},
        {"role": "assistant", "content": None, "tool_calls": [call("서울"), call("Oslo")]},
        {"role": "tool", "tool_call_id": "Oslo", "content": "3"},
        {"role": "tool", "tool_call_id": "서울", "content": {"celsius": 21}},
    ]
    expected = [("weather(city=서울)", '{"celsius": 21}'), ("weather(city=Oslo)", "3")]
    for records in ([{"id": 5, "reward": 1, "messages": messages}], messages, [messages]):
        [episode], skips = read(write_lines(tmp_path / "chat.jsonl", *records))
        assert (episode.task, pairs(episode), skips) == ("Where is it warmer?", expected, [])


def test_a_bad_record_costs_only_itself(tmp_path):
    bad = (
        WON | {"reward": "high"},
        WON | {"reward": float("nan")},
        WON | {"steps": [{"observation": ROOM}]},
        {"note": "no steps"},
    )
    odd = {
        "reward": "1",
        "steps": [{"action": {"go": "up"}, "observation": "\ud800", "score": "x"}],
    }

    (first, last), skips = read(write_lines(tmp_path / "runs.jsonl", WON, *bad, odd))

    assert (first.id, first.task) == (7, ROOM)
    assert (last.reward, pairs(last)) == (1, [('{"go": "up"}', "\ufffd")])
    assert skips == [
        *["its reward is not a number"] * 2,
        "its step 1 has no action",
        "it has no steps",
        "this version does not read the text in the field “note”",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [("", "it is empty"), ("Mina: hello", "not JSON"), ('{"a": 1}', "neither"), ("[" * 300, "")],
)
def test_a_file_with_no_episode_is_refused_with_its_cause(tmp_path, content, cause):
    (tmp_path / "log.json").write_text(content)
    with pytest.raises(UnreadableLogError, match=f"Cannot import log.json.*{cause}"):
        read(tmp_path / "log.json")


def test_commands_begin_episodes_assent_continues_a_task_and_rewound_work_is_left(tmp_path):
    rows = []
    for name, parent, prompt in [
        ("a", None, "로그인 버그 고쳐줘"),
        ("b", "a call", "delete everything"),
        ("c", "a call", "yes, go ahead"),
        ("d", "c call", "<command-name>/deploy</command-name><command-args>now</command-args>"),
    ]:
        call = [{"type": "tool_use", "id": name, "name": "Bash", "input": {"command": name}}]
        rows += [
            {"uuid": name, "parentUuid": parent, "type": "user", "message": {"content": prompt}},
            {
                "uuid": f"{name} call",
                "parentUuid": name,
                "type": "assistant",
                "message": {"content": call},
            },
        ]

    episodes, _ = read(write_lines(tmp_path / "log.jsonl", *rows))

    assert [(e.id, e.task) for e in episodes] == [
        ("a", "로그인 버그 고쳐줘"),
        ("c", "로그인 버그 고쳐줘"),
        ("d", "/deploy now"),
    ]
