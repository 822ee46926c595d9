from concurrent.futures import ThreadPoolExecutor

import pytest

from amem_desktop.ask.records import NOT_IN_HISTORY, AnswerOutcome
from amem_desktop.errors import BadReplyError, InvalidRequestError, ModelUnavailableError
from amem_desktop.jobs.task import Task
from amem_desktop.notes.records import ItemId, NoteEdit, Relation
from amem_desktop.search.reranking.records import Stage
from tests.support.samples import GARDEN, add_turns, ask, notes_by_turn
from tests.support.scripted_ollama import Reply, question_of

RECITAL = "Where is the violin recital?"


def says(ollama, answer):
    ollama.script("answer", Reply({"answer": answer}))


def cited(exchange):
    return [(each.memory.source_id, each.quote) for each in exchange.citations]


def test_an_answer_streams_cites_its_turn_and_is_kept(garden, ollama, choice, open_engine):
    gathered, written = garden.ask.gather(RECITAL, None, choice, Task()), []
    assert (gathered.outcome, ollama.requests) == (AnswerOutcome.UNANSWERED, [])
    assert [each.memory.turn_id for each in gathered.evidence] == sorted(
        each.memory.turn_id for each in garden.ask.preview_evidence(RECITAL, None)
    )

    exchange = garden.ask.answer(gathered.id, choice, Task(lambda p: written.append(p.text)))

    assert exchange.answer == written[-1] == "in Busan"
    assert cited(exchange) == [("t4", GARDEN[3][1])]
    reopened = open_engine()
    assert reopened.ask.thread(exchange.id) == [exchange]
    assert reopened.ask.prompt(exchange.id).endswith(question_of(ollama.requests[0]))
    assert [reopened.relevance.explain(1, ItemId.of_turn(i)).stage for i in (4, 2)] == [
        Stage.CITED,
        Stage.ANSWER,
    ]


def test_an_answer_cites_the_turns_that_have_its_words(garden, ollama, choice):
    says(ollama, "mildew, Busan")

    exchange = ask(garden, "What news of the seedlings and the violin?", choice)

    assert [turn for turn, _ in cited(exchange)] == ["t3", "t4"]


@pytest.mark.parametrize("answer", ["Vienna", "No. 5 Baker Street", "85만원"])
def test_an_invented_answer_is_flagged_and_cites_nothing(garden, ollama, choice, answer):
    says(ollama, answer)

    exchange = ask(garden, RECITAL, choice)

    assert (exchange.outcome, exchange.citations) == (AnswerOutcome.UNSUPPORTED, ())


def test_a_translated_answer_keeps_its_source(garden, ollama, choice):
    says(ollama, "부산")

    exchange = ask(garden, RECITAL, choice)

    assert (exchange.outcome, cited(exchange)[0][0]) == (AnswerOutcome.ANSWERED, "t4")


def test_what_the_model_cannot_find_is_not_in_the_history(garden, ollama, choice):
    says(ollama, "unknown")

    exchange = ask(garden, "Who made the violin?", choice)

    assert (exchange.answer, exchange.citations) == (NOT_IN_HISTORY, ())
    assert exchange.evidence


def test_irrelevant_evidence_is_declined_without_the_model_unless_it_is_asked_anyway(
    garden, ollama, choice
):
    exchange = ask(garden, "Who is my dentist?", choice)

    assert (exchange.answer, ollama.requests) == (NOT_IN_HISTORY, [])
    assert garden.ask.answer(exchange.id, choice, Task()).model
    garden.relevance.correct(exchange.id, ItemId.of_turn(2), True)
    assert ask(garden, "Who is my dentist?", choice).model
    assert ask(garden, "What came up on 2 March 2025?", choice).model


@pytest.mark.parametrize(
    ("said", "is_declined"),
    [
        ("Mina, I sold my red canoe to a baker.", True),
        ("I heard that Mina sold her red canoe to a baker.", False),
        ("So you sold your red canoe to a baker, I hear.", False),
    ],
)
def test_what_one_said_of_themselves_does_not_answer_for_another(
    engine, tmp_path, choice, said, is_declined
):
    add_turns(engine, tmp_path, [*GARDEN, ("Theo", said)])

    exchange = ask(engine, "To whom was Mina's red canoe sold?", choice)

    assert exchange.answer.endswith("The closest match is about Theo.") == is_declined
    assert ask(engine, "What did I tell Mina of the red canoe?", choice).model


def test_an_empty_vault_declines_without_a_model(engine, ollama, choice):
    assert ask(engine, RECITAL, choice).outcome is AnswerOutcome.NOT_FOUND
    assert (ollama.requests, engine.vault.settings().embedder) == ([], None)
    with pytest.raises(InvalidRequestError, match="Type a question"):
        ask(engine, " ", choice)


def test_a_relative_date_is_resolved_for_the_model_and_in_its_answer(
    engine, tmp_path, ollama, choice
):
    add_turns(engine, tmp_path, [*GARDEN, ("Mina", "Hello there. I fired the kiln last Saturday.")])
    says(ollama, "last Saturday")

    exchange = ask(engine, "How long ago did Mina fire the kiln?", choice)

    read = question_of(ollama.requests[0])
    assert "[6 March 2025] Mina: I fired the kiln on Saturday 1 March 2025." in read
    assert exchange.answer == "on Saturday 1 March 2025"
    assert cited(exchange) == [("t6", "I fired the kiln last Saturday.")]


def test_the_update_of_a_fact_is_brought_in_and_the_old_one_marked(
    engine, tmp_path, ollama, choice
):
    filler = [("Theo", f"The kiln budget meeting number{n} ran long again.") for n in range(12)]
    add_turns(engine, tmp_path, [("Mina", "Our kiln glaze budget is $100."), *filler])
    newer = engine.notes.create("Raised it to $150 after all")
    [older] = notes_by_turn(engine)[1]
    engine.edits.link(newer.id, older, Relation.UPDATES, "")

    exchange = ask(engine, "What is the kiln glaze budget?", choice)

    assert [each.number for each in exchange.evidence if each.superseded] == [1]
    assert exchange.evidence[-1].memory.note_id == newer.id
    assert "$100. (changed later)" in question_of(ollama.requests[0])


def test_a_question_about_now_gets_the_latest_good_matches_only(engine, tmp_path, choice):
    add_turns(engine, tmp_path, [("Mina", f"The cat food is brand{n}.") for n in range(9)] + GARDEN)

    exchange = ask(engine, "What is the cat food now?", choice)

    assert [each.memory.source_id for each in exchange.evidence] == ["t6", "t7", "t8", "t9"]
    engine.relevance.correct(exchange.id, ItemId.of_turn(9), False)
    engine.relevance.correct(exchange.id, ItemId.of_turn(1), True)
    again = ask(engine, "What is the cat food now?", choice)
    assert [each.memory.source_id for each in again.evidence] == ["t1", "t5", "t6", "t7", "t8"]


def test_a_note_that_the_user_rewrote_speaks_for_its_turn(garden, choice):
    garden.edits.edit(4, NoteEdit(content="The violin recital is in Daegu."))

    assert ask(garden, RECITAL, choice).answer == "in Daegu"
    typed = garden.notes.create("The wifi password is heron42")
    garden.edits.merge([4, typed.id])
    assert "heron42" in ask(garden, "What is the wifi password?", choice).answer


def test_a_long_turn_gives_its_passage_even_for_an_endless_question(engine, tmp_path, choice):
    padding = "가마 온도를 기록하는 일은 오늘도 계속됩니다. " * 80
    turns = [("Mina", f"{padding}Fuse{n} of the kiln is 32 amps. {padding}") for n in range(9)]
    add_turns(engine, tmp_path, turns)

    brief = ask(engine, "What is fuse3 of the kiln?", choice)
    endless = ask(engine, "What is fuse3 of the kiln?" + " kiln" * 900, choice)

    for exchange in (brief, endless):
        assert exchange.answer
        assert any("Fuse3 of the kiln" in each.memory.text for each in exchange.evidence)


def test_a_follow_up_takes_on_its_subject_and_a_new_subject_does_not(garden, ollama, choice):
    first = ask(garden, RECITAL, choice)

    follow_up = ask(garden, "When is it?", choice, first.id)
    changed = ask(garden, "What caught mildew?", choice, follow_up.id)

    assert min(follow_up.evidence, key=lambda each: each.place).memory.source_id == "t4"
    assert ["Earlier answer: in Busan" in question_of(r) for r in ollama.requests] == [
        False,
        True,
        False,
    ]
    assert changed.query.text == "What caught mildew?"
    assert [(t.question, t.exchanges) for t in garden.ask.threads(5)] == [(RECITAL, 3)]


def test_without_a_model_the_evidence_stays_and_can_be_answered_later(garden, ollama, choice):
    ollama.stop()
    with pytest.raises(ModelUnavailableError, match="not running"):
        ask(garden, RECITAL, choice)
    ollama.start()

    assert garden.ask.thread(1)[0].evidence
    assert garden.ask.answer(1, choice, Task()).answer == "in Busan"


def test_forgetting_takes_the_conversation_and_its_logged_prompts(garden, ollama, choice):
    kept = ask(garden, "What caught mildew?", choice)
    ollama.script("answer", Reply("nonsense"), Reply({"answer": " "}))
    with pytest.raises(BadReplyError):
        ask(garden, RECITAL, choice)
    follow_up = ask(garden, "When is it?", choice, 2)
    garden.relevance.correct(2, ItemId.of_turn(1), True)

    garden.relevance.forget(follow_up.id)

    assert [thread.id for thread in garden.ask.threads(5)] == [kept.id]
    assert (garden.relevance.summary().queries, garden.vault.check()) == (1, [])
    with garden._vault.read() as session:
        assert session.value("SELECT count(*) FROM model_calls") == 1


def test_an_answer_to_a_question_forgotten_meanwhile_lands_nowhere(garden, ollama, choice):
    ollama.script("answer", held := Reply(held=True))
    with ThreadPoolExecutor() as pool:
        answering = pool.submit(ask, garden, RECITAL, choice)
        assert held.reached.wait(30)
        garden.relevance.forget(None)
        other = garden.ask.gather("What caught mildew?", None, choice, Task())
        held.release.set()

        with pytest.raises(InvalidRequestError, match="no question"):
            answering.result()

    assert garden.ask.thread(other.id) == [other]
    with garden._vault.read() as session:
        assert session.value("SELECT count(*) FROM model_calls") == 0


def test_the_end_of_a_long_question_reaches_the_model(garden, ollama, choice):
    ask(garden, "The violin recital matters. " * 60 + "Which city is it in?", choice)

    assert question_of(ollama.requests[0]).endswith("Which city is it in?")


def test_a_speakers_name_is_no_support_for_an_answer_on_something_else(garden, ollama, choice):
    says(ollama, "my dentist is Theo")

    exchange = ask(garden, "Who is my dentist?", choice)
    anyway = garden.ask.answer(exchange.id, choice, Task())

    assert anyway.outcome is AnswerOutcome.UNSUPPORTED
