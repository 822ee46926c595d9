"""One test for each fault that the public A-MEM implementations are known to have."""

import numpy as np
import pytest

from amem_desktop.notes.records import LinkOrigin, NoteState
from amem_desktop.search.records import SearchOptions
from tests.support.samples import GARDEN, add_turns, links_of, note, process
from tests.support.scripted_ollama import Reply
from tests.support.word_embedder import WordEmbedder


def test_evolution_rewrites_the_linked_note_not_the_one_whose_id_is_its_rank(garden, choice):
    process(garden, choice, limit=3)
    tomatoes = note(garden, 1)

    report = process(garden, choice)  # note 2 is note 4's candidate number 1

    assert report.evolved == 1
    assert "Busan" in note(garden, 2).context
    assert note(garden, 1) == tomatoes


@pytest.mark.parametrize("invented", ["2", "999", "0", "-1", "note_1"])
def test_an_invented_link_target_is_never_stored(garden, choice, ollama, invented):
    verdict = {"both_about": "tomato seedlings", "relation": "same topic"}
    ollama.script("link", Reply({"1": verdict, invented: verdict}))

    process(garden, choice, limit=3)

    assert list(links_of(garden, 3)) == [1]
    assert len(ollama.asked("link")) == 2
    assert garden.vault.check() == []


def test_an_evolved_note_gets_its_new_vector_at_once(garden, choice):
    process(garden, choice)

    evolved = note(garden, 1)
    _, [vector] = garden._embeddings.space().note_vectors([1])
    assert "mildew" in evolved.context
    assert np.array_equal(vector, WordEmbedder().embed([evolved.embedded_parts])[0])
    assert {
        hit.note.id
        for hit in garden.search.search("mildew", 2, SearchOptions(with_linked=True)).hits
    } == {
        1,
        3,
    }


def test_every_version_is_kept_with_its_cause(garden, choice, open_engine):
    process(garden, choice)

    evolved, refined, draft = open_engine().notes.detail(1).versions

    assert [v.change.cause.kind for v in (draft, refined, evolved)] == ["draft", "refine", "evolve"]
    assert draft.note.context == ""
    assert "mildew" not in refined.note.context
    assert "mildew" in evolved.note.context
    assert (evolved.caused_by.id, evolved.model) == (3, choice.model)


def test_an_unreadable_reply_leaves_the_draft_and_not_an_empty_note(garden, choice, ollama):
    draft = note(garden, 1)
    ollama.script("construct", *[Reply("Sure! Here is your note.")] * 3)

    report = process(garden, choice, limit=1)

    detail = garden.notes.detail(1)
    assert (report.refined, report.failed) == (0, 1)
    assert detail.note == draft
    assert draft.state is NoteState.DRAFT
    assert draft.keywords
    assert detail.failure == "The reply was not valid JSON."


def test_linked_notes_come_with_a_hit_however_small_k_is(engine, choice, tmp_path):
    add_turns(engine, tmp_path, GARDEN)
    process(engine, choice)

    [hit] = engine.search.search("small", 1, SearchOptions(with_linked=True)).hits

    assert hit.note.id == 1
    assert [(each.note.id, each.link.origin) for each in hit.linked] == [(3, LinkOrigin.MODEL)]
