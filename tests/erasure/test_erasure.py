import pytest

from amem_desktop.erasure.records import Erasure
from amem_desktop.errors import CancelledError, InvalidRequestError, VaultError
from amem_desktop.jobs.task import Task
from amem_desktop.maps.records import View
from amem_desktop.notes.records import NoteEdit, Relation
from amem_desktop.service import maintenance
from amem_desktop.vault.backups.listing import backup_folder
from amem_desktop.workspace.records import Budget
from tests.support import leaks
from tests.support.samples import (
    GARDEN,
    add_turns,
    ask,
    configure,
    import_files,
    note,
    process,
    wait_for,
    write_log,
)
from tests.support.scripted_ollama import Reply
from tests.support.vault_state import vault_state

WORD = "clubroot"
QUESTION = "Why do the balcony tomato seedlings in clay pots wilt?"
SECRET = f"The balcony tomato seedlings in clay pots caught {WORD} from the compost."
SECRET_NOTE = 4  # after two notes and a fact


def files_with(vault, word=WORD):
    return leaks.files_with(vault, word)


def tables_with(engine, word=WORD):
    return leaks.tables_with(engine._vault.database, word)


@pytest.fixture
def spread(engine, choice, tmp_path):
    """Zoltan's secret has got into every place that text can reach."""
    add_turns(engine, tmp_path, [("Mina", QUESTION), GARDEN[1]])
    process(engine, choice)
    log = write_log(tmp_path / f"{WORD}.jsonl", [("Zoltan", SECRET)], f"On {WORD}")
    log.write_text(log.read_text().replace("2025-03", "2025-04"))
    import_files(engine, log)
    engine.vault.back_up()
    process(engine, choice)
    engine.workspace.run(Budget(every_turn=True), choice, Task())
    engine.drafts.finish(Task())
    engine.edits.link(SECRET_NOTE, 2, Relation.CAUSES, f"Because of the {WORD}.")
    engine.edits.tag([SECRET_NOTE], WORD)
    configure(engine, ask_uses_workspace=True)
    exchange = ask(engine, "What did the tomato seedlings catch from the compost?", choice)
    engine.teaching.mark_good(exchange.id, True)
    engine.keeping.save(exchange.id)
    ask(engine, "Which sonata did the violin teacher assign?", choice)
    engine.drafts.finish(Task())
    leave = engine.subscribe(choice, lambda _: None)
    wait_for(lambda: len(engine.maps.graph(View.GRAPH, None).ids))
    leave()
    engine.maps.rename(0, 0, "Kept")
    engine.vault.back_up()
    assert WORD in note(engine, 1).context
    assert set(tables_with(engine)) >= {
        *("turns", "conversations", "changes", "note_versions", "link_versions"),
        *("model_calls", "exchanges", "evidence", "workspace_steps"),
    }
    return engine


@pytest.mark.parametrize(
    "chosen", [{"conversation_ids": (2,)}, {"speakers": ("Zoltan",)}, {"note_ids": (SECRET_NOTE,)}]
)
def test_no_byte_of_it_is_left_in_the_vault_or_its_backups(
    spread, erase, open_engine, vault, chosen
):
    unrelated, reach = note(spread, 2), spread.erasure.preview(Erasure(**chosen))
    before_evolving = spread.notes.detail(1).versions[1].note
    backups = [path.name for path in backup_folder(vault).iterdir()]
    spread.close()
    assert {"vault.duckdb", *backups} <= set(files_with(vault))

    engine = erase(open_engine(), **chosen)

    assert (reach.turns, reach.notes, reach.rewritten, reach.backups) == (1, 1, 1, 2)
    assert (note(engine, 1), note(engine, 2)) == (before_evolving, unrelated)
    assert tables_with(engine) == tables_with(engine, "zoltan") == []
    with engine._vault.read() as session:
        texts = "SELECT text_key FROM turns UNION SELECT text_key FROM note_versions"
        assert not session.rows(f"FROM vectors WHERE text_key NOT IN ({texts})")
        assert not session.rows("FROM cells WHERE item_kind = 'turn' AND item_id = 3")
    assert engine.history.steps().undo is None
    engine.close()
    assert files_with(vault) == files_with(vault, "Zoltan") == []
    for name in backups:
        maintenance.restore(vault, name, Task())
        engine = open_engine()
        assert (tables_with(engine), engine.vault.status().turns) == ([], 2)
        assert engine.vault.check() == []
        engine.close()


def test_a_note_that_evolved_at_two_removes_loses_it_and_keeps_the_users_work(
    spread, erase, choice
):
    spread.edits.edit(1, NoteEdit(content="The seedlings are in pots."))
    spread.edits.tag([1], "mine")
    spread.edits.merge([2, 1])

    engine = erase(spread, note_ids=(SECRET_NOTE,))

    assert tables_with(engine) == []
    assert "The seedlings are in pots." in note(engine, 1).content
    assert "mine" in note(engine, 1).tags


@pytest.mark.parametrize(("erased", "kept"), [(1, 2), (2, 1)])
def test_the_other_half_of_a_merge_comes_back_alone(engine, erase, tmp_path, erased, kept):
    said = {erased: ("Zoltan", SECRET), kept: GARDEN[1]}
    add_turns(engine, tmp_path, [said[1], said[2]])
    before = note(engine, kept)
    engine.edits.merge([1, 2])

    engine = erase(engine, speakers=("Zoltan",))

    assert tables_with(engine) == []
    assert vault_state(engine)["notes"] == {kept: before}


def test_a_merged_note_takes_its_parts_along_and_its_id_is_not_used_again(engine, erase):
    parts = [engine.notes.create(text).id for text in ("The kiln is hot.", SECRET)]
    heir = engine.edits.merge(parts)

    engine = erase(engine, note_ids=(heir,))

    assert tables_with(engine) == []
    assert engine.notes.create("A new one.").id == 3


def test_the_copy_that_an_undone_import_left_goes_too(engine, erase, tmp_path):
    add_turns(engine, tmp_path, [("Mina", SECRET)])
    engine.history.undo()
    add_turns(engine, tmp_path, [("Mina", SECRET)])
    live, undone = engine.conversations.listed(with_undone=True)
    assert (live.undone, undone.undone) == (False, True)

    assert tables_with(erase(engine, conversation_ids=(live.id,))) == []


def test_a_reply_that_was_described_with_its_words_is_a_draft_again(
    engine, erase, ollama, choice, tmp_path
):
    said = [("Zoltan", f"{WORD.title()} ruined cabbages."), ("Mina", "Lime the soil against it.")]
    add_turns(engine, tmp_path, said)
    described = {"keywords": ["lime"], "context": f"Lime the soil against {WORD}.", "tags": []}
    ollama.script("construct", Reply(), Reply(described))
    process(engine, choice)
    assert WORD in note(engine, 2).context

    engine = erase(engine, note_ids=(1,))

    assert (tables_with(engine), note(engine, 2).state) == ([], "draft")


def test_a_backup_from_a_branch_of_the_history_loses_only_the_same_text(
    engine, erase, open_engine, vault, tmp_path
):
    engine.notes.create("The first note.")
    fork = engine.vault.back_up()
    engine.notes.create("Note two of the abandoned branch.")
    engine.close()
    maintenance.restore(vault, fork.name, Task())
    engine = open_engine()

    erase(engine, note_ids=(engine.notes.create(SECRET).id,))

    assert files_with(vault, "abandoned branch")


def test_a_cancelled_or_impossible_erasure_leaves_the_vault_as_it_was(garden, open_engine, vault):
    before, backup = vault_state(garden), garden.vault.back_up()
    with pytest.raises(InvalidRequestError, match="Nobody in this vault is called “mina”"):
        garden.erasure.preview(Erasure(speakers=("mina",)))
    garden.close()
    task = Task(lambda progress: "backups" in progress.stage and task.cancel())

    with pytest.raises(CancelledError):
        maintenance.erase(vault, Erasure(speakers=("Mina",)), task)
    (backup_folder(vault) / backup.name).write_bytes(b"scrambled" * 2000)
    with pytest.raises(VaultError, match="delete it, and then erase again"):
        maintenance.erase(vault, Erasure(speakers=("Mina",)), Task())

    assert vault_state(open_engine()) == before
