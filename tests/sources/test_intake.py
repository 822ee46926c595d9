"""Previews, leaving conversations out, open questions, and the links of Markdown notes."""

import json

import pytest

from amem_desktop.errors import CancelledError, UnreadableLogError
from amem_desktop.jobs.task import Task
from amem_desktop.sources.previews import ImportOptions
from amem_desktop.sources.records import DateOrder, ReadOptions
from tests.support.log_samples import SAMPLES
from tests.support.samples import AMBIGUOUS_CHAT, GARDEN, export, import_files, links_of, write_log

EXPECTED = json.loads((SAMPLES.parent / "expected.json").read_text(encoding="utf-8"))


def preview(engine, *paths):
    return engine.imports.preview([str(path) for path in paths], ImportOptions(), Task())


def turns_of(engine, tmp_path):
    export(engine, "turns", tmp_path / "turns.jsonl")
    return [json.loads(line) for line in (tmp_path / "turns.jsonl").read_bytes().splitlines()]


def write_notes(folder, **pages):
    folder.mkdir(exist_ok=True)
    for name, text in pages.items():
        (folder / f"{name}.md").write_text(text, encoding="utf-8")
    return folder


def written_links(engine):
    notes = {i: engine.notes.detail(i).note for i in range(1, engine.vault.status().notes + 1)}
    return sorted(
        (notes[link.source].content[:4], notes[link.target].content[:4])
        for i in notes
        for link in links_of(engine, i).values()
        if link.origin == "user" and link.source == i
    )


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_comes_out_as_expected_and_is_never_added_twice(engine, tmp_path, name):
    expected = EXPECTED[name]

    receipt, again = (import_files(engine, SAMPLES / name) for _ in range(2))

    turns = turns_of(engine, tmp_path)
    text = "\n".join(turn["text"] for turn in turns)
    assert (receipt.format, receipt.conversations) == (
        expected["format"],
        expected["conversations"],
    )
    assert receipt.added == again.duplicates == len(turns) == expected["turns"]
    assert [each for each in expected["must_contain"] if each not in text] == []
    assert [each for each in expected["must_not_contain"] if each in text] == []
    assert import_files(engine, tmp_path / "turns.jsonl").added == 0


def test_a_preview_tells_what_is_new_and_stores_nothing(garden, tmp_path):
    grown = write_log(tmp_path / "grown.jsonl", [*GARDEN, ("Mina", "The figs are ripe.")])

    [conversation] = preview(garden, grown).conversations

    assert (conversation.title, conversation.turns, conversation.new) == ("Garden", 6, 1)
    assert conversation.last - conversation.first == 5 * 86_400
    assert garden.vault.status().turns == 5


def test_a_conversation_that_is_left_out_is_not_stored(engine, tmp_path):
    logs = [write_log(tmp_path / f"{n}.jsonl", [("Mina", f"Secret {n}")], "Chat") for n in (1, 2)]
    first, _ = preview(engine, *logs).conversations

    import_files(engine, *logs, options=ImportOptions(left_out=(first.handle,)))

    assert [turn["text"] for turn in turns_of(engine, tmp_path)] == ["Secret 2"]


def test_ambiguous_dates_are_asked_about_and_cost_no_other_file(engine, tmp_path):
    (chat := tmp_path / "chat.txt").write_text(AMBIGUOUS_CHAT, encoding="utf-8")
    with pytest.raises(UnreadableLogError, match=r"2025-04-03 \(--date-order dmy\)"):
        import_files(engine, chat)

    receipt = import_files(engine, chat, write_log(tmp_path / "log.jsonl", GARDEN))
    assert (receipt.added, [each.where for each in receipt.skipped]) == (5, ["chat.txt"])

    import_files(engine, chat, options=ImportOptions(ReadOptions(DateOrder.DAY_FIRST)))
    assert turns_of(engine, tmp_path)[-1]["time"].startswith("2025-04-03")


def test_an_import_cancelled_while_it_is_stored_changes_nothing(engine, tmp_path):
    task = Task(lambda progress: progress.stage == "Storing" and task.cancel())
    log = write_log(tmp_path / "log.jsonl", GARDEN)

    with pytest.raises(CancelledError):
        import_files(engine, log, task=task)

    assert (engine.vault.status().turns, engine.history.activity(1, None)) == (0, [])


def test_wikilinks_become_links_also_to_a_note_that_comes_later(engine, tmp_path):
    folder = write_notes(tmp_path / "notes", Kiln="Kiln: see [[glaze|it]], [[Clay]].", Glaze="Hi!!")
    import_files(engine, folder)
    engine.drafts.finish(Task())
    assert written_links(engine) == [("Kiln", "Hi!!")]

    import_files(engine, write_notes(folder, Clay="Clay, not `[[Glaze]]`."))
    engine.drafts.finish(Task())

    assert written_links(engine) == [("Kiln", "Clay"), ("Kiln", "Hi!!")]
    assert engine.vault.check() == []


@pytest.mark.parametrize(
    ("first", "second"), [((0, 6), (3, 9)), ((3, 9), (0, 6)), ((0, 6), (0, 9))]
)
def test_exports_of_one_room_that_overlap_are_one_conversation(engine, tmp_path, first, second):
    lines = [f"23/04/2025, 19:4{n} - Mina: Kiln report {n % 7}\n" for n in range(9)]
    (tmp_path / "other.txt").write_text("".join(lines[:2]).replace("Mina", "Theo"))
    for name, part in (("a.txt", first), ("b.txt", second)):
        (tmp_path / name).write_text("".join(lines[slice(*part)]))

    for name in ("a.txt", "b.txt", "other.txt"):
        import_files(engine, tmp_path / name)

    assert (engine.vault.status().conversations, engine.vault.status().turns) == (2, 11)


def test_two_files_of_a_folder_that_share_a_name_stay_apart(engine, tmp_path):
    (folder := tmp_path / "logs").mkdir()
    for text in ("Kiln", "Ferry"):
        turn = {"conversation": "chat", "speaker": "Mina", "text": text}
        (folder / f"{text}.jsonl").write_text(json.dumps(turn))

    assert len(preview(engine, folder).conversations) == 2
    assert import_files(engine, folder).conversations == 2
