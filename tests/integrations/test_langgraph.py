import asyncio
import random
from typing import TypedDict

import pytest
from langgraph.graph import START, StateGraph
from langgraph.store.base import BaseStore, PutOp
from langgraph.store.memory import InMemoryStore

from amem_desktop import AmemError, AmemStore
from amem_desktop.integrations import langgraph_store
from amem_desktop.jobs.task import Task
from amem_desktop.notes.records import NoteEdit

LABELS = ["a", "ab", "한글", 'q"[]']
VALUES = [1, 2.5, "2", "é\r\n", "e\u0301", None, True, [1, "x"], {"deep": {"n": 1}}, 2**70]


@pytest.fixture
def store(engine, monkeypatch):
    monkeypatch.setattr(langgraph_store, "reconnecting_engine", lambda _: engine)
    return AmemStore()


def seen(result):
    if isinstance(result, list):
        return [seen(each) for each in result]
    return (result.namespace, result.key, result.value) if hasattr(result, "value") else result


@pytest.mark.parametrize("seed", range(2))
def test_it_agrees_with_the_in_memory_store(store, seed):
    chance, reference, written = random.Random(seed), InMemoryStore(), []

    def path(least):
        return tuple(chance.choices(LABELS, k=chance.randint(least, 2)))

    for _ in range(120):
        page = {"limit": chance.randint(1, 8), "offset": chance.choice([0, 0, 1])}
        roll, key = chance.random(), chance.choice("xyz")
        if roll < 0.4 or not written:
            written.append(path(1))
            value = {"n": chance.randint(0, 3), "v": chance.choice(VALUES)}
            for each in (store, reference):
                each.put(written[-1], key, value)
        elif roll < 0.5:
            namespace = chance.choice(written)
            for each in (store, reference):
                each.delete(namespace, key)
        elif roll < 0.65:
            namespace = chance.choice(written)
            assert seen(store.get(namespace, key)) == seen(reference.get(namespace, key))
        elif roll < 0.9:
            prefix = path(0)
            page["filter"] = chance.choice([None, {"n": {"$gte": 2}}, {"v": chance.choice(VALUES)}])
            assert seen(store.search(prefix, **page)) == seen(reference.search(prefix, **page))
        else:
            page |= {
                "suffix": chance.choice([None, ("*",), ("a",)]),
                "max_depth": chance.choice([None, 1]),
            }
            tidied = InMemoryStore()  # the reference also lists namespaces that have become empty
            tidied.batch(
                PutOp(i.namespace, i.key, i.value) for i in reference.search((), limit=999)
            )
            assert store.list_namespaces(**page) == tidied.list_namespaces(**page)


def test_evolution_never_alters_a_value_and_reverting_does(store, engine, choice):
    first = {"text": "The tomato seedlings on the balcony need water."}
    store.put(("garden",), "a", first)
    store.put(
        ("garden",), "b", {"text": "The tomato seedlings on the balcony got compost and stakes."}
    )

    assert engine.refinement.process(None, choice, False, Task()).evolved == 1
    assert store.get(("garden",), "a").value == first

    store.put(("garden",), "a", {"text": "Wrong."})
    engine.history.revert(engine.history.activity(1, None)[0].change.seq, None)
    assert store.get(("garden",), "a").value == first


def test_a_new_value_keeps_the_tags_that_the_user_gave(store, engine):
    store.put(("u",), "food", {"text": "likes kimchi"})
    engine.edits.edit(1, NoteEdit(tags=("mine",)))

    store.put(("u",), "food", {"text": "likes noodles"})

    note = engine.notes.detail(1).note
    assert (note.content, note.tags, note.locked) == ("text: likes noodles", ("mine",), ("tags",))


def test_a_query_ranks_by_the_indexed_fields(store):
    store.put(("u",), "hidden", {"text": "violin recital"}, index=False)
    store.put(("u",), "food", {"text": "likes kimchi", "aside": "violin recital"}, index=["text"])
    store.put(("u",), "music", {"text": "plays the violin"})

    found = store.search(("u",), query="violin recital")

    assert [each.key for each in found] == ["music", "food", "hidden"]
    assert found[0].score > found[1].score
    assert found[2].score is None


@pytest.mark.parametrize("value", [{"when": object()}, {"by": {1: "a"}}])
def test_a_value_that_json_would_change_is_refused(store, value):
    with pytest.raises(AmemError, match="must be JSON"):
        store.put(("u",), "k", value)


def test_it_serves_a_compiled_graph(store):
    class State(TypedDict):
        said: str
        recalled: list

    async def remember(state: State, *, store: BaseStore):
        found = await store.asearch(("user",), query=state["said"], limit=1)
        await store.aput(("user",), state["said"][:9], {"text": state["said"]})
        return {"recalled": [each.value["text"] for each in found]}

    graph = StateGraph(State).add_node(remember).add_edge(START, "remember").compile(store=store)
    said = ["I play the violin.", "Kimchi is my favourite.", "Where is my violin?"]

    results = [asyncio.run(graph.ainvoke({"said": each}))["recalled"] for each in said]

    assert (results[0], results[2]) == ([], [said[0]])
