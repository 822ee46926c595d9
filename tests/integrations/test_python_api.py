import re
import subprocess
import sys
from pathlib import Path

import pytest

import amem_desktop
from amem_desktop import AmemError, Memory
from amem_desktop.integrations import python_api
from tests.bench import kills
from tests.support.episodes import KEY, WON, Safe, write_lines
from tests.support.samples import GARDEN, write_log

MANUAL = Path(__file__).parents[2] / "docs" / "agents.md"


@pytest.fixture
def memory(engine, ollama, monkeypatch):
    monkeypatch.setattr(python_api, "reconnecting_engine", lambda _: engine)
    return Memory(name="Script")


def test_it_imports_searches_asks_links_and_tells_the_history(memory, tmp_path):
    assert memory.import_files(write_log(tmp_path / "log.jsonl", GARDEN)).added == 5
    note = memory.add("The kiln needs a new fuse.", tags="studio")

    [hit] = memory.search("violin sonata", 1)
    memory.link(note.id, hit.note_id)

    assert hit.turn_id
    assert memory.get(note.id).tags == ("studio",)
    assert memory.ask("What does the kiln need?").citations[0].note_id == note.id
    assert [(each.actor, each.note) for each in memory.history(note.id)] == [("Script", note)]
    with pytest.raises(AmemError, match="is not one of"):
        memory.link(note.id, hit.note_id, "likes")


def test_a_summary_of_a_page_has_a_citation_for_each_claim(memory, tmp_path):
    memory.import_files(write_log(tmp_path / "log.jsonl", GARDEN))

    answer = memory.ask("Summarise", page="Theo", use_model=False)

    assert [claim.citations[0].turn_id for claim in answer.claims] == ["t2", "t4"]
    assert isinstance(answer.claims[0], amem_desktop.Claim)


def test_it_plays_an_environment_of_the_users_own(memory, tmp_path):
    memory.episodes.import_files(write_lines(tmp_path / "runs.jsonl", WON))

    played = memory.episodes.play(Safe())

    assert (played.score, played.actions[-1]) == (1, "unlock safe")
    assert {each.episode_id for each in memory.episodes.recall(KEY)} == {7, played.episode_id}


def test_every_public_name_loads_without_qt_or_an_engine(vault):
    code = "import sys; from amem_desktop import *; Memory(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()

    assert not {"PySide6", "duckdb", "torch", "langgraph"} & set(loaded)
    assert not vault.exists()
    assert set(amem_desktop.__all__) <= set(re.findall(r"\w+", MANUAL.read_text(encoding="utf-8")))


@pytest.mark.real_model
def test_the_manuals_examples_run_and_print_what_they_say(vault, ollama, tmp_path):
    text = MANUAL.read_text(encoding="utf-8")
    code = "\n".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL))

    printed = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=tmp_path)

    assert printed.splitlines() == re.findall(r"print\(.*# (.*)", code)


def test_every_acknowledged_write_outlasts_two_kills_and_is_there_once(tmp_path):
    acknowledged, stored, killed, problems = kills.run(
        tmp_path / ("깊은 폴더 " * 12).strip(), 4, 15
    )

    assert (acknowledged.total(), len(killed), problems) == (60, 2, [])
    assert stored == acknowledged


def test_operations_that_are_declared_for_python_are_methods_and_no_others(memory):
    note = memory.add("The kiln is hot.")

    memory.tag([note.id], tag="pottery")

    [latest, first] = memory.history(note.id)
    assert (latest.note.tags, latest.actor) == (("pottery",), first.actor)
    assert not hasattr(memory, "set_settings")
