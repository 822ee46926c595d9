from amem_desktop.ask.records import SUMMARISE
from amem_desktop.jobs.task import Task
from amem_desktop.notes.records import NoteEdit
from tests.support.samples import GARDEN, add_turns, ask, note, wait_for

RECITAL = "Where is the violin recital?"
MOVED = [*GARDEN, ("Theo", "The violin recital is now in Daegu.")]


def test_a_saved_answer_is_a_note_with_citations_and_no_evidence_itself(garden, choice):
    exchange = ask(garden, RECITAL, choice)

    saved = note(garden, garden.keeping.save(exchange.id))

    assert (saved.title, [each.turn_id for each in saved.citations]) == (RECITAL, [4])
    assert "Theo · 4 March 2025 · Garden" in saved.content
    assert garden.keeping.save(exchange.id) == saved.id
    assert saved.id not in {each.memory.note_id for each in ask(garden, RECITAL, choice).evidence}
    assert garden.vault.check() == []
    garden.history.undo()
    assert garden.ask.thread(exchange.id)[0].saved_as is None


def test_markdown_in_a_turn_stays_text_in_a_saved_answer(engine, tmp_path, choice):
    add_turns(engine, tmp_path, [("<i>Al</i>", "I set my kiln tag to <b>bold</b> on Sunday.")])

    saved = note(engine, engine.keeping.save(ask(engine, SUMMARISE, choice).id))

    assert "<b>" not in saved.content
    assert r"\<b\>bold" in saved.content


def test_a_pinned_question_is_answered_again_after_an_import(garden, tmp_path, ollama, choice):
    garden.keeping.pin(ask(garden, RECITAL, choice).id, True)
    garden.keeping.refresh(choice, Task())
    assert len(ollama.requests) == 1
    leave = garden.subscribe(choice, lambda _: None)

    add_turns(garden, tmp_path, MOVED)

    [pinned] = wait_for(lambda: [each for each in garden.keeping.pinned() if each.news])
    leave()
    assert (pinned.exchange.answer, pinned.news.was) == ("in Daegu", "in Busan")
    assert pinned.news.added == ("Theo: The violin recital is now in Daegu.",)


def test_an_edit_is_news_and_other_evidence_with_the_same_answer_is_not(garden, choice):
    first = ask(garden, RECITAL, choice)
    garden.keeping.pin(first.id, True)
    garden.edits.edit(2, NoteEdit(content="My violin teacher assigned scales."))
    garden.keeping.refresh(choice, Task())
    assert [each.id for each in garden.ask.thread(first.id)] == [first.id]

    garden.edits.edit(4, NoteEdit(content="The violin recital is in Daegu."))
    garden.keeping.refresh(choice, Task())

    assert [each.exchange.answer for each in garden.keeping.pinned()] == ["in Daegu"]


def test_without_a_model_a_pinned_summary_still_shows_its_new_lines(
    garden, tmp_path, ollama, choice
):
    garden.keeping.pin(ask(garden, "What do I know about the violin?", choice).id, True)
    ollama.stop()
    add_turns(garden, tmp_path, MOVED)

    garden.keeping.refresh(choice, Task())

    assert garden.keeping.pinned()[0].news.added == ("Theo: The violin recital is now in Daegu.",)
