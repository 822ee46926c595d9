"""Drafts of one subject each, and how they follow imports, edits and erasing."""

import lzma
import random
from dataclasses import replace

import pytest

from amem_desktop.errors import InvalidRequestError
from amem_desktop.jobs.task import Task
from amem_desktop.notes.drafting import operations
from amem_desktop.notes.records import NoteEdit, Relation
from amem_desktop.notes.segments.cutting import MOST_TURNS
from amem_desktop.search.records import SearchOptions
from amem_desktop.system.folders import DATABASE_FILE
from amem_desktop.vault.settings import ModelChoice
from tests.support.samples import KILN, add_chat, export, links_of, note, process
from tests.vault.kept_vaults import FOLDER

MORE = [("Mina", "The pottery kiln needs a 30 amp socket in the garage.")]


def turns_of_notes(engine):
    return [[int(i[1:]) for i in each.source_ids] for each in engine.notes.outlines(0, 10_000)]


def about(subject, count):
    words = f"{subject} {subject}wheel {subject}glaze {subject}shelf " * 4
    return [(("Mina", "Theo")[n % 2], f"{words}item{n}.") for n in range(count)]


@pytest.fixture
def kiln(engine, tmp_path):
    add_chat(engine, tmp_path, KILN)
    return engine


def test_a_draft_has_its_greetings_a_title_and_its_key_sentences(kiln):
    draft = note(kiln, 1)

    assert turns_of_notes(kiln) == [[1, 2, 3, 4, 5, 6]]
    assert draft.title == "Ordered a pottery kiln from Hanul Ceramics yesterday"
    assert "Mina: I ordered a pottery kiln" in draft.content
    assert "Hello" not in draft.content
    assert (draft.state, draft.context, kiln.vault.check()) == ("draft", "", [])


def test_a_change_of_subject_starts_a_note(engine, tmp_path):
    add_chat(engine, tmp_path, about("pottery", 8) + about("violin", 8))

    assert turns_of_notes(engine) == [list(range(1, 9)), list(range(9, 17))]


def test_a_question_stays_with_its_answer_though_the_subject_changes_there(engine, tmp_path):
    *pottery, (speaker, text) = about("pottery", 8)
    add_chat(engine, tmp_path, [*pottery, (speaker, f"{text} And you?"), *about("violin", 8)])

    [with_question] = [turns for turns in turns_of_notes(engine) if 8 in turns]

    assert 9 in with_question
    assert len(turns_of_notes(engine)) == 2


def test_a_silence_starts_a_note_and_small_talk_alone_makes_none(engine, tmp_path):
    add_chat(engine, tmp_path, KILN)
    add_chat(engine, tmp_path, MORE, day=2, first=7)
    add_chat(engine, tmp_path, [("Theo", "Thanks!")], day=3, first=8)

    assert turns_of_notes(engine) == [[1, 2, 3, 4, 5, 6], [7]]


def test_an_exchange_with_an_assistant_is_titled_by_its_request(engine, tmp_path):
    asked = "Hi! I'm trying to debounce a search box in React, can you help me?"
    reply = "Certainly! Let's see.\n\n### Code\n```js\nconst x = 1;\n```\nUse **setTimeout**."
    add_chat(engine, tmp_path, [("User", asked), ("Assistant", reply)])

    assert turns_of_notes(engine) == [[1, 2]]
    assert note(engine, 1).title == "Debounce a search box in React"
    assert not {"*", "#", "`"} & set(note(engine, 1).content)


@pytest.mark.parametrize("seed", range(3))
def test_every_turn_is_in_one_note_whatever_the_batches(engine, tmp_path, monkeypatch, seed):
    chance = random.Random(seed)
    monkeypatch.setattr(operations, "_MOST_TURNS_A_BATCH", chance.choice([8, 20, 64]))
    turns = [t for n in range(6) for t in about(f"subject{'abcdef'[n]}", chance.randint(2, 50))]

    add_chat(engine, tmp_path, turns)

    found = turns_of_notes(engine)
    assert [turn for each in found for turn in each] == list(range(1, len(turns) + 1))
    assert max(map(len, found)) <= MOST_TURNS
    assert engine.vault.check() == []


def test_a_grown_conversation_extends_its_draft_until_that_import_is_undone(kiln, tmp_path):
    add_chat(kiln, tmp_path, MORE, first=7)
    assert (turns_of_notes(kiln), "30 amp" in note(kiln, 1).content) == ([[*range(1, 8)]], True)

    kiln.history.undo()
    assert (turns_of_notes(kiln), "30 amp" in note(kiln, 1).content) == ([[*range(1, 7)]], False)

    kiln.history.redo()
    kiln.drafts.finish(Task())
    assert (turns_of_notes(kiln), "30 amp" in note(kiln, 1).content) == ([[*range(1, 8)]], True)
    assert kiln.vault.check() == []


@pytest.mark.parametrize("touch", ["title", "refine"])
def test_a_grown_conversation_leaves_an_edited_or_refined_note_alone(kiln, tmp_path, choice, touch):
    if touch == "title":
        kiln.edits.edit(1, NoteEdit(given_title="Kiln"))
    else:
        process(kiln, choice)
    before = note(kiln, 1)

    add_chat(kiln, tmp_path, MORE, first=7)

    assert (note(kiln, 1), turns_of_notes(kiln)[1:]) == (before, [[7]])


def test_a_hit_is_the_turn_and_names_the_note_that_holds_it(kiln):
    [hit] = kiln.search.search("garage", 1, SearchOptions()).hits

    assert (hit.turn.source_id, hit.text, hit.note.id) == ("t5", KILN[4][1], 1)


def test_a_split_keeps_edits_with_the_first_part_and_can_be_undone(kiln, choice):
    process(kiln, choice)
    kiln.edits.edit(1, NoteEdit(given_title="Kiln"))
    whole = note(kiln, 1)

    second = kiln.edits.split(1, 3)

    assert turns_of_notes(kiln) == [[1, 2, 3], [4, 5, 6]]
    assert (note(kiln, 1).title, note(kiln, 1).context) == ("Kiln", "")
    assert ("garage" in note(kiln, 1).content, "garage" in note(kiln, second).content) == (
        False,
        True,
    )
    assert {fact.source.turn_id for fact in kiln.notes.detail(1).facts} == {3}
    kiln.history.undo()
    assert (note(kiln, 1), len(turns_of_notes(kiln)), kiln.vault.check()) == (whole, 1, [])
    for kept in (0, 6):
        with pytest.raises(InvalidRequestError, match="each part needs"):
            kiln.edits.split(1, kept)


def test_erasing_one_turn_takes_it_from_the_note_and_drafts_the_rest(kiln, choice, erase):
    process(kiln, choice)

    engine = erase(kiln, phrases=("Hanul Ceramics",))
    engine.drafts.finish(Task())

    assert [turn for each in turns_of_notes(engine) for turn in each] == [1, 2, 4, 5, 6]
    with engine._vault.read() as session:
        assert "900" not in str(
            session.rows("SELECT content, context, citations FROM note_versions")
        )


def test_what_the_user_wrote_in_a_note_outlasts_the_erasing_of_one_of_its_turns(
    kiln, choice, erase
):
    process(kiln, choice)
    other = kiln.notes.create("Ask about insurance.").id
    content = f"{note(kiln, 1).content}\nRemember the extractor fan."
    kiln.edits.edit(1, NoteEdit(content=content, given_title="Studio plans"))
    kiln.edits.tag([1], "home")
    kiln.edits.link(other, 1, Relation.CAUSES, "Fire risk.")

    engine = erase(kiln, phrases=("Hanul Ceramics",))

    left = note(engine, 1)
    assert (left.title, left.tags, left.turn_ids) == ("Studio plans", ("home",), (1, 2, 4, 5, 6))
    assert left.content.endswith("Remember the extractor fan.")
    assert not any(
        word in str(engine.notes.detail(1).versions) for word in ("900", "Hanul", "ordered")
    )
    assert links_of(engine, 1)[other].reason == "Fire risk."


def test_an_archived_note_keeps_hiding_its_other_turns_from_agents(kiln, erase):
    kiln.sharing.share("Chat.jsonl", True)
    kiln.edits.archive([1])

    engine = erase(kiln, phrases=("Hanul Ceramics",))
    engine.drafts.finish(Task())

    assert engine.agents.search("garage", 5, ModelChoice(), Task()).hits == ()
    assert engine.notes.archived() == [1]


def test_erasing_a_turn_that_extended_a_draft_leaves_the_others_a_note(kiln, tmp_path, erase):
    add_chat(kiln, tmp_path, [*MORE, ("Theo", "The pottery kiln also needs a vent.")], first=7)

    engine = erase(kiln, phrases=("30 amp",))
    engine.drafts.finish(Task())

    assert [turn for each in turns_of_notes(engine) for turn in each] == [1, 2, 3, 4, 5, 6, 8]


def test_agents_and_exports_get_a_segment_in_full(kiln, tool, tmp_path, choice):
    process(kiln, choice)
    kiln.sharing.share("Chat.jsonl", True)

    [found] = tool("search_memories", query="garage", limit=1)["memories"]
    memory = tool("get_memory", id=found["id"])
    export(kiln, "markdown", tmp_path / "out", [found["id"]])

    [page] = [path.read_text("utf-8") for path in (tmp_path / "out").rglob("*.md")]
    assert (found["content"], found["author"]) == (KILN[4][1], "Mina")
    assert all(text in memory["content"] and text in page for _, text in KILN)
    assert "Mina's kiln budget is $900." in [fact["text"] for fact in memory["facts"]]
    assert "- Mina's kiln budget is $900." in page


@pytest.fixture
def old_vault(vault, open_engine):
    vault.mkdir()
    sample = FOLDER / "sample-format-6.duckdb.xz"
    (vault / DATABASE_FILE).write_bytes(lzma.decompress(sample.read_bytes()))
    engine = open_engine()
    engine.search.use_embedder("stand/in")  # the stored vectors are a real embedder's
    engine.drafts.finish(Task())
    return engine


def test_an_older_vault_is_regrouped_as_previewed_and_undo_brings_it_back(old_vault):
    engine = old_vault
    edited, linked, other = (each.id for each in engine.notes.outlines(0, 3))
    engine.edits.edit(edited, NoteEdit(content="My own words."))
    engine.edits.link(linked, other, Relation.CAUSES, "Mine.")
    before, status = engine.notes.outlines(0, 10_000), engine.vault.status()

    preview = engine.regrouping.preview(Task())
    assert engine.notes.outlines(0, 10_000) == before
    assert engine.regrouping.regroup(Task()) == preview

    after = engine.notes.outlines(0, 10_000)
    assert (preview.kept, after[:3]) == (3, before[:3])
    assert len(after) == len(before) - preview.old_notes + preview.new_notes < len(before) / 2
    assert sum(len(each.facts) for each in after) == sum(len(each.facts) for each in before)
    assert (engine.regrouping.preview(Task()).new_notes, engine.vault.check()) == (0, [])
    engine.history.undo()
    engine.drafts.finish(Task())
    assert engine.notes.outlines(0, 10_000) == before
    assert replace(engine.vault.status(), failed=status.failed) == status
    assert engine.vault.check() == []
