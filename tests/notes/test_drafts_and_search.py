import hashlib
import shutil

import pytest

from amem_desktop.errors import CancelledError, EmbedderUnavailableError, InvalidRequestError
from amem_desktop.jobs.task import Task
from amem_desktop.notes.indexes import keyword_index
from amem_desktop.search.records import AS_YOU_TYPE, SearchOptions
from amem_desktop.vault.settings import ENGLISH_EMBEDDER, MULTILINGUAL_EMBEDDER
from tests.support.samples import GARDEN, add_turns, import_files, links_of, note, write_log
from tests.support.word_embedder import WordEmbedder


def found(engine, query, k=10):
    return [hit.turn.source_id for hit in engine.search.search(query, k, SearchOptions()).hits]


def test_drafts_have_keywords_and_similarity_links_but_no_context(garden):
    draft = note(garden, 2)

    assert (draft.state, draft.context, draft.tags) == ("draft", "", ())
    assert {"violin teacher", "Bach sonata"} <= set(draft.keywords)
    assert {other: link.origin for other, link in links_of(garden, 2).items()} == {4: "similarity"}
    assert garden.vault.check() == []


def test_small_talk_has_no_note_but_can_be_found(garden):
    hit = garden.search.search("thanks", 1, SearchOptions()).hits[0]

    assert (garden.vault.status().notes, hit.text, hit.note) == (4, "Thanks, Theo!", None)


def test_turns_are_found_by_keyword_before_anything_is_embedded(engine, tmp_path):
    import_files(engine, write_log(tmp_path / "log.jsonl", GARDEN))

    assert found(engine, "recitals") == ["t4"]
    assert (engine.vault.status().notes, engine.vault.status().pending) == (0, 5)


def test_the_newest_conversation_is_drafted_first(engine, tmp_path):
    old = write_log(
        tmp_path / "old.jsonl", [("Mina", f"Old pottery glaze {i}") for i in range(70)], "Old"
    )
    old.write_text(old.read_text().replace("2025-", "2020-"))
    import_files(engine, old, write_log(tmp_path / "new.jsonl", GARDEN))
    task = Task(lambda progress: progress.done and task.cancel())

    with pytest.raises(CancelledError):
        engine.drafts.finish(task)

    assert engine.vault.status().pending_turns in range(11, 70)
    assert engine.search.search("recital", 1, SearchOptions()).hits[0].note is not None


def test_the_end_of_a_long_turn_is_found_by_its_vector(engine, tmp_path):
    long_turn = "filler " * 200 + "zeppelin hangar"
    add_turns(engine, tmp_path, [*GARDEN, ("Theo", long_turn)])
    space = engine._embeddings.space()

    [cosine] = space.similarity(
        WordEmbedder().embed([("zeppelin hangar",)])[0], 1
    ).best_notes.values()

    assert cosine > 0.8
    assert found(engine, "zeppelin hangar").count("t6") == 1


def test_korean_words_are_found_whatever_their_particle(engine, tmp_path):
    turns = [("민아", "제주도로 여행을 다녀왔어요"), ("태오", "오늘은 집에서 김치찌개를 끓였어요")]
    add_turns(engine, tmp_path, turns)

    assert [found(engine, query, 1) for query in ("여행", "집", "찌개")] == [["t1"], ["t2"], ["t2"]]
    assert engine.vault.settings().embedder == MULTILINGUAL_EMBEDDER


@pytest.mark.parametrize("length", [64, 128, 1000])
def test_a_long_token_is_found_by_keywords(engine, tmp_path, length):
    digests = [hashlib.shake_128(bytes([n])).hexdigest(length // 2) for n in range(5)]
    turns = [("Ada", f"Pin the image to sha256:{each} please") for each in digests]
    import_files(engine, write_log(tmp_path / "log.jsonl", turns))

    assert found(engine, digests[3]) == ["t4"]
    assert found(engine, f"Which image is {digests[2]}?")[0] == "t3"


def test_an_index_of_an_earlier_recipe_is_rebuilt(open_engine, tmp_path, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(keyword_index, "_RECIPE", 1)
        earlier.setattr(keyword_index, "in_pieces", lambda text: text.replace("f" * 64, ""))
        engine = open_engine()
        import_files(engine, write_log(tmp_path / "log.jsonl", [("Ada", f"Pin {'f' * 64}")]))
        assert (found(engine, "pin"), found(engine, "f" * 64)) == (["t1"], [])

    assert found(open_engine(), "f" * 64) == ["t1"]


FRENCH = [("Zoé", f"Nous avons déménagé à Lyon il y a {n} ans déjà.") for n in range(2, 6)]


def test_a_french_vault_gets_the_multilingual_embedder_first_or_later(garden, other, tmp_path):
    for engine in (garden, other):
        add_turns(engine, tmp_path, FRENCH, "Famille")

        assert engine.vault.settings().embedder == MULTILINGUAL_EMBEDDER


@pytest.mark.parametrize(
    ("is_chosen", "next_import", "embedder"),
    [
        (False, GARDEN, MULTILINGUAL_EMBEDDER),
        (False, FRENCH, MULTILINGUAL_EMBEDDER),
        (True, FRENCH, ENGLISH_EMBEDDER),
    ],
)
def test_a_french_vault_with_the_english_embedder_changes_unless_that_was_chosen(
    open_engine, tmp_path, is_chosen, next_import, embedder
):
    engine = open_engine()
    engine.search.use_embedder("english")
    add_turns(engine, tmp_path, FRENCH)
    engine._vault.update_settings(embedder_is_chosen=is_chosen)
    engine = open_engine()

    add_turns(engine, tmp_path, next_import, "Garden" if next_import is FRENCH else "More")

    assert (engine.vault.settings().embedder, engine.vault.check()) == (embedder, [])


def test_offline_a_vault_goes_on_with_the_embedder_that_it_has(garden, tmp_path, monkeypatch):
    def load(self, *, download=True):
        if self.name == MULTILINGUAL_EMBEDDER:
            raise EmbedderUnavailableError("No connection.")

    monkeypatch.setattr(WordEmbedder, "load", load)

    add_turns(garden, tmp_path, FRENCH, "Famille")

    assert (garden.vault.settings().embedder, garden.vault.status().notes) == (ENGLISH_EMBEDDER, 8)


def test_an_english_vault_gets_the_english_embedder(garden):
    assert garden.vault.settings().embedder == ENGLISH_EMBEDDER


@pytest.mark.parametrize("query", ['text:"(', "a AND -b*", "'; --", "\x00", "???"])
def test_a_query_is_only_words(garden, query):
    assert len(set(found(garden, query, 3))) == 3


def test_a_typed_note_is_found_at_once_and_linked_later(garden):
    typed = garden.notes.create("Repot the balcony tomato seedlings in bigger clay pots")

    hit = garden.search.search("repot", 1, AS_YOU_TYPE).hits[0]
    assert (hit.note, hit.turn) == (typed, None)
    garden.drafts.finish(Task())
    assert set(links_of(garden, typed.id)) == {1, 3}


def test_an_empty_note_is_refused(engine):
    with pytest.raises(InvalidRequestError, match="needs some text"):
        engine.notes.create(" \n ")


@pytest.mark.parametrize("damage", ["deleted", "garbled"])
def test_the_keyword_index_is_rebuilt(garden, open_engine, vault, damage):
    folder = vault / "cache" / "keywords"
    if damage == "deleted":
        shutil.rmtree(folder)
    else:
        (folder / "meta.json").write_text("{")

    assert open_engine()._keywords.lookup().holding(["recit"]).tolist() == [2 * 4]


def test_without_the_embedder_search_goes_by_keywords_and_says_so(garden, monkeypatch):
    def offline(*_):
        raise EmbedderUnavailableError("No network.")

    monkeypatch.setattr(WordEmbedder, "load", offline)

    result = garden.search.search("recital", 5, SearchOptions())

    assert [hit.turn.source_id for hit in result.hits] == ["t4"]
    assert "keywords alone" in result.warning
