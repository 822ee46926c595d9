"""A note has a title and any number of source turns, and a turn may serve several notes."""

import pytest

from amem_desktop.errors import InvalidRequestError
from amem_desktop.jobs.task import Task
from amem_desktop.notes.records import ItemId, NoteEdit, Relation
from amem_desktop.search.records import SearchOptions, Signal
from tests.support.leaks import places_with
from tests.support.samples import GARDEN, add_turns, note, notes_by_turn, process

BY_WORDS = SearchOptions(frozenset({Signal.KEYWORDS, Signal.NOTES}))


def hits(engine, query, options=BY_WORDS):
    found = engine.search.search(query, 9, options).hits
    return [(hit.turn and hit.turn.id, hit.note and hit.note.id) for hit in found]


def notes_of_turns(engine):
    return notes_by_turn(engine)


def test_a_title_is_versioned_locked_and_searchable(garden, choice):
    derived = note(garden, 2).title

    garden.edits.edit(2, NoteEdit(given_title="  Cadenza\npractice "))

    titled = note(garden, 2)
    assert (titled.title, titled.locked) == ("Cadenza practice", ("given_title",))
    assert garden.notes.detail(2).versions[0].change.cause.summary == "Edited the title of a note"
    assert hits(garden, "cadenza") == [(2, 2)]
    garden.history.undo()
    assert (note(garden, 2).title, hits(garden, "cadenza")) == (derived, [])
    garden.history.redo()
    process(garden, choice)
    garden.edits.set_locked(2, "given_title", False)
    assert (note(garden, 2).title, note(garden, 2).locked) == ("Cadenza practice", ())
    assert garden.vault.check() == []


def test_an_empty_title_gives_the_derived_one_back(garden):
    derived = note(garden, 2).title
    garden.edits.edit(2, NoteEdit(given_title="Cadenza"))

    garden.edits.edit(2, NoteEdit(given_title=""))

    assert note(garden, 2).title == derived
    with pytest.raises(InvalidRequestError, match="at most 200"):
        garden.edits.edit(2, NoteEdit(given_title="x" * 201))


def test_a_turn_serves_several_notes_and_is_found_once_by_any_of_them(garden):
    wide = garden.notes.create("Horticulture so far", title="Balcony", turn_ids=(1, 3, 5)).id
    garden.drafts.finish(Task())

    assert notes_of_turns(garden) == {1: (1, wide), 2: (2,), 3: (3, wide), 4: (4,), 5: (wide,)}
    assert hits(garden, "horticulture") == [(1, 1)]
    assert hits(garden, "balcony") == [(1, 1), (3, 3)]
    assert hits(garden, "thanks") == [(5, wide)]
    assert garden.relevance.memories([ItemId.of_turn(1)])[0].text == GARDEN[0][1]

    garden.edits.archive([1])
    assert hits(garden, "horticulture") == [(1, wide)]
    assert garden.relevance.memories([ItemId.of_turn(1)])[0].note_id == wide
    garden.edits.archive([wide])
    assert hits(garden, "balcony") == [(1, None), (3, 3)]
    assert garden.vault.check() == []
    with pytest.raises(InvalidRequestError, match="no turn 99"):
        garden.notes.create("Nothing", turn_ids=(1, 99))


def test_the_links_of_each_of_a_turns_notes_raise_what_they_lead_to(garden):
    def score_of_recital():
        options = SearchOptions(frozenset({Signal.MEANING, Signal.LINKS}))
        found = garden.search.search("tomato mildew", 9, options).hits
        return next(hit.score for hit in found if hit.id == ItemId.of_turn(4))

    wide = garden.notes.create("Horticulture so far", turn_ids=(1, 3)).id
    before = score_of_recital()

    garden.edits.link(wide, 4, Relation.CAUSES, "")

    assert score_of_recital() > before


def test_an_agent_sees_a_note_only_if_it_may_see_all_its_turns(garden, tool, tmp_path):
    add_turns(garden, tmp_path, [("Ada", "The safe opens with a brass key.")], "Private")
    garden.sharing.share_conversations([1], True)
    hidden = garden.notes.create("Thanks, and the brass key", turn_ids=(5, 6)).id
    visible = garden.notes.create("Thanks for the concert", turn_ids=(5, 2, 4)).id

    found = tool("search_memories", query="Thanks, Theo", limit=9)["memories"]

    assert notes_of_turns(garden)[5] == (hidden, visible)
    assert visible in [each["id"] for each in found]
    assert "brass" not in str(found)


def test_erasing_a_turn_takes_all_its_notes_and_drafts_their_other_turns(engine, tmp_path, erase):
    add_turns(engine, tmp_path, GARDEN)
    engine.edits.archive([2])
    wide = engine.notes.create("Mildew and music", turn_ids=(2, 3, 4, 5)).id

    engine = erase(engine, phrases=("heavy rain",))

    assert engine.vault.status().pending_turns == 1  # the only one that has no other note
    engine.drafts.finish(Task())
    assert notes_of_turns(engine) == {1: (1,), 4: (4,)}
    assert engine.notes.briefs([3, wide]) == []


def test_a_merged_note_keeps_its_own_title_but_not_an_erased_one(garden, erase, vault):
    garden.edits.edit(3, NoteEdit(given_title="Zymurgy"))
    garden.edits.merge([1, 3])
    assert note(garden, 1).title == "Zymurgy"
    garden.edits.edit(1, NoteEdit(given_title="Balcony diary"))

    engine = erase(garden, phrases=("heavy rain",))

    assert (note(engine, 1).title, note(engine, 1).content) == ("Balcony diary", GARDEN[0][1])
    engine.close()
    assert places_with(vault, "Zymurgy") == []
