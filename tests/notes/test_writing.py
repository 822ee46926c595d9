"""[[Links]] and #tags in what the user writes."""

import pytest

from amem_desktop.errors import InvalidRequestError
from amem_desktop.notes.records import NoteEdit, Relation
from tests.support.samples import links_of, note, process

TOMATOES = "The balcony tomato seedlings sit in small clay pots"


def mentions(engine, note_id):
    links = links_of(engine, note_id).values()
    return [(link.source, link.target) for link in links if link.relation is Relation.MENTIONS]


def test_a_wikilink_links_by_title_and_pins_it_against_the_model(garden, choice):
    written = garden.notes.create(f"Repot [[{TOMATOES.lower()}|them]], not `[[x]]` or [[Nobody]].")

    process(garden, choice)

    assert mentions(garden, 1) == [(written.id, 1)]
    assert (note(garden, 1).title, note(garden, written.id).title) == (TOMATOES, written.title)
    assert garden.notes.named(TOMATOES) == 1
    with pytest.raises(InvalidRequestError, match="No note is called"):
        garden.notes.named("Nobody")


def test_renaming_rewrites_the_links_to_a_note_and_one_undo_takes_both_back(garden):
    written = garden.notes.create(text := f"Repot [[{TOMATOES}]] soon.")

    garden.edits.edit(1, NoteEdit(given_title="Tomatoes [\\1]"))

    assert note(garden, written.id).content == "Repot [[Tomatoes \\1]] soon."
    garden.history.undo()
    assert (note(garden, written.id).content, note(garden, 1).title) == (text, TOMATOES)


def test_a_link_goes_with_its_text_unless_the_other_note_links_back(garden):
    first = garden.notes.create("Compost heats up.", title="Compost").id
    second = garden.notes.create("Worms like [[Compost]].", title="Worms").id
    garden.edits.edit(first, NoteEdit(content="Compost feeds [[Worms]]."))

    garden.edits.edit(second, NoteEdit(content="Worms dig."))
    assert mentions(garden, first) == [(first, second)]
    garden.edits.edit(first, NoteEdit(content="Compost rots."))
    assert mentions(garden, first) == []


def test_tags_follow_the_text(garden):
    written = garden.notes.create(
        "# Plan\nSow #basil and #허브, paint it #fff, see C#, `#code` and #12."
    )
    assert written.tags == ("basil", "허브")
    garden.edits.tag([written.id], "spring")

    garden.edits.edit(written.id, NoteEdit(content="Sow #Basil and #dill."))

    assert note(garden, written.id).tags == ("basil", "spring", "dill")


def test_titles_are_completed_by_their_words(garden):
    garden.notes.create("Clay is 100% mud")

    assert garden.notes.link_names("clay small", 5) == [TOMATOES]
    assert garden.notes.link_names("%", 5) == ["Clay is 100% mud"]
    assert len(garden.notes.link_names("", 3)) == 3
