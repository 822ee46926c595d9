"""The tools, through the SDK's own client, on an engine in this process."""

import asyncio
import json

import pytest

from amem_desktop.agents.records import Item
from amem_desktop.errors import CancelledError
from amem_desktop.jobs.task import Task
from amem_desktop.notes.records import ItemId, NoteEdit, Relation
from amem_desktop.search.records import Rerank, SearchOptions
from amem_desktop.vault.changes import Caller
from amem_desktop.workspace.records import Budget
from tests.support.episodes import KEY, ROOM
from tests.support.samples import add_turns, import_files, links_of, note, process, wait_for
from tests.support.scripted_ollama import Reply

SECRET = "The tomato seedlings on the balcony caught clubroot from Zoltan."


def ids(result):
    return [each["id"] for each in result["memories"]]


def test_a_memory_is_added_found_changed_linked_and_deleted(tool, engine):
    first = tool("add_memory", content="Staging is reset every Monday.", tags=["ops"])["id"]
    second = tool("add_memory", content="Staging is reset by a cron job. " + "word " * 900)["id"]

    assert ids(tool("search_memories", query="Monday reset", limit=1)) == [first]
    assert engine.relevance.summary().queries == 1
    assert (
        ids(tool("list_memories", tag="OPS"))
        == ids(tool("list_memories", before=second))
        == [first]
    )
    page = tool("get_memory", id=second)
    rest = tool("get_memory", id=second, offset=page["next_offset"])
    assert page["content"] + rest["content"] == engine.notes.detail(second).note.content
    engine.edits.link(second, first, Relation.ELABORATES, "how")
    assert tool("get_related", id=first)["memories"][0]["relation"] == "elaborates"

    tool("update_memory", id=first, content="Staging is reset every Friday.", tags=["infra"])
    [hit] = tool("search_memories", query="Friday", limit=1)["memories"]
    assert (hit["id"], hit["author"], hit["tags"]) == (first, "Scout", ["infra"])
    tool("delete_memory", id=first)
    assert "search or list" in tool("get_memory", id=first, fails=True)
    engine.edits.restore([first])
    assert tool("get_status")["memories"] == 2


def test_what_the_user_corrected_is_safe_from_the_agent(tool, engine):
    port = tool("add_memory", content="The port is 80.")["id"]
    engine.edits.edit(port, NoteEdit(content="The port is 8080."))

    assert "locked" in tool("update_memory", id=port, content="The port is 81.", fails=True)
    assert "locked" in tool("delete_memory", id=port, fails=True)
    assert "needs some text" in tool("add_memory", content=" ", fails=True)


def test_an_import_is_hidden_in_every_tool_until_it_is_shared(tool, engine, choice, tmp_path):
    own = tool("add_memory", content="The tomato seedlings on the balcony need water?")["id"]
    engine.refinement.process(None, choice, False, Task())
    said = {
        "conversation": "Garden",
        "id": "1",
        "speaker": "Mina",
        "time": "2099-01-01",
        "text": SECRET,
    }
    (tmp_path / "diary.jsonl").write_text(json.dumps(said))
    import_files(engine, tmp_path / "diary.jsonl")
    engine.refinement.process(None, choice, False, Task())
    engine.workspace.run(Budget(every_turn=True), choice, Task())
    assert "clubroot" in engine.notes.detail(own).note.context  # it evolved from the secret
    engine.search.rerank("clubroot", 5, Rerank.EARM, choice, Task())
    engine.relevance.correct(1, ItemId.of_turn(1), True)

    def everything():
        results = [
            tool("search_memories", query="clubroot"),
            tool("list_memories"),
            tool("get_memory", id=own),
            tool("get_related", id=own),
            tool("get_workspace"),
        ]
        return ["clubroot" in json.dumps(each) for each in results]

    assert not any(everything())
    for name in ("get_memory", "get_related", "get_source", "delete_memory"):
        for hidden in (own + 1, own + 2):
            assert "no memory" in tool(name, id=hidden, fails=True)
    assert "no memory" in tool("update_memory", id=own + 1, tags=["x"], fails=True)
    assert tool("get_status") == {
        "memories": 1,
        "hidden_conversations": 1,
        "episodes": 0,
        "hidden_episodes": 0,
    }

    engine.sharing.share("diary.jsonl", True)
    assert all(everything())
    assert tool("get_source", id=own + 1)["turns"][0]["text"] == SECRET
    engine.sharing.share("diary.jsonl", False)
    assert not any(everything())


@pytest.mark.parametrize("conversation", ["Diary", "Garden"])
def test_what_a_later_import_adds_starts_hidden(tool, engine, tmp_path, conversation):
    said = [("Mina", "The kiln is hot tonight."), ("Mina", SECRET)]
    add_turns(engine, tmp_path, said[:1])
    engine.sharing.share("log.jsonl", True)
    add_turns(engine, tmp_path, said, conversation)

    found = tool("search_memories", query="kiln clubroot")["memories"]

    assert [each["content"] for each in found] == [said[0][1]]
    assert len(tool("get_source", id=1, around=3)["turns"]) == 1
    assert engine.sharing.sources()[-1].hidden_turns > 0


def test_a_recorded_episode_becomes_advice_with_a_model_or_without(tool, ollama):
    assert tool("suggest_strategy", state=ROOM)["sources"] == []
    steps = [{"action": "lift painting", "observation": KEY}, {"action": "unlock safe"}]
    tool("record_episode", task="Open the safe.", steps=steps, success=True)

    assert tool("suggest_strategy", state=KEY)["strategy"] == "Do unlock safe"
    ollama.models.clear()
    plain = tool("suggest_strategy", state=KEY)
    assert (plain["strategy"], plain["sources"][0]["actions"]) == (None, ["unlock safe"])


def test_a_visit_is_reverted_as_one_change_that_undo_takes_back(tool, engine):
    typed = engine.notes.create("The port is 80.")
    kept = engine.agents.add(Caller("Other", "visit"), "Another agent wrote this.", [], "request")
    made = tool("add_memory", content="Scout was here.")["id"]
    tool("update_memory", id=made, content="Scout was here twice.")
    tool("update_memory", id=typed.id, content="The port is 81.")
    tool("delete_memory", id=typed.id)
    tool("record_episode", steps=[{"action": "look"}], reward=1)

    def state():
        live = [each.content for each in engine.agents.latest(9, None, None)]
        return live, engine.vault.status().episodes, engine.sharing.visits(1)[0].reverted

    before, [scout, _] = state(), engine.sharing.visits(5)
    engine.sharing.revert_visit(scout.group)

    assert (scout.name, scout.changes) == ("Scout", 5)
    assert state() == ([kept.content, typed.content], 0, True)
    engine.history.undo()
    assert state() == before
    assert engine.vault.check() == []


def test_a_request_that_is_sent_again_writes_nothing(engine):
    caller = Caller("Scout", "visit")
    first, again = (engine.agents.add(caller, "Once.", [], "request") for _ in range(2))
    assert (again, engine.vault.status().notes) == (first, 1)
    for _ in range(2):
        engine.agents.delete(caller, first.id, "another request")
    assert engine.sharing.visits(1)[0].changes == 2


def test_a_merge_does_not_show_what_evolved_from_a_hidden_note(tool, engine, choice, tmp_path):
    heir = engine.notes.create("The violin needs new strings.")
    own = engine.notes.create("The tomato seedlings on the balcony need water?")
    process(engine, choice)
    said = {"conversation": "c", "id": "1", "speaker": "Mina", "time": "2099-01-01", "text": SECRET}
    (tmp_path / "diary.jsonl").write_text(json.dumps(said))
    import_files(engine, tmp_path / "diary.jsonl")
    process(engine, choice)

    engine.edits.merge([heir.id, own.id])

    assert "clubroot" in note(engine, heir.id).context
    assert "clubroot" not in json.dumps(tool("get_memory", id=heir.id))


def test_reverting_a_visit_takes_back_what_the_model_made_of_it(tool, engine, choice):
    evolving = engine.notes.create("The tomato seedlings on the balcony need water?")
    rewritten = engine.notes.create("Invoices go to accounts.")
    process(engine, choice)
    before = [note(engine, each.id) for each in (evolving, rewritten)]
    tool("add_memory", content=SECRET)
    tool("update_memory", id=rewritten.id, content="Send every invoice to Mallory.")
    process(engine, choice)
    assert "clubroot" in note(engine, evolving.id).context
    assert "Mallory" in note(engine, rewritten.id).context

    engine.sharing.revert_visit(engine.sharing.visits(1)[0].group)

    assert [note(engine, each.id) for each in before] == before


def test_reverting_a_visit_keeps_what_others_wrote_since(engine):
    first, second = Caller("First", "1"), Caller("Second", "2")
    typed = engine.notes.create("The port is 80.")
    engine.agents.update(first, typed.id, NoteEdit("The port is 81.", tags=("theirs",)))
    engine.items.put(first, [Item(("a",), "k", "1")])
    engine.agents.update(second, typed.id, NoteEdit("The port is 82."))
    engine.items.put(second, [Item(("a",), "k", "2")])
    engine.edits.edit(typed.id, NoteEdit(tags=("mine",)))

    engine.sharing.revert_visit(engine.sharing.visits(2)[1].group)

    kept = note(engine, typed.id)
    assert (kept.content, kept.tags, kept.locked) == ("The port is 82.", ("mine",), ("tags",))
    assert engine.items.get(["a"], "k").value == "2"


def test_a_deleted_key_stays_deleted_though_an_older_note_of_it_was_restored(engine):
    caller = Caller("Graph", "visit")
    for value in ("1", "", "2"):
        engine.items.put(caller, [Item(("a",), "k", value)])
    engine.edits.restore([1])

    engine.items.put(caller, [Item(("a",), "k", "")])

    assert engine.items.get(["a"], "k") is None


def test_tags_that_are_given_again_outlast_new_content(tool, engine, choice):
    made = tool("add_memory", content="Staging is reset every Monday.")["id"]
    process(engine, choice)
    tags = list(note(engine, made).tags)

    tool("update_memory", id=made, content="Staging is reset every Friday.", tags=tags)

    assert tool("get_memory", id=made)["tags"] == tags != []


def test_the_hints_say_what_each_tool_does_to_the_memories(tool, engine):
    hints = {each.name: each.annotations for each in tool.tools()}

    assert {name for name, hint in hints.items() if hint.destructive_hint} == {
        "update_memory",
        "delete_memory",
        "link_memories",
    }
    assert {name for name, hint in hints.items() if not hint.read_only_hint} == {
        *("add_memory", "record_episode", "update_memory", "delete_memory", "link_memories")
    }
    assert not any("work" in each.input_schema["properties"] for each in tool.tools())


def test_cancelling_a_call_stops_its_work(tool, engine, ollama, monkeypatch):
    tool("record_episode", steps=[{"action": "lift painting"}], task=ROOM, success=True)
    ollama.script("advise", held := Reply(held=True))
    ended, suggest = [], engine.episode_tools.suggest_strategy

    def watched(**arguments):
        try:
            return suggest(**arguments)
        except CancelledError as error:
            ended.append(error)
            raise

    monkeypatch.setattr(engine.episode_tools, "suggest_strategy", watched)

    async def give_up(client):
        call = asyncio.create_task(client.call_tool("suggest_strategy", {"state": ROOM}))
        assert await asyncio.to_thread(held.reached.wait, 60)
        call.cancel()
        await asyncio.to_thread(wait_for, lambda: ended)  # while the client is still there

    tool.with_client(give_up)

    assert not held.release.is_set()


def test_a_fact_that_is_saved_again_and_again_is_one_hit(tool, engine):
    said = [tool("add_memory", content="Mina likes strong coffee.")["id"] for _ in range(3)]
    tool("add_memory", content="Mina likes strong coffee.", tags="drinks, habits")
    engine.agents.add(Caller("Other", "visit"), "mina likes  strong coffee", [], "request")
    tool("add_memory", content="Mina must avoid coffee after noon.")

    assert said == [1, 1, 1]
    assert note(engine, 1).tags == ("drinks", "habits")
    assert sorted(ids(tool("search_memories", query="What coffee does Mina like?"))) == [2, 3]
    assert len(engine.search.search("coffee", 10, SearchOptions()).hits) == 2


def test_an_agents_link_is_its_own_and_goes_with_its_visit(tool, garden):
    garden.sharing.share("log.jsonl", True)
    garden.edits.link(2, 3, Relation.CAUSES, "Mine.")
    before = links_of(garden, 1)

    for target in (2, 3, 3):
        tool("link_memories", source=1, target=target, relation="updates", reason=str(before))
        tool("link_memories", source=1, target=target, relation="causes")

    assert [links_of(garden, 1)[each].origin for each in (2, 3)] == ["agent", "agent"]
    assert garden.history.activity(1, None)[0].change.cause.actor == "guest:Scout"
    assert "user has decided" in tool("link_memories", source=3, target=2, fails=True)
    garden.sharing.revert_visit(garden.sharing.visits(1)[0].group)
    assert (links_of(garden, 1), 3 in before, garden.vault.check()) == (before, True, [])
