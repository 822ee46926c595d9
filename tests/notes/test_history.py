import random
from contextlib import suppress

import pytest

from amem_desktop.errors import InvalidRequestError
from amem_desktop.jobs.task import Task
from amem_desktop.notes.records import MemoryType, NoteEdit, Relation
from amem_desktop.search.records import SearchOptions
from amem_desktop.vault.changes import UndoSteps
from tests.support.samples import GARDEN, add_turns, import_files, note, process, write_log
from tests.support.vault_state import vault_state


def latest(engine, kind):
    return next(e for e in engine.history.activity(99, None) if e.change.cause.kind == kind)


def random_change(engine, chance, folder):
    ids = list(vault_state(engine)["notes"]) or [1]
    one, other = chance.choice(ids), chance.choice(ids)
    word = chance.choice(["tomato", "violin", "pots", "부산"])
    edits, seq = engine.edits, chance.choice(engine.history.activity(99, None)).change.seq
    turns = [("Mina", f"The balcony {word} seedlings need water, day {n}.") for n in range(3)]
    changes = [
        lambda: edits.edit(one, NoteEdit(content=f"Now about {word} and clay.")),
        lambda: edits.edit(one, NoteEdit(context=word, keywords=(word,))),
        lambda: edits.edit(one, NoteEdit(memory_type=chance.choice(list(MemoryType)))),
        lambda: edits.set_locked(one, "context", chance.random() < 0.5),
        lambda: edits.tag([one, other], word),
        lambda: edits.link(one, other, chance.choice(list(Relation)), word),
        lambda: edits.unlink(*chance.choice(list(vault_state(engine)["links"]) or [(1, 2)])),
        lambda: edits.merge([one, other]),
        lambda: edits.archive([one, other]),
        lambda: edits.restore([one]),
        lambda: engine.notes.create(f"Balcony {word} seedlings in clay pots."),
        lambda: import_files(engine, write_log(folder / "more.jsonl", turns, word)),
        lambda: engine.history.revert(seq, None),
        lambda: engine.history.revert(seq, one),
    ]
    with suppress(InvalidRequestError):
        chance.choice(changes)()
    engine.drafts.finish(Task())


@pytest.mark.parametrize("seed", range(4))
def test_undoing_any_sequence_restores_each_earlier_state(garden, choice, tmp_path, seed):
    process(garden, choice, seed % 5)
    chance, states = random.Random(seed), [vault_state(garden)]
    while len(states) < 13:
        last = garden.history.activity(1, None)
        random_change(garden, chance, tmp_path)
        assert garden.vault.check() == []
        if garden.history.activity(1, None)[0].change != last[0].change:
            states.append(vault_state(garden))

    for earlier in reversed(states[:-1]):
        garden.history.undo()
        assert vault_state(garden) == earlier
    assert garden.vault.check() == []
    for later in states[1:]:
        garden.history.redo()
        assert vault_state(garden) == later
    assert garden.vault.check() == []


def test_undo_and_redo_outlast_a_restart_and_the_models_work(garden, open_engine, choice):
    garden.edits.tag([1], "first")
    garden.edits.tag([2], "second")
    garden.history.undo()
    process(garden, choice)

    engine = open_engine()

    assert engine.history.steps() == UndoSteps("Tagged a note “first”", "Tagged a note “second”")
    engine.history.undo()
    assert (note(engine, 1).tags, note(engine, 1).state) == ((), "refined")
    engine.history.redo()
    assert note(engine, 1).tags == ("first",)
    engine.edits.archive([4])
    with pytest.raises(InvalidRequestError, match="nothing to redo"):
        engine.history.redo()


def test_reverting_an_evolution_restores_the_text_once(garden, choice):
    process(garden, choice)
    evolution = latest(garden, "evolve")

    garden.history.revert(evolution.change.seq, None)

    assert note(garden, evolution.before.id) == evolution.before != evolution.after
    assert latest(garden, "evolve").reverted
    with pytest.raises(InvalidRequestError, match="taken back already"):
        garden.history.revert(evolution.change.seq, None)


def test_reverting_the_models_work_spares_what_the_user_did_since(garden, choice):
    process(garden, choice, 3)
    garden.edits.edit(3, NoteEdit(context="Mine."))
    garden.edits.unlink(1, 3)

    garden.history.revert(latest(garden, "refine").change.seq, None)

    assert (note(garden, 3).state, note(garden, 3).context) == ("draft", "Mine.")
    assert garden.notes.detail(3).neighbours == ()


def test_reverting_an_import_takes_its_notes_links_and_evolutions(engine, choice, tmp_path):
    add_turns(engine, tmp_path, GARDEN[:2])
    process(engine, choice)
    before = vault_state(engine)
    add_turns(engine, tmp_path, GARDEN[2:], "Later")
    process(engine, choice)
    after = vault_state(engine)
    assert "mildew" in note(engine, 1).context

    engine.history.revert(latest(engine, "import").change.seq, None)

    assert vault_state(engine) == before
    hits = engine.search.search("mildew", 10, SearchOptions()).hits
    assert not any("mildew" in hit.text for hit in hits)
    engine.history.undo()
    assert vault_state(engine) == after
    assert engine.vault.check() == []


def test_an_import_undone_before_drafting_is_drafted_when_redone(engine, tmp_path):
    import_files(engine, write_log(tmp_path / "log.jsonl", GARDEN))
    engine.history.undo()
    assert (engine.vault.status().turns, engine.vault.status().pending) == (0, 0)

    engine.history.redo()
    engine.drafts.finish(Task())

    assert engine.vault.status().notes == 4


def test_a_reverted_import_can_be_made_again_but_not_doubled(garden, tmp_path):
    garden.history.revert(1, None)
    revert = latest(garden, "revert").change.seq
    assert add_turns(garden, tmp_path, GARDEN).added == 5

    with pytest.raises(InvalidRequestError, match="imported again"):
        garden.history.revert(revert, None)

    assert garden.vault.status().turns == 5


def test_a_bulk_change_can_be_reverted_for_one_note(garden):
    garden.edits.tag([1, 2], "both")

    garden.history.revert(latest(garden, "edit").change.seq, 2)

    assert (note(garden, 1).tags, note(garden, 2).tags) == (("both",), ())
