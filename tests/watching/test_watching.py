"""A watched folder ends up as one import of it would, however its files got there."""

import json
import os
import random
import shutil
import time
from pathlib import Path

import pytest

from amem_desktop.episodes.records import EpisodeQuery
from amem_desktop.errors import InvalidRequestError
from amem_desktop.jobs.task import Task
from amem_desktop.sources import turn_store
from amem_desktop.sources.files import file_parts
from amem_desktop.watching import growing
from amem_desktop.watching.bookmarks import Bookmarks
from amem_desktop.watching.listing import Listing
from amem_desktop.watching.records import Folder
from amem_desktop.watching.taking import Taking
from tests.support.log_samples import SAMPLES
from tests.support.samples import import_files, wait_for


def line(number, conversation="Log", text=None):
    turn = {"conversation": conversation, "id": f"t{number}", "speaker": "Mina"}
    return json.dumps(turn | {"text": text or f"Remark {number} is about the kiln."}) + "\n"


def claude_row(number, role, content, reply=None):
    uuid = "00000000-0000-4000-8000-{:012}".format
    message = {"role": role, "content": content} | ({"id": reply} if reply else {})
    row = {"type": role, "sessionId": "s", "uuid": uuid(number), "message": message}
    return json.dumps(row | {"parentUuid": uuid(number - 1) if number else None}) + "\n"


def claude_log(exchanges, prompt="Fix fault {} in the parser.".format):
    rows = []
    for n in range(exchanges):
        call = {
            "type": "tool_use",
            "id": f"c{n}",
            "name": "Bash",
            "input": {"command": f"make {n}"},
        }
        result = {"type": "tool_result", "tool_use_id": f"c{n}", "content": "built " * 60}
        for role, content, reply in (
            ("user", prompt(n), None),
            ("assistant", [{"type": "text", "text": f"Looking at {n}."}], f"a{n}"),
            ("assistant", [call], f"a{n}"),
            ("user", [result], None),
            ("assistant", [{"type": "text", "text": f"Fault {n} is fixed."}], f"b{n}"),
        ):
            rows.append(claude_row(len(rows), role, content, reply))
    return "".join(rows)


def stored(engine):
    with engine._vault.read() as session:
        return [[t.text for t in c.turns] for c in turn_store.logged_conversations(session)]


def append(path, text):
    with path.open("ab") as file:
        file.write(text if isinstance(text, bytes) else text.encode())


def age(path, seconds=3600):
    os.utime(path, (time.time() - seconds,) * 2)


@pytest.fixture
def folder(tmp_path):
    (made := tmp_path / "logs").mkdir()
    return made.resolve()


@pytest.fixture
def look(engine, folder, tmp_path):
    """One round of the watcher, started afresh as after a kill."""

    def look(engine=engine):
        listing, marks = Listing(Folder(str(folder))), Bookmarks(tmp_path / "marks.json")
        taking = Taking(engine._vault, engine.imports, engine.episodes.take_in, listing, marks)
        taking.notice(listing.under(folder))
        taking.step(Task())
        return stored(engine)

    return look


@pytest.fixture
def watching(engine, choice, folder):
    engine.watching.keep(Folder(str(folder)))
    leave = engine.subscribe(choice, lambda _: None)
    yield engine
    leave()


@pytest.mark.parametrize(
    "content",
    [
        "".join(line(n, f"Chat {n // 9 % 3}") for n in range(60)),
        claude_log(12),
        *(
            (SAMPLES / name).read_text("utf-8")
            for name in ("codex_rollout.jsonl", "copilot_cli_events.jsonl", "cursor_agent.jsonl")
        ),
    ],
    ids=["own", "claude", "codex", "copilot", "cursor"],
)
def test_a_log_that_grows_by_any_bytes_is_stored_as_if_whole(
    look, folder, other, tmp_path, monkeypatch, content
):
    monkeypatch.setattr(growing, "_START_BYTES", 400)
    monkeypatch.setattr(growing, "_OVERLAP_BYTES", 900)
    data, chance = content.encode(), random.Random(1)
    cuts = sorted(chance.sample(range(1, len(data)), 9))

    for start, stop in zip([0, *cuts], [*cuts, len(data)], strict=True):
        append(folder / "log.jsonl", data[start:stop])
        if chance.random() < 0.15:  # a kill between the commit and the bookmark
            (tmp_path / "marks.json").unlink(missing_ok=True)
        found = look()

    import_files(other, folder)
    assert found == stored(other)


def test_an_append_reads_only_the_ends_of_a_long_log(look, folder, monkeypatch):
    (log := folder / "log.jsonl").write_text(
        "".join(line(n, text="word " * 400) for n in range(900))
    )
    look()
    read, original = [], file_parts.FileParts.readinto
    monkeypatch.setattr(
        file_parts.FileParts, "readinto", lambda *a: read.append(original(*a)) or read[-1]
    )

    append(log, line(900, text="A new one."))
    [turns] = look()

    assert (len(turns), turns[-1]) == (901, "A new one.")
    assert 0 < sum(read) < log.stat().st_size / 2


def test_half_a_line_of_text_waits_until_it_is_ended_or_left_alone(look, folder):
    (log := folder / "chat.txt").write_text("Ann: Hello there.\nBen: Hi.\nAnn: The key is und")
    assert look() == [["Hello there.", "Hi."]]

    append(log, "er the pot.\nBen: Thanks")
    assert look()[0][2:] == ["The key is under the pot."]

    age(log)
    assert look()[0][2:] == ["The key is under the pot.", "Thanks"]


def test_renaming_cutting_and_rewriting_lose_and_double_nothing(look, folder):
    (log := folder / "a.jsonl").write_text(line(1) + line(2))
    look()
    append(log := log.rename(folder / "b.jsonl"), line(3))
    look()
    log.write_text(line(4))
    look()
    log.write_text(line(5))  # as long as before

    assert [text.split()[1] for text in look()[0]] == ["1", "2", "3", "4", "5"]


def test_what_was_erased_stays_out_of_a_log_that_grows(engine, look, folder, erase):
    (log := folder / "a.jsonl").write_text(line(1) + line(2, text="My quillwort password."))
    look()
    engine = erase(engine, phrases=("quillwort",))

    append(log, line(3))

    assert [text.split()[1] for text in look(engine)[0]] == ["1", "3"]


def test_a_folder_is_one_source_that_is_hidden_until_it_is_shared(engine, look, folder, tool):
    def told():
        return json.dumps(tool("search_memories", query="kiln"))

    (log := folder / "a.jsonl").write_text(line(1))
    (folder / "b.jsonl").write_text(line(2, "Other"))
    look()
    assert "Remark" not in told()

    engine.watching.share(str(folder), True)
    append(log, line(3))
    look()
    assert "Remark 3" in told()

    [source] = engine.sharing.sources()
    engine.sharing.share(source.source, False)
    append(log, line(4))
    look()
    assert "Remark" not in told()


def test_an_import_by_hand_does_not_join_a_shared_folder(engine, look, folder, tmp_path, tool):
    (folder / "a.jsonl").write_text(old := "".join(line(n, f"Chat {n}") for n in range(4)))
    engine.watching.share(str(folder), True)
    look()

    (mine := tmp_path / "mine.jsonl").write_text(old + line(9, "Diary", "A private kiln."))
    import_files(engine, mine)
    append(folder / "a.jsonl", line(5))
    look()

    assert "private" not in json.dumps(tool("search_memories", query="private kiln"))


def test_undo_takes_back_the_users_own_change_and_not_an_arrival(engine, look, folder):
    note = engine.notes.create("Buy clay.")
    (folder / "a.jsonl").write_text(line(1))
    look()

    engine.history.undo()

    assert len(stored(engine)) == 1
    assert engine.notes.briefs([note.id]) == []


def test_finished_work_becomes_episodes_with_the_outcomes_that_it_shows(engine, look, folder):
    prompts = ["Fix the parser.", "That is still broken.", "Now add a test."]
    (log := folder / "a.jsonl").write_text(claude_log(3, prompts.__getitem__))
    look()
    look()
    assert engine.vault.status().episodes == 0

    age(log)
    look()
    look()

    found = engine.episodes.recall(EpisodeQuery("Fix the parser.", k=5), Task())
    assert {each.task for each in found} == set(prompts[1:])
    assert len(engine.sharing.sources()) == 1


def test_only_logs_are_read_and_never_through_a_link_or_from_the_apps_own_folders(
    look, folder, tmp_path
):
    (outside := tmp_path / "outside").mkdir()
    (outside / "a.jsonl").write_text(line(1))
    (folder / "link.jsonl").symlink_to(outside / "a.jsonl")
    (folder / "linked").symlink_to(outside)
    for name, marker in (("vault", "vault.duckdb"), ("pages", ".amem-pages.json"), (".git", "x")):
        shutil.copytree(outside, folder / name)
        (folder / name / marker).touch()
    (folder / "a.jsonl.part").write_text(line(2))

    assert look() == []


def test_it_follows_new_files_and_a_folder_that_goes_and_comes_back(watching, folder):
    (folder / "sub").mkdir()
    (folder / "sub" / "a.jsonl").write_text(line(1))
    wait_for(lambda: stored(watching))

    away = folder.rename(folder.with_name("away"))
    wait_for(lambda: "not there" in watching.watching.folders()[0].problem)
    append(away / "sub" / "a.jsonl", line(2))
    away.rename(folder)
    wait_for(lambda: len(stored(watching)[0]) == 2)
    append(folder / "sub" / "a.jsonl", line(3))

    wait_for(lambda: len(stored(watching)[0]) == 3)
    assert watching.watching.folders()[0].problem == ""


def test_downloads_are_only_proposed(watching, folder):
    watching.watching.keep(Folder(str(folder), only_proposes=True))
    for name in ("chatgpt_split.zip", "transcript.txt"):
        age(Path(shutil.copy(SAMPLES / name, folder)))

    [proposal] = wait_for(watching.watching.proposals)
    watching.watching.dismiss(proposal.path)

    assert (Path(proposal.path).name, proposal.format) == ("chatgpt_split.zip", "chatgpt")
    assert (stored(watching), watching.watching.proposals()) == ([], [])


def test_an_agents_folder_is_offered_unread_and_kept_only_when_asked(amem, monkeypatch, tmp_path):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "claude"))
    (logs := tmp_path / "claude" / "projects").mkdir(parents=True)

    def state(*options):
        [listed] = amem("watch", *options, "--list", "--json")
        [own] = (each for each in listed["folders"] if each["name"] == "Claude Code")
        return own["watched"], own["shared"]

    assert state() == (False, False)
    assert state(logs, "--keep", "--share") == state() == (True, True)
    assert state(logs, "--forget")[0] is False
    assert "not a folder" in amem("watch", logs / "none", fails=True)


def test_the_vault_and_the_home_folder_are_refused(engine, vault):
    for path in (vault, Path.home()):
        with pytest.raises(InvalidRequestError):
            engine.watching.keep(Folder(str(path)))
