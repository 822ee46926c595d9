"""A small vault of each format, and what it showed when it was written.

.venv/bin/python -m tests.vault.kept_vaults     # keeps one of the present format
"""

import json
import lzma
import tempfile
from contextlib import closing
from dataclasses import is_dataclass, replace
from pathlib import Path

from PIL import Image

from amem_desktop.agents.records import Item
from amem_desktop.bench.speed.waiting import refit_and_wait
from amem_desktop.engine.engine import Engine
from amem_desktop.episodes.records import Mode
from amem_desktop.erasure.records import Erasure
from amem_desktop.jobs.task import Task
from amem_desktop.maps.records import Level, View
from amem_desktop.notes.indexes import item_keys
from amem_desktop.notes.records import ItemId, NoteEdit, Relation
from amem_desktop.service import maintenance
from amem_desktop.system.folders import DATABASE_FILE
from amem_desktop.vault.changes import Caller
from amem_desktop.vault.settings import ModelChoice
from amem_desktop.vault.storage.migrations import MIGRATIONS
from amem_desktop.workspace.records import Budget
from tests.support.episodes import LOST, WON, add_episodes, play_safe
from tests.support.samples import (
    GARDEN,
    add_turns,
    ask,
    import_files,
    notes_by_turn,
    process,
    turns_of,
    write_log,
)
from tests.support.scripted_ollama import MODEL, Reply, ScriptedOllama
from tests.support.word_embedder import STAND_INS

FOLDER = Path(__file__).with_name("kept")


def shown(engine):
    """Through the API, since a later format may keep it in other tables."""
    notes, turns = range(1, 13), range(1, 8)
    sources = [each for each in engine.sharing.sources() if each.conversations]
    matrix = engine.relevance.matrix(10, None)
    everything = {
        "status": replace(engine.vault.status(), format_version=0),
        "settings": engine.vault.settings(),
        "turns": [_place_of(engine, i) for i in turns],
        "conversations": engine.conversations.listed(),
        "notes": [engine.notes.detail(i) for i in notes],
        "calls": [engine.notes.model_calls(i) for i in notes],
        "activity": engine.history.activity(1000, None),
        "undo": engine.history.steps(),
        "graph": engine.maps.graph(View.GRAPH, None),
        "threads": [engine.ask.thread(each.id) for each in engine.ask.threads(10)],
        "relevance": vars(matrix) | {"keys": item_keys.unpack(matrix.keys)},
        "workspace": [engine.workspace.overview(), engine.workspace.steps(100, None)],
        "strategies": engine.workspace.strategies(),
        "episodes": [engine.episodes.get(each.number) for each in engine.episodes.briefs()],
        "guests": [sources, engine.sharing.visits(10), engine.items.under([])],
    }
    return json.loads(json.dumps(everything, default=_plain))


def _place_of(engine, turn_id):
    [turn] = engine.conversations.turns([turn_id])
    said, noted = (
        turns_of(engine, turn.conversation_id),
        notes_by_turn(engine, turn.conversation_id),
    )
    note_ids = {turn_id: noted[turn_id]} if turn_id in noted else {}
    earlier = said.index(turn)
    return {
        "turns": [turn],
        "note_ids": note_ids,
        "earlier": earlier,
        "later": len(said) - earlier - 1,
    }


def _plain(value):
    if isinstance(value, set | frozenset):
        return sorted(value)
    return vars(value) if is_dataclass(value) else value.tolist()


def live_in(engine, folder, choice):
    """Leaves a row in every table."""
    add_turns(engine, folder, GARDEN)
    (folder / "notes").mkdir()
    (folder / "notes" / "Kimchi.md").write_text(
        "배추김치는 [[Jars]]에 담아 둔다.", encoding="utf-8"
    )
    (folder / "notes" / "Jars.md").write_text("Clay jars breathe, unlike glass. ![[jar.png]]")
    Image.new("RGB", (4, 4)).save(folder / "notes" / "jar.png")
    import_files(engine, folder / "notes")
    process(engine, choice)
    engine.workspace.run(Budget(steps=3, every_turn=True), choice, Task())
    engine.workspace.refine_strategy(choice, Task())
    engine.notes.create("Ask the neighbour for <b>compost</b>.")
    engine.drafts.finish(Task())
    exchange = ask(engine, "Where is the violin recital?", choice)
    engine.teaching.mark_good(exchange.id, True)
    engine.relevance.correct(exchange.id, ItemId.of_turn(1), False)
    add_episodes(engine, folder, WON, LOST)
    engine.episodes.record(play_safe(engine, choice, Mode.LOW, steps=2))
    engine.sharing.share("log.jsonl", True)
    engine.sharing.share("episodes.jsonl", True)
    engine.sharing.share_conversations([engine.conversations.listed()[0].id], False)
    caller = Caller("Scout", "first visit")
    engine.agents.add(caller, "The staging database is reset on Mondays.", ["ops"], "request")
    engine.items.put(caller, [Item(("users", "mina"), "tea", '{"kind": "barley"}', ("barley",))])
    engine.drafts.finish(Task())
    leave = engine.subscribe(choice, lambda _: None)
    refit_and_wait(engine, View.GRAPH)
    leave()
    engine.maps.rename(Level.TOPIC, 0, "정원")
    engine.conversations.rename(1, "Balcony and violin")
    engine.conversations.pin([1], True)
    engine.edits.edit(2, NoteEdit(content="The violin teacher assigned Bach."))
    engine.edits.edit(2, NoteEdit(given_title="Violin lessons"))
    engine.edits.link(1, 2, Relation.CAUSES, "Both need patience.")
    engine.edits.archive([3])
    engine.edits.tag([1], "undone")
    engine.history.undo()
    engine.vault.set_settings(replace(engine.vault.settings(), reply_timeout=77))


def erase_something(vault, folder):
    with closing(Engine(vault, STAND_INS)) as engine:
        import_files(engine, write_log(folder / "gone.jsonl", [("Ada", "Forget this.")], "Gone"))
    maintenance.erase(vault, Erasure((1,)), Task())


def main():
    server = ScriptedOllama()
    server.script(
        "strategy", Reply({"strategy": "Record garden plans, music lessons and their exact dates."})
    )
    FOLDER.mkdir(exist_ok=True)
    kept = FOLDER / f"format-{len(MIGRATIONS)}"
    with tempfile.TemporaryDirectory() as scratch:
        vault, copy = Path(scratch, "vault"), Path(scratch, DATABASE_FILE)
        erase_something(vault, Path(scratch))
        with closing(Engine(vault, STAND_INS)) as engine:
            live_in(engine, Path(scratch), ModelChoice(MODEL, server.host))
            with engine._vault.read() as session:
                empty = [table for table in session.tables() if not session.rows(f"FROM {table}")]
            assert not empty, empty
            expected = json.dumps(shown(engine), ensure_ascii=False)
            engine._vault.database.copy_to(copy)
        with kept.with_suffix(".duckdb.xz").open("xb") as file:  # never over a released one
            file.write(lzma.compress(copy.read_bytes()))
        kept.with_suffix(".json").write_text(f"{expected}\n", encoding="utf-8")
    server.stop()


if __name__ == "__main__":
    main()
