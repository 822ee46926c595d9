import json

import pytest

from amem_desktop.errors import CancelledError, InvalidRequestError, UnreadableLogError
from amem_desktop.jobs.task import Task
from tests.support.log_samples import SAMPLES
from tests.support.samples import GARDEN, export, import_files, write_log


def exported(engine, tmp_path):
    path = tmp_path / "export.jsonl"
    export(engine, "turns", path)
    return [json.loads(line) for line in path.read_text("utf-8").split("\n")[:-1]]


def chats(path, *conversations):
    roles = ("user", "assistant")
    lines = [
        {"messages": [{"role": roles[i % 2], "content": text} for i, text in enumerate(texts)]}
        for texts in conversations
    ]
    path.write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    return path


@pytest.mark.parametrize(
    ("name", "conversations", "turns"),
    [
        ("chatgpt_branches.json", 1, 4),
        ("chatgpt_split.zip", 3, 8),
        ("openai_messages.jsonl", 2, 4),
        ("transcript.txt", 1, 4),
    ],
)
def test_neither_a_file_nor_its_export_is_added_twice(engine, tmp_path, name, conversations, turns):
    first = import_files(engine, SAMPLES / name)
    again = import_files(engine, SAMPLES / name)
    exported(engine, tmp_path)
    round_trip = import_files(engine, tmp_path / "export.jsonl")

    assert (first.conversations, first.turns, first.added) == (conversations, turns, turns)
    assert (again.added, again.duplicates) == (0, turns)
    assert (round_trip.added, round_trip.duplicates) == (0, turns)
    assert len(engine.history.activity(10, None)) == 1


def test_the_apps_log_comes_out_as_it_went_in(engine, tmp_path):
    hostile = [("O'Neil", "'); DROP TABLE turns; --\n\t<b>둘째\u2028줄</b>\x00 ")]
    log = write_log(tmp_path / "log.jsonl", GARDEN + hostile)

    import_files(engine, log)

    assert exported(engine, tmp_path) == [json.loads(line) for line in log.open()]


def test_a_grown_log_adds_only_its_new_turns(engine, tmp_path):
    import_files(engine, write_log(tmp_path / "a.jsonl", GARDEN[:2]))

    receipt = import_files(engine, write_log(tmp_path / "b.jsonl", GARDEN))

    assert (receipt.added, receipt.duplicates, engine.vault.status().conversations) == (3, 2, 1)


def test_other_conversations_with_the_same_name_and_ids_stay_apart(engine, tmp_path):
    first = write_log(tmp_path / "a.jsonl", GARDEN[:2])
    second = write_log(tmp_path / "b.jsonl", GARDEN[2:])

    assert import_files(engine, first, second).added == 5
    assert import_files(engine, second, first).added == 0
    names = [line["conversation"] for line in exported(engine, tmp_path)]
    assert names == ["Garden"] * 2 + ["Garden (2)"] * 3


def test_an_edited_turn_is_kept_beside_the_original(engine, tmp_path):
    import_files(engine, write_log(tmp_path / "a.jsonl", GARDEN))
    edited = write_log(tmp_path / "b.jsonl", [*GARDEN[:4], ("Mina", "Thanks a lot!")])

    assert [import_files(engine, edited).added for _ in range(2)] == [1, 0]
    assert [line["id"] for line in exported(engine, tmp_path)][-2:] == ["t5", "t5~2"]


def test_chats_without_ids_are_told_apart_by_more_than_their_opening(engine, tmp_path):
    opening = ["Hi", "Hello! How can I help?"]
    figs, bees = [*opening, "Figs?", "Prune them."], [*opening, "Bees?", "Feed them."]
    import_files(engine, chats(tmp_path / "a.jsonl", figs, bees))

    grown = import_files(engine, chats(tmp_path / "b.jsonl", [*bees, "Hi", "Hello again."], figs))

    assert (grown.added, engine.vault.status().conversations) == (2, 2)


def test_one_unreadable_file_changes_nothing(engine, tmp_path):
    cut = tmp_path / "conversations.json"
    cut.write_bytes((SAMPLES / "chatgpt_branches.json").read_bytes()[:-200])

    with pytest.raises(UnreadableLogError, match=r"conversations\.json"):
        import_files(engine, write_log(tmp_path / "good.jsonl", GARDEN), cut)

    assert engine.vault.status().turns == 0
    assert engine.history.activity(10, None) == []


def test_a_cancelled_import_changes_nothing(engine, tmp_path):
    task = Task(lambda _: task.cancel())

    with pytest.raises(CancelledError):
        import_files(engine, write_log(tmp_path / "a.jsonl", GARDEN), task=task)

    assert engine.vault.status().turns == 0


def test_an_export_cannot_overwrite_the_vault(garden, vault):
    with pytest.raises(InvalidRequestError, match="vault's own"):
        export(garden, "turns", vault / "vault.duckdb")
