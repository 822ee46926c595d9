"""Each signal is shown to matter: the right turn comes first with it, and not without."""

import json

import pytest

from amem_desktop.jobs.task import Task
from amem_desktop.notes.records import NoteEdit, Relation
from amem_desktop.search.records import SearchOptions, Signal
from amem_desktop.vault.settings import ENGLISH_EMBEDDER, MULTILINGUAL_EMBEDDER
from tests.support.samples import GARDEN, import_files, process, write_log
from tests.support.word_embedder import WordEmbedder


@pytest.fixture
def said(engine, tmp_path):
    """Stores turns of a conversation, a day in 2025, a speaker and a text. Ids count from 1."""

    def store(*turns):
        lines = (
            {"conversation": chat, "speaker": who, "time": f"2025-{day}T09:00:00", "text": text}
            for chat, day, who, text in turns
        )
        (tmp_path / "log.jsonl").write_text("".join(f"{json.dumps(line)}\n" for line in lines))
        import_files(engine, tmp_path / "log.jsonl")
        engine.drafts.finish(Task())

    return store


def ranking(engine, query, without=None):
    options = SearchOptions(frozenset(Signal) - {without})
    return [hit.turn.id for hit in engine.search.search(query, 10, options).hits]


def comes_first_because_of(engine, signal, query, right, wrong):
    with_it, without = ranking(engine, query), ranking(engine, query, signal)
    return with_it.index(right) < with_it.index(wrong) and without.index(right) > without.index(
        wrong
    )


def test_an_answer_is_found_by_its_question(engine, said):
    said(
        ("a", "03-01", "Mina", "Our kiln room needs sweeping and fresh shelves soon."),
        ("b", "03-02", "Mina", "Which glaze cracked in the kiln?"),
        ("b", "03-02", "Theo", "The celadon, sadly."),
    )

    assert comes_first_because_of(engine, Signal.CONTEXT, "glaze cracked in the kiln", 3, 1)


@pytest.mark.parametrize(
    ("name", "query"), [("Mina Holt", "Where does Mina's kiln stand?"), ("민아", "민아가 kiln?")]
)
def test_the_speaker_that_a_question_names(engine, said, name, query):
    said(
        ("a", "03-01", "Theo", f"{name}: kiln stands."),
        ("b", "03-02", name, "A kiln stands outside."),
    )

    assert comes_first_because_of(engine, Signal.SPEAKER, query, 2, 1)


def test_i_am_the_user_and_you_are_the_assistant(engine, said):
    said(
        ("a", "03-01", "Assistant", "Try tenmoku glaze."),
        ("b", "03-02", "User", "Bought celadon glaze."),
    )

    assert ranking(engine, "Which glaze do I have?") == [2, 1]
    assert ranking(engine, "Which glaze did you suggest to me?") == [1, 2]


@pytest.mark.parametrize("when", ["in May", "on 3 May 2025", "5월에"])
def test_the_date_in_a_question(engine, said, when):
    said(
        ("a", "03-01", "Mina", "Fired tall bowls."),
        ("b", "05-04", "Mina", "Fired tall blue bowls."),
    )

    assert comes_first_because_of(engine, Signal.DATE, f"fired bowls {when}", 2, 1)


def test_what_was_written_about_a_turn_and_what_is_linked_to_it(engine, said):
    said(
        ("a", "03-01", "Mina", "The kiln reached cone six."),
        ("b", "03-02", "Mina", "The ferry runs on Sundays."),
        ("c", "03-03", "Mina", "A fuse blew at night."),
    )
    notes = {engine.notes.detail(i).turns[0].id: i for i in (1, 2, 3)}
    engine.edits.link(notes[3], notes[1], Relation.CAUSES, "")
    assert comes_first_because_of(engine, Signal.LINKS, "kiln cone", 3, 2)

    engine.edits.unlink(notes[3], notes[1])
    engine.edits.edit(notes[3], NoteEdit(tags=("electricity",)))

    assert comes_first_because_of(engine, Signal.NOTES, "electricity", 3, 2)


def test_the_search_follows_imports_typed_notes_and_undo(engine, said):
    said(("a", "03-01", "Mina", "The kiln reached cone six."))
    assert ranking(engine, "kiln") == [1]
    said(("b", "03-02", "Mina", "Kiln, kiln, kiln and a fuse."))
    assert sorted(ranking(engine, "kiln")) == [1, 2]
    engine.history.undo()
    assert ranking(engine, "kiln") == [1]

    note = engine.notes.create("Order kiln shelves")

    assert engine.search.search("shelves", 1, SearchOptions()).hits[0].note.id == note.id


def test_korean_that_arrives_later_changes_the_embedder_while_search_works(
    garden, tmp_path, choice
):
    process(garden, choice, limit=2)
    garden.notes.create("Order tomato fertiliser")
    garden.drafts.finish(Task())
    import_files(
        garden, write_log(tmp_path / "ko.jsonl", [("민아", "다음 달에 부산으로 이사해요")], "이사")
    )
    meanwhile = []

    def look(_):
        found = garden.search.search("recital", 1, SearchOptions()).hits[0].turn.source_id
        meanwhile.append((garden.vault.settings().embedder, found, garden.vault.check()))

    garden.drafts.finish(Task(look))

    assert meanwhile[0] == (ENGLISH_EMBEDDER, "t4", [])
    assert meanwhile[1:] == [(MULTILINGUAL_EMBEDDER, "t4", [])] * (len(meanwhile) - 1) != []
    assert garden._embeddings.space().note_ids().tolist() == [1, 2, 3, 4, 6, 7]  # 5 is a fact
    assert (garden.vault.status().pending_turns, garden.vault.check()) == (0, [])


def test_an_english_question_finds_a_korean_turn_that_came_later(real_amem, tmp_path):
    """With the real embedders."""
    korean = [
        ("민아", "고양이가 아파서 동물병원에 다녀왔어요"),
        ("준호", "회의는 금요일 오후로 미뤄졌습니다"),
    ]
    real_amem("import", write_log(tmp_path / "en.jsonl", GARDEN))
    real_amem("import", write_log(tmp_path / "ko.jsonl", korean, "일상"))

    [result] = real_amem("search", "Who took a sick cat to the vet?", "-k", "1", "--json")

    assert result["hits"][0]["text"] == korean[0][1]
    [reranked] = real_amem("search", "회의는 언제로 바뀌었어?", "--rerank", "earm", "--json")
    assert (reranked["judged"], reranked["hits"][0]["text"]) == (7, korean[1][1])


def test_a_match_in_another_script_is_not_outranked_for_its_lack_of_keywords(
    engine, said, monkeypatch
):
    said(
        ("a", "03-01", "Mina", "고양이가 아파서 동물병원에 다녀왔어요"),
        ("b", "03-02", "Mina", "A sick note for school, a form and a stamp, all due today."),
    )
    korean = engine._embeddings.space().vectors_of([("고양이가 아파서 동물병원에 다녀왔어요",)])
    monkeypatch.setattr(WordEmbedder, "embed", lambda *_: korean)
    both = {Signal.MEANING, Signal.KEYWORDS}

    hits = engine.search.search("sick cat", 2, SearchOptions(frozenset(both))).hits

    assert [hit.id.number for hit in hits] == [1, 2]
