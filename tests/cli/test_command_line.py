"""The commands, and their JSON."""

import json
import subprocess
import sys

from amem_desktop.vault.storage.migrations import MIGRATIONS
from tests.support.episodes import KEY, LOST, WON, write_lines
from tests.support.samples import GARDEN, write_log


def test_from_import_to_export(real_amem, ollama, tmp_path, monkeypatch):
    log = write_log(tmp_path / "log.jsonl", GARDEN)
    counts = {"conversations": 1, "turns": 5, "added": 5, "duplicates": 0, "skipped": []}
    [receipt] = real_amem("import", log, "--no-embed", "--json")
    assert receipt == {"format": "amem", "files": 0, **counts}
    assert (
        real_amem("status", "--json")[0].items() >= {"turns": 5, "notes": 0, "pending": 5}.items()
    )

    assert "0 added, 5 already present" in real_amem("import", log)
    assert ollama.requests == []

    queries = tmp_path / "queries.txt"
    queries.write_text("music lessons\r\n\r\nthanks\r\n", encoding="utf-16")
    music, thanks = real_amem("search", "--queries", queries, "-k", "2", "--json")
    assert (music["query"], music["judged"]) == ("music lessons", 0)
    assert {hit["turn_id"] for hit in music["hits"]} == {"t2", "t4"}
    assert thanks["hits"][0].items() >= {"note_id": None, "text": "Thanks, Theo!"}.items()

    monkeypatch.setenv("AMEM_MODEL", "absent")  # though the engine is running already
    assert "ollama pull absent" in real_amem("process", fails=True)
    monkeypatch.delenv("AMEM_MODEL")
    spent = {"model_calls": 5, "prompt_tokens": 500, "output_tokens": 50}
    done = {"refined": 3, "links": 1, "evolved": 1, "failed": 0, "turns": 3, "facts": 1}
    assert real_amem("process", "--limit", "3", "--json") == [done | spent]
    status = {"notes": 4, "refined": 3, "links": 2, "pending": 1, "format_version": len(MIGRATIONS)}
    assert real_amem("status", "--json")[0].items() >= status.items()

    exported = real_amem("export", "--format", "turns").splitlines()
    assert list(map(json.loads, exported)) == list(map(json.loads, log.open()))
    assert real_amem("check") == "The vault is sound.\n"


def test_a_failure_is_one_sentence_on_stderr(real_amem, tmp_path):
    (tmp_path / "photo.jpg").write_bytes(bytes(range(256)) * 10)

    for arguments, cause in [
        (("import", tmp_path / "photo.jpg"), "binary"),
        (("import", tmp_path / "absent.json"), "absent.json"),
        (("search",), "either a query"),
        (("search", "--queries", tmp_path / "absent.txt"), "could not be read"),
        (("export", "--format", "turns", "-o", tmp_path / "no" / "x"), "could not be written"),
        (("--vault", tmp_path / "photo.jpg", "status"), "cannot be used as a vault"),
    ]:
        [line] = real_amem(*arguments, fails=True).splitlines()
        assert cause in line


def test_check_fails_on_a_damaged_vault(amem, garden):
    with garden._vault.write() as session:
        session.run("DELETE FROM turns WHERE id = 1")
    garden.close()

    assert "source turn is missing: 1" in amem("check", fails=True)


def test_a_logs_text_cannot_steer_the_terminal(amem, tmp_path):
    log = write_log(tmp_path / "log.jsonl", [("Mina", "alarm \x1b[2J \x9b31m")])
    amem("import", log, "--no-embed")

    assert "alarm \ufffd[2J \ufffd31m" in amem("search", "alarm")


def test_starting_the_command_loads_no_heavy_library():
    script = "import sys, amem_desktop.cli.main; print(*sys.modules)"

    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()

    assert not {"PySide6", "duckdb", "numpy", "torch"} & set(loaded)


def test_ask_cites_a_turn_and_without_a_model_gives_the_evidence(real_amem, ollama, tmp_path):
    """With the real embedder and cross-encoder."""
    assert "No question has been asked" in real_amem("ask", "Why?", "--follow", fails=True)
    real_amem("import", write_log(tmp_path / "log.jsonl", GARDEN))

    [answered] = real_amem("ask", "Where is the violin recital?", "--json")
    [declined] = real_amem("ask", "Who is my dentist?", "--json")
    [full] = real_amem("search", "plant disease", "--rerank", "full", "--json")
    ollama.stop()
    [unanswered] = real_amem("ask", "What caught mildew?", "--json")
    readable = real_amem("ask", "When was that?", "--follow")
    ollama.start()

    assert answered["answer"] == "in Busan"
    assert [(c["turn_id"], c["quote"]) for c in answered["citations"]] == [("t4", GARDEN[3][1])]
    assert (declined["answer"], declined["citations"]) == ("That is not in your history.", [])
    assert (full["judged"], full["hits"][0]["turn_id"]) == (5, "t3")
    assert (unanswered["answer"], unanswered["citations"][0]["turn_id"]) == (None, "t3")
    assert f"Mina: {GARDEN[2][1]} [" in readable
    assert real_amem("models", "--judge", "ollama", "--json")[0]["judge"] == "ollama"


def test_a_part_is_summarised_saved_and_pinned_without_a_model(amem, ollama, tmp_path):
    amem("import", write_log(tmp_path / "log.jsonl", GARDEN))
    options = "--period", "2025-03-04..2025-03-31", "--no-model"

    [summary] = amem("summarise", *options, "--pin", "--save", "--json")
    assert not ollama.requests
    later = ("Theo", "I booked the train to the recital in Busan for 60,000 won.")
    amem("import", write_log(tmp_path / "log.jsonl", [*GARDEN, later]))
    [pinned] = amem("pinned", "--json")[0]["pinned"]

    assert [each["text"] for each in summary["claims"]] == [": ".join(GARDEN[3])]
    assert (summary["form"], summary["outcome"]) == ("summary", "unanswered")
    assert pinned["changed"]["added"] == [": ".join(later)]
    assert "No pinned question" in amem("pinned", "--unpin", "99", fails=True)
    assert "No question is pinned" in amem("pinned", "--unpin", str(pinned["number"]))


def test_the_workspace_is_run_shown_and_queried(amem, tmp_path):
    amem("import", write_log(tmp_path / "log.jsonl", GARDEN), "--no-embed")

    [report] = amem("workspace", "run", "--steps", "2", "--every-turn", "--json")

    assert (report["ending"], report["written"], report["unread"]) == ("out of steps", 2, 2)
    [shown] = amem("workspace", "show", "--json")
    assert [entry["citations"][0]["turn_id"] for entry in shown["entries"]] == ["t1", "t2"]
    assert amem("workspace", "review").endswith("finding.\n")
    assert amem("workspace", "sql", "SELECT count(*) AS n FROM turns") == "n\n5\n"
    assert "only one SELECT" in amem("workspace", "sql", "DROP TABLE turns", fails=True)
    assert amem("workspace", "strategy").startswith("1. The first strategy")


def test_backups_and_erasing(amem, tmp_path):
    amem("import", write_log(tmp_path / "log.jsonl", GARDEN), "--no-embed")
    [backup] = amem("backup", "now", "--json")
    amem("import", write_log(tmp_path / "more.jsonl", GARDEN[:1], "More"), "--no-embed")

    assert "Nothing was erased" in amem("erase", "--speaker", "Theo")
    [erased] = amem("erase", "--speaker", "Theo", "--yes", "--json")
    amem("backup", "restore", backup["name"])

    assert (erased["turns"], erased["mentions"], erased["erased"]) == (2, 1, True)
    [left] = amem("erase", "--json")
    assert [(each["title"], each["turns"]) for each in left["conversations"]] == [("Garden", 3)]
    assert amem("check", "--json") == [{"sound": True, "problems": [], "repaired": []}]
    assert "no backup" in amem("backup", "restore", "../vault.duckdb", fails=True)


def test_episodes_are_imported_recalled_and_turned_into_advice(amem, tmp_path):
    path = write_lines(tmp_path / "runs.jsonl", WON, LOST)

    [receipt] = amem("episodes", "import", path, "--json")
    [recalled] = amem("episodes", "recall", "I took a key from behind a picture", "--json")
    [advice] = amem("episodes", "advise", KEY, "--json")

    assert (receipt["added"], receipt["successful"]) == (2, 1)
    assert [(hit["episode_id"], hit["step"]) for hit in recalled["hits"]] == [(7, 2)]
    assert (advice["strategy"], advice["sources"][0]["episode_id"]) == ("Do unlock safe", 7)
