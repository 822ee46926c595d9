import pytest
import yaml

from amem_desktop.errors import InvalidRequestError
from amem_desktop.jobs.task import Task
from amem_desktop.notes.records import MemoryType, NoteEdit, Relation
from amem_desktop.search.records import SearchOptions
from tests.support.samples import GARDEN, add_turns, export, links_of, note, process


def found(engine, query):
    engine.drafts.finish(Task())
    hit = engine.search.search(query, 1, SearchOptions()).hits[0]
    return hit.note and hit.note.id


def test_edited_fields_are_locked_against_refinement_and_evolution(garden, choice):
    garden.edits.edit(1, NoteEdit(context="Mine.", tags=("plants", " Plants ", "")))

    process(garden, choice)

    edited = note(garden, 1)
    assert (edited.context, edited.tags, edited.state) == ("Mine.", ("plants",), "refined")
    assert "Later" in note(garden, 2).context  # an unlocked note did evolve


def test_an_unlocked_field_is_the_models_again(garden, choice):
    garden.edits.edit(1, NoteEdit(context="Mine."))
    garden.edits.set_locked(1, "context", False)

    process(garden, choice, 1)

    assert note(garden, 1).context.startswith("Mina says")


def test_edited_content_is_searched_and_the_transcript_stays(garden):
    garden.edits.edit(1, NoteEdit(content="Basil grows by the kitchen window."))

    assert found(garden, "kitchen basil") == 1
    assert any("window" in keyword for keyword in note(garden, 1).keywords)
    assert garden.notes.detail(1).turns[0].text == GARDEN[0][1]


def test_an_edit_that_changes_nothing_is_not_recorded_and_locks_nothing(garden):
    garden.edits.edit(1, NoteEdit(content=GARDEN[0][1], memory_type=MemoryType.SEMANTIC))

    assert len(garden.notes.detail(1).versions) == 1


def test_a_removed_link_stays_removed(garden, choice):
    garden.edits.unlink(1, 3)

    process(garden, choice)

    assert 3 not in links_of(garden, 1)
    assert links_of(garden, 2)[4].origin == "model"


def test_the_model_leaves_the_users_link_alone(garden, choice):
    garden.edits.link(1, 3, Relation.CAUSES, "Pots hold\nwater.")

    process(garden, choice)

    link = links_of(garden, 3)[1]
    assert (link.source, link.relation, link.reason) == (1, "causes", "Pots hold water.")


def test_a_merge_keeps_all_text_turns_and_links(garden):
    assert garden.edits.merge([2, 1]) == 1

    heir = note(garden, 1)
    assert heir.content == f"Mina: {GARDEN[0][1]}\n\nTheo: {GARDEN[1][1]}"
    assert heir.turn_ids == (1, 2)
    assert links_of(garden, 1).keys() == {3, 4}
    assert garden.notes.archived() == [2]


def test_a_merge_does_not_bring_back_a_removed_link(garden):
    garden.edits.link(2, 3, Relation.CAUSES, "")
    garden.edits.unlink(1, 3)

    garden.edits.merge([1, 2])

    assert links_of(garden, 1).keys() == {4}


def test_an_archived_note_leaves_the_links_and_the_queue_until_restored(garden):
    garden.refinement.enqueue(None)
    garden.edits.archive([3])
    assert (links_of(garden, 1), garden.vault.status().queued) == ({}, 3)
    assert found(garden, "mildew") is None  # its turn is still found
    assert garden.vault.check() == []

    garden.edits.restore([3])

    assert links_of(garden, 1).keys() == {3}
    assert found(garden, "mildew") == 3


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda edits: edits.edit(1, NoteEdit(content=" ")), "needs some text"),
        (lambda edits: edits.edit(1, NoteEdit(tags=("x" * 81,))), "at most 80"),
        (lambda edits: edits.tag([1, 99], "a"), "no note 99"),
        (lambda edits: edits.set_locked(1, "id", True), "not id"),
        (lambda edits: edits.link(1, 1, Relation.CAUSES, ""), "to itself"),
        (lambda edits: edits.unlink(1, 2), "not linked"),
        (lambda edits: edits.merge([1, 1]), "from 2"),
    ],
)
def test_a_bad_edit_is_refused_and_changes_nothing(garden, edit, cause):
    with pytest.raises(InvalidRequestError, match=cause):
        edit(garden.edits)

    assert len(garden.history.activity(10, None)) == 1


def test_a_part_of_a_conversation_is_read_in_order(garden):
    assert [turn.text for turn in garden.conversations.read(1, 2, 2)] == [t for _, t in GARDEN[2:4]]


def test_exported_titles_cannot_escape_the_folder_or_break_the_front_matter(engine, tmp_path):
    titles = ["../../up", "NUL", 'a: "b" #c [[d]]', "--- x", "Same", "same", "...", "제주 여행"]
    add_turns(engine, tmp_path, [("Mina", f"Garden note number {n}") for n in range(len(titles))])
    for note_id, title in enumerate(titles, 1):
        engine.edits.edit(note_id, NoteEdit(given_title=title, context="a: b --- c"))

    assert export(engine, "markdown", tmp_path / "out") == len(titles)

    pages = {path.stem: path.read_text("utf-8") for path in (tmp_path / "out" / "Notes").iterdir()}
    assert pages.keys() == {
        "up",
        "Note NUL",
        "a b c d",
        "--- x",
        "Same",
        "same (2025-03-06)",
        "Note",
        "제주 여행",
    }
    front = yaml.safe_load(pages["a b c d"].split("\n---\n")[0])
    assert (front["title"], front["context"]) == (titles[2], "a: b --- c")
    targets = {t.split("]]")[0] for page in pages.values() for t in page.split("- similar [[")[1:]}
    assert targets
    assert targets <= pages.keys()
    with pytest.raises(InvalidRequestError, match="has other pages"):
        export(engine, "markdown", tmp_path / "out", [1])
