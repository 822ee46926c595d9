"""Which imports are one source, and what sharing one shows."""

import lzma
from contextlib import closing

import pytest

from amem_desktop.episodes.records import EpisodeImport
from amem_desktop.errors import InvalidRequestError
from amem_desktop.jobs.task import Task
from amem_desktop.vault.storage.database import Database
from amem_desktop.vault.storage.migrations import MIGRATIONS
from tests.support.episodes import ROOM, WON, add_episodes, write_lines
from tests.support.log_samples import SAMPLES
from tests.support.samples import import_files
from tests.vault.kept_vaults import FOLDER


def export(folder, *titles, name="conversations.json"):
    folder.mkdir(exist_ok=True)
    rows = ({"conversation": t, "id": "1", "speaker": "Ada", "text": f"On {t}."} for t in titles)
    return write_lines(folder / name, *rows)


def shares(engine):
    return {each.source: (each.shared, each.conversations) for each in engine.sharing.sources()}


def test_two_accounts_exports_of_one_name_are_two_sources(engine, tmp_path):
    import_files(engine, export(tmp_path / "private", "Therapy"), export(tmp_path / "work", "Ops"))

    with pytest.raises(InvalidRequestError, match=r"“private/conversations\.json”, “work/"):
        engine.sharing.share("conversations.json", True)
    engine.sharing.share("work/conversations.json", True)

    assert shares(engine) == {
        "private/conversations.json": (0, 1),
        "work/conversations.json": (1, 1),
    }
    engine.sharing.share("conversations.json", False)
    assert engine.agents.status().hidden_conversations == 2


def test_a_later_export_joins_its_source_under_either_name(engine, tmp_path):
    import_files(engine, export(tmp_path, *"ABC", name="january.json"))
    import_files(engine, export(tmp_path, *"ABCD", name="february.json"))

    engine.sharing.share("january.json", True)

    assert shares(engine) == {"february.json": (4, 4)}


def test_an_import_that_was_undone_and_made_again_keeps_its_plain_name(engine, tmp_path):
    import_files(engine, export(tmp_path, "A"))
    engine.history.undo()
    import_files(engine, export(tmp_path, "A"))

    assert shares(engine) == {"conversations.json": (0, 1)}


def test_a_file_that_repeats_a_little_of_a_source_does_not_stand_for_all_of_it(engine, tmp_path):
    import_files(engine, export(tmp_path, *"ABCDE", name="all.json"))
    import_files(engine, export(tmp_path, "A", "Z", name="few.json"))

    engine.sharing.share("few.json", True)

    assert shares(engine) == {"all.json": (0, 5), "few.json": (1, 1)}


def test_an_account_is_one_source_whatever_its_exports_hold(engine, tmp_path):
    def claude(name, *chats):
        message = {"sender": "human", "text": "Hello there.", "created_at": "2025-01-01T00:00:00Z"}
        records = [
            {"uuid": chat, "name": chat, "account": {"uuid": account}}
            | {"chat_messages": [message | {"uuid": chat}]}
            for account, chat in chats
        ]
        return write_lines(tmp_path / name, records)

    import_files(engine, claude("one.json", ("home", "A"), ("work", "B")))
    import_files(engine, claude("two.json", ("work", "C")))

    assert sorted(shares(engine).values()) == [(0, 1), (0, 2)]
    assert shares(engine)["two.json"] == (0, 2)


def test_a_conversation_that_was_hidden_stays_so_when_its_source_is_shared(engine, tmp_path):
    import_files(engine, export(tmp_path, "A", "B", "C"))

    def shared():
        listed = engine.sharing.conversations("conversations.json")
        return "".join(sorted(each.title for each in listed if not each.hidden_turns))

    engine.sharing.share_conversations([1], True)
    assert shared() == "A"
    engine.sharing.share_conversations([2], False)
    engine.sharing.share("conversations.json", True)
    assert shared() == "AC"
    engine.sharing.share_conversations([2], True)
    assert shared() == "ABC"


def test_imported_episodes_are_hidden_until_their_source_is_shared(engine, tool, tmp_path):
    add_episodes(engine, tmp_path, WON)

    assert "hidden until" in tool("suggest_strategy", state=ROOM)["note"]
    engine.sharing.share("episodes.jsonl", True)
    assert tool("suggest_strategy", state=ROOM)["sources"][0]["episode_id"] == WON["id"]


def test_a_log_that_is_imported_as_a_chat_and_as_episodes_is_one_source(engine):
    import_files(engine, log := SAMPLES / "claude_code_session.jsonl")
    engine.episodes.import_files([str(log)], EpisodeImport(), Task())

    [source] = engine.sharing.sources()

    assert (source.source, source.conversations, source.episodes > 0) == (log.name, 1, True)


def test_an_older_vault_gets_a_source_for_each_account_and_hides_its_imported_episodes(
    vault, open_engine, tmp_path
):
    vault.mkdir()
    packed = (FOLDER / "format-6.duckdb.xz").read_bytes()
    (vault / "vault.duckdb").write_bytes(lzma.decompress(packed))
    with closing(Database(vault, MIGRATIONS[:6])) as old, old.write() as session:
        session.run("UPDATE conversations SET source = 'conversations.json'")

    engine = open_engine()

    assert shares(engine) == {
        "conversations.json (1)": (1, 1),
        "conversations.json (2)": (0, 2),
        "episodes.jsonl": (0, 0),
    }
    assert (engine.agents.status().episodes, engine.agents.status().hidden_episodes) == (1, 2)


def test_one_conversation_in_common_does_not_join_two_files(engine, tmp_path):
    import_files(engine, export(tmp_path, "Team", name="team.json"))
    import_files(engine, export(tmp_path, "Team", "Therapy", name="all.json"))

    engine.sharing.share("team.json", True)

    assert shares(engine) == {"all.json": (0, 1), "team.json": (1, 1)}


@pytest.mark.parametrize("name", ["claude_code_session.jsonl", "codex_rollout.jsonl"])
def test_the_episodes_of_a_hidden_conversation_are_hidden_with_it(engine, name):
    import_files(engine, SAMPLES / name)
    engine.episodes.import_files([str(SAMPLES / name)], EpisodeImport(), Task())
    engine.sharing.share(name, True)
    assert engine.agents.status().episodes

    engine.sharing.share_conversations([1], False)
    engine.sharing.share(name, True)

    assert engine.agents.status().episodes == 0


def test_a_title_is_hidden_with_the_turn_that_it_was_made_from(engine, tool, tmp_path):
    said = ("user", "My diagnosis is zygomycosis."), ("assistant", "Rest, and drink much water.")
    chat = {"messages": [{"role": role, "content": text} for role, text in said]}
    import_files(engine, write_lines(tmp_path / "chat.jsonl", chat))
    engine.drafts.finish(Task())
    engine.edits.split(1, 1)
    engine.sharing.share("chat.jsonl", True)
    assert "zygomycosis" in tool("get_source", id=2, around=0)["turns"][0]["conversation"]

    tool("delete_memory", id=1)

    assert "zygomycosis" not in str(tool("get_source", id=2))
