"""A rare word goes in by every way there is, is erased, and must then be nowhere."""

import json
import random
import re
import shutil
import string
import zipfile

import pytest

from amem_desktop.agents.records import Item
from amem_desktop.ask.records import SUMMARISE
from amem_desktop.bench.speed.waiting import refit_and_wait
from amem_desktop.episodes.records import Mode
from amem_desktop.erasure.records import Erasure
from amem_desktop.jobs.task import Task
from amem_desktop.maps.records import Level, View
from amem_desktop.notes.records import NoteEdit, Relation
from amem_desktop.service import maintenance
from amem_desktop.sources.formats.reading import read_logs
from amem_desktop.sources.formats.registry import FORMATS
from amem_desktop.sources.records import LoggedConversation
from amem_desktop.vault.changes import Caller
from amem_desktop.workspace.records import Amendment, Budget
from tests.support.episodes import KEY, ROOM, add_episodes, play_safe, trajectory
from tests.support.leaks import places_with
from tests.support.log_samples import SAMPLES
from tests.support.samples import (
    GARDEN,
    add_turns,
    ask,
    configure,
    import_files,
    process,
    rerank,
    turns_of,
)
from tests.support.scripted_ollama import Reply

REFUSED = {"telegram_html"}  # known only so that the error can name it


def conversations_in(path):
    return [each for each in read_logs(path, Task()) if isinstance(each, LoggedConversation)]


def copy_with(sample, folder, old, new):
    target = folder / sample.name
    if sample.is_dir():
        target.mkdir(exist_ok=True)
        for each in sample.iterdir():
            copy_with(each, target, old, new)
    elif zipfile.is_zipfile(sample):
        with zipfile.ZipFile(sample) as source, zipfile.ZipFile(target, "w") as copy:
            for member in source.namelist():
                copy.writestr(member, source.read(member).replace(old, new))
    else:
        target.write_bytes(sample.read_bytes().replace(old, new))
    return target


def planted(sample, folder, word, chance):
    """A copy of the sample with the word in one of its turns, and its format."""
    said = " ".join(turn.text for each in conversations_in(sample) for turn in each.turns)
    words = sorted(set(re.findall(r"(?<= )\w{2,}(?= )", said)))
    for old in chance.sample(words, len(words)):
        for encoded in (
            old.encode(),
            old.encode("cp949", "replace"),
            json.dumps(old)[1:-1].encode(),
        ):
            copy = copy_with(
                sample, folder, b" %b " % encoded, b" %b %b " % (encoded, word.encode())
            )
            for each in conversations_in(copy):
                if any(word in turn.text for turn in each.turns):
                    return copy, each.format
    raise AssertionError(f"No turn of {sample.name} took the word.")


def spread(engine, tool, choice, ollama, folder, word, chance):
    """Returns what a person would choose in order to be rid of it."""
    add_turns(engine, folder, GARDEN, "Kept")
    (folder / "planted").mkdir()
    copies = [
        planted(each, folder / "planted", word, chance) for each in sorted(SAMPLES.glob("[!.]*"))
    ]
    assert {name for _, name in copies} == {each.name for each in FORMATS} - REFUSED
    import_files(engine, *(path for path, _ in copies))
    engine.drafts.finish(Task())
    typed = engine.notes.create(f"The balcony tomato seedlings in clay pots caught {word}.")
    edited = engine.notes.create("The kiln is hot.")
    engine.edits.edit(edited.id, NoteEdit(f"The kiln is full of {word}.", tags=(word,)))
    engine.edits.edit(edited.id, NoteEdit(given_title=f"The {word} kiln"))
    titled = engine.notes.create("Buy more clay.", title=f"Before {word} comes")
    engine.edits.link(edited.id, 1, Relation.CAUSES, f"Both have {word}.")
    added = tool("add_memory", content=f"Staging is called {word}.", tags=[word])["id"]
    engine.items.put(Caller("Graph", "visit"), [Item((word,), "key", json.dumps(word), (word,))])
    engine.drafts.finish(Task())
    engine.refinement.enqueue([1, 3, typed.id])
    process(engine, choice, limit=4)
    engine.workspace.run(Budget(steps=8, every_turn=True), choice, Task())
    ollama.script("strategy", Reply({"strategy": f"Record all about {word}, with exact dates."}))
    engine.workspace.refine_strategy(choice, Task())
    rerank(engine, f"is {word.title()} curable")
    tool("search_memories", query=f"{word}s")
    exchange = ask(engine, f"What is {word} on the tomato seedlings?", choice)
    engine.teaching.mark_good(exchange.id, True)
    engine.keeping.save(exchange.id)
    summary = ask(engine, SUMMARISE, choice)
    engine.keeping.pin(summary.id, True)
    engine.keeping.save(summary.id)
    engine.keeping.save((forgotten := ask(engine, SUMMARISE, choice)).id)
    engine.relevance.forget(forgotten.id)
    engine.teaching.accept(Amendment("", f"Give distances in furlongs.\nNever mention {word}.", ""))
    configure(engine, what_to_remember=f"Anything on {word}")
    steps = ("reset", ROOM), (f"lift painting {word}", KEY)
    add_episodes(engine, folder, trajectory("planted", 1, *steps))
    engine.episodes.record(play_safe(engine, choice, Mode.LOW, steps=1))
    tool("record_episode", task=f"Find {word}.", steps=[{"action": "look"}], success=True)
    engine.drafts.finish(Task())
    leave = engine.subscribe(choice, lambda _: None)
    refit_and_wait(engine, View.GRAPH)
    leave()
    engine.maps.rename(Level.TOPIC, 0, f"All on {word}")
    engine.vault.back_up()
    (engine._vault.folder / "engine.log").write_text(f"ValueError: {word}")
    conversations = tuple(each.id for each in engine.conversations.listed() if each.id != 1)
    notes = typed.id, edited.id, titled.id, added, added + 1
    return Erasure(conversations, (), notes, (("episode", 1), ("episode", 3)))


@pytest.mark.parametrize(("seed", "by_its_text"), [(1, True), (2, False)])
def test_an_erased_word_is_in_no_byte_of_the_vault(
    engine, tool, choice, ollama, open_engine, vault, tmp_path, seed, by_its_text
):
    chance = random.Random(seed)
    word = "zq" + "".join(chance.choices(string.ascii_lowercase, k=8)) + "k"
    chosen = spread(engine, tool, choice, ollama, tmp_path, word, chance)
    engine.close()
    tables = {place.removeprefix("vault.duckdb: ") for place in places_with(vault, word)}
    assert tables >= {
        *("turns", "note_versions", "link_versions", "changes", "queries", "exchanges", "evidence"),
        *("episodes", "strategies", "model_calls", "topics", "topic_renames", "meta", "engine.log"),
    }

    maintenance.erase(vault, Erasure(phrases=(word.upper(),)) if by_its_text else chosen, Task())

    assert places_with(vault, word) == []
    engine = open_engine()
    assert engine.vault.check() == []
    assert turns_of(engine)[-1].text == GARDEN[-1][1]
    assert "Give distances in furlongs." in [e.content for e in engine.workspace.overview().entries]
    assert [(each.number, each.advised) for each in engine.episodes.briefs()] == [(2, 0)]

    import_files(engine, *(tmp_path / "planted").iterdir())
    add_episodes(
        engine, tmp_path, trajectory("planted", 1, ("reset", ROOM), (f"lift painting {word}", KEY))
    )
    engine.close()
    shutil.rmtree(tmp_path / "planted")
    assert places_with(vault, word) == []
