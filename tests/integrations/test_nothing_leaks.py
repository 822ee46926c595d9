"""Every MCP tool, present or future, is called with arguments made from its schema."""

import json
import random

from amem_desktop.jobs.task import Task
from amem_desktop.notes.records import Relation
from amem_desktop.workspace.records import Amendment, Budget
from tests.support.episodes import KEY, ROOM, add_episodes, trajectory
from tests.support.samples import GARDEN, ask, import_files, process, rerank, write_log

PASSWORD = "Tr0ub4dor-invented"
TOKEN = "ghp_" + "Zq7x" * 9
TOPICS = ["balcony tomato seedlings in clay pots", "violin teacher", ROOM, KEY, "life"]
MOST_IDS = 12


def value_for(schema, definitions, chance, turn):
    """Integers count up, so that every id is tried."""
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]]
    if options := [each for each in schema.get("anyOf", ()) if each.get("type") != "null"]:
        return value_for(chance.choice(options), definitions, chance, turn)
    if "enum" in schema:
        return chance.choice(schema["enum"])
    if schema["type"] == "object":
        return {
            name: value_for(each, definitions, chance, turn + place)
            for place, (name, each) in enumerate(schema["properties"].items())
            if name in schema.get("required", ()) or (turn > 1 and chance.random() < 0.5)
        }
    if schema["type"] == "array":
        return [value_for(schema["items"], definitions, chance, turn)]
    return {
        "string": chance.choice(TOPICS),
        "integer": schema.get("maximum", turn),
        "number": 1,
        "boolean": True,
    }[schema["type"]]


def all_that_it_is_told(tool, seed):
    """The tools that change memories come last, or they would leave little to read or link."""
    chance = random.Random(seed)
    tools = sorted(
        tool.tools(),
        key=lambda each: (not each.annotations.read_only_hint, each.name == "delete_memory"),
    )
    calls = [
        (each.name, value_for(each.input_schema, each.input_schema.get("$defs"), chance, turn))
        for each in tools
        for turn in range(1, MOST_IDS + 1)
    ]
    results = tool.results(calls)
    answered = {name for (name, _), each in zip(calls, results, strict=True) if not each.is_error}
    assert answered >= {each.name for each in tools if each.annotations.read_only_hint}
    return " ".join(each.model_dump_json() for each in results).casefold()


def fill(engine, tool, choice, folder):
    """Each hidden place has a word of its own, and is close to what the agent may read."""

    def add_log(name, title, said):
        path = write_log(folder / name, said, title)
        path.write_text(path.read_text().replace("2025-03", f"{2030 + len(added)}-03"))
        import_files(engine, added.setdefault(title, path))
        process(engine, choice)

    def about(word, speaker="Mina"):
        return speaker, f"The balcony tomato seedlings in clay pots caught {word}."

    added = {}
    tool("add_memory", content="The balcony tomato seedlings in clay pots need water?")
    process(engine, choice)
    shared = [about("xarchived"), ("Theo", "Lime the soil."), GARDEN[1], about("xdeleted")]
    add_log("shared.jsonl", "Garden", shared)
    engine.sharing.share("shared.jsonl", True)
    add_log("shared.jsonl", "Garden", [*shared, about("xlater")])
    add_log("xfile.jsonl", "xtitle", [about("xunshared", "xspeaker")])
    add_log("other.jsonl", "Withheld", [about("xwithheld")])
    engine.sharing.share_conversations([3], False)
    engine.sharing.share("other.jsonl", True)
    typed = engine.notes.create(about("xtyped")[1])
    process(engine, choice)
    engine.edits.link(7, 1, Relation.CAUSES, "xreason")
    engine.workspace.run(Budget(every_turn=True), choice, Task())
    rerank(engine, "tomato xsearch")
    asked = ask(engine, "What did xquestion tomato seedlings catch?", choice)
    engine.teaching.mark_good(asked.id, True)
    engine.keeping.save(asked.id)
    engine.teaching.accept(Amendment("", "Never say xinstruction.", ""))
    add_episodes(engine, folder, trajectory("xname", 1, ("reset", ROOM), ("lift xepisode", KEY)))
    tool("record_episode", task=ROOM, steps=[{"action": "kick desk"}], success=True)
    engine.edits.archive([2, typed.id])
    tool("delete_memory", id=5)
    engine.drafts.finish(Task())


HIDDEN = "xarchived xdeleted xlater xfile xtitle xunshared xspeaker xwithheld xtyped xreason "
HIDDEN += "xsearch xquestion xinstruction xname xepisode"


def test_no_tool_returns_a_word_that_is_only_in_unshared_data(engine, tool, choice, tmp_path):
    fill(engine, tool, choice, tmp_path)

    told = all_that_it_is_told(tool, 1)

    assert [word for word in HIDDEN.split() if word in told] == []
    assert "bach sonata" in told


def test_the_same_calls_find_those_words_once_they_are_shared(engine, tool, choice, tmp_path):
    fill(engine, tool, choice, tmp_path)
    engine.edits.restore(engine.notes.archived())
    engine.sharing.share_conversations([3], True)
    for source in engine.sharing.sources():
        engine.sharing.share(source.source, True)

    told = all_that_it_is_told(tool, 1)

    never_shown = {"xfile", "xsearch", "xquestion", "xinstruction"}
    assert {word for word in HIDDEN.split() if word not in told} == never_shown


def test_no_tool_returns_a_secret_though_all_is_shared(engine, tool, choice, tmp_path):
    said = [
        ("Mina", "Why do the balcony tomato seedlings in clay pots wilt?"),
        ("Mina", f"{PASSWORD} opens the balcony tomato seedlings in clay pots."),
        ("Mina", f"{'Filler. ' * 34}The violin teacher said the password is {PASSWORD}."),
    ]
    import_files(engine, write_log(tmp_path / "log.jsonl", said))
    engine.drafts.finish(Task())
    engine.notes.create(f"The violin teacher uses {TOKEN}.")
    process(engine, choice)
    engine.workspace.run(Budget(every_turn=True), choice, Task())
    steps = ("reset", ROOM), (f"curl -H 'Authorization: Bearer {TOKEN}'", f"PASSWORD={PASSWORD}")
    add_episodes(engine, tmp_path, trajectory("deploy", 1, *steps, ("done", KEY)))
    for source in engine.sharing.sources():
        engine.sharing.share(source.source, True)
    assert PASSWORD in json.dumps(vars(engine.notes.detail(1).note))
    refusal = tool("update_memory", id=4, content="The teacher uses [secret].", fails=True)

    told = all_that_it_is_told(tool, 3)

    assert "in the place of a secret" in refusal
    assert ("tr0ub4" in told, "zq7x" in told, "[secret]" in told) == (False, False, True)
