"""Days are the user's local days, east and west of UTC. Each case is said on 19 March there."""

import json
from datetime import UTC, datetime

import numpy as np
import pytest

from amem_desktop.jobs.task import Task
from amem_desktop.search.records import SearchOptions
from amem_desktop.sources.previews import ImportOptions
from amem_desktop.text.times import epoch_seconds, wall_clock_seconds
from amem_desktop.text.wall_clock import on_wall_clock
from amem_desktop.workspace.records import Budget
from tests.support.samples import ask, export, import_files, process
from tests.support.scripted_ollama import Reply, question_of

LEASE = "I signed the lease for the flat yesterday."


@pytest.fixture(
    params=[
        ("Asia/Seoul", "2026-03-18T23:30:00Z"),
        ("Asia/Seoul", "2026-03-18T18:30:00-05:00"),
        ("Asia/Seoul", "2026-03-19T23:30:00"),
        ("America/Los_Angeles", "2026-03-20T03:30:00+00:00"),
        ("America/Los_Angeles", "2026-03-19T00:30:00"),
        ("America/Los_Angeles", "2026-03-19"),
    ],
    ids=" ".join,
)
def log(request, live_in, tmp_path):
    zone, time = request.param
    live_in(zone)
    turn = {"conversation": "Flat", "speaker": "User", "time": time, "text": LEASE}
    (path := tmp_path / "log.jsonl").write_text(json.dumps(turn))
    return path


def test_prompts_and_answers_count_from_the_local_day(log, engine, ollama, choice):
    import_files(engine, log)
    ollama.script("answer", Reply({"answer": "yesterday", "sources": [1]}))

    process(engine, choice)
    by_code = ask(engine, "When did I sign the lease?", choice)
    by_model = engine.ask.answer(by_code.id, choice, Task())
    engine.workspace.run(Budget(every_turn=True), choice, Task())

    assert ("18 March 2026" in by_code.answer, "18 March 2026" in by_model.answer) == (True, True)
    assert engine.notes.detail(1).facts[0].text.endswith("the flat on 18 March 2026.")
    assert "[19 March 2026]" in question_of(ollama.asked("answer")[0])
    assert "on 18 March 2026" in question_of(ollama.asked("workspace")[0])


def test_a_search_for_a_day_finds_what_was_said_on_it(log, engine):
    import_files(engine, log)

    def is_found(day):
        return bool(engine.search.search(f"Anything on {day} March 2026?", 5, SearchOptions()).hits)

    assert [is_found(day) for day in (18, 19, 20)] == [False, True, False]


def test_previews_and_sql_have_the_local_day(log, engine, other, tmp_path):
    def previewed_day(vault, path):
        [row] = vault.imports.preview([str(path)], ImportOptions(), Task()).conversations
        return datetime.fromtimestamp(row.last, UTC).day

    assert previewed_day(engine, log) == 19
    import_files(engine, log)
    export(engine, "archive", tmp_path / "vault.zip")

    assert previewed_day(other, tmp_path / "vault.zip") == 19
    assert engine.workspace.sql("SELECT day FROM turns", 1, Task()).rows == (("2026-03-19",),)


def test_commands_print_the_local_day_and_json_keeps_the_time(amem, live_in, tmp_path):
    turn = {
        "conversation": "Flat",
        "speaker": "User",
        "time": "2026-03-19T02:00:00Z",
        "text": LEASE,
    }
    (tmp_path / "log.jsonl").write_text(json.dumps(turn))
    amem("import", "--no-embed", tmp_path / "log.jsonl")

    live_in("America/Los_Angeles")

    assert "2026-03-18" in amem("search", "lease")
    assert "2026-03-18" in amem("ask", "When did I sign the lease?", "--anyway")
    assert amem("search", "18 March 2026", "--json")[0]["hits"][0]["time"].startswith("2026-03-19")


@pytest.mark.parametrize("zone", ["Europe/Berlin", "America/St_Johns", "Australia/Lord_Howe"])
def test_a_column_is_shifted_as_each_of_its_times_is_even_as_the_clocks_change(live_in, zone):
    live_in(zone)
    halves = np.arange("2026-03-07", "2026-04-07", 30, "datetime64[m]")
    times = [f"{each}{offset}" for each in halves for offset in ("Z", "")]
    has_offset = np.array([each.endswith("Z") for each in times])

    shifted = on_wall_clock(np.array([epoch_seconds(each) for each in times]), has_offset)

    assert shifted.tolist() == [wall_clock_seconds(each) for each in times]
