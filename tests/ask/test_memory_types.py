"""Each type of memory, by its effect on the next prompt."""

import json

import pytest

from amem_desktop.ask.questions.statements import stated_and_asked
from amem_desktop.ask.records import AnswerOutcome
from amem_desktop.errors import InvalidRequestError
from amem_desktop.jobs.task import Task
from amem_desktop.notes.records import MemoryType, NoteEdit
from amem_desktop.vault.settings import Remembering
from amem_desktop.workspace.records import Budget
from tests.support.samples import add_turns, ask, configure, wait_for
from tests.support.scripted_ollama import Reply, action, purpose_of, question_of

RECITAL = "Where is the violin recital?"
TOLD = "My cello case is olive green."


def last_prompt(ollama):
    return json.dumps(ollama.asked("answer")[-1]["messages"], ensure_ascii=False)


def kept(engine):
    return [(e.memory_type, e.content) for e in engine.workspace.overview().entries]


def test_semantic_a_fact_reaches_the_prompt_before_what_it_replaced(
    engine, tmp_path, ollama, choice
):
    said = ["My kiln budget is $100.", "The glaze came out blue.", "I raised the budget to $150."]
    add_turns(engine, tmp_path, [("Mina", text) for text in said])
    new = "Mina's kiln budget is $150."
    steps = (
        action("add", "Mina's kiln budget is $100."),
        action("skip"),
        action("replace", new, "A"),
    )
    ollama.script("workspace", *steps)
    engine.workspace.run(Budget(every_turn=True), choice, Task())
    ask(engine, "What is the kiln budget?", choice)
    assert new not in last_prompt(ollama)

    configure(engine, ask_uses_workspace=True)
    exchange = ask(engine, "What is the kiln budget?", choice)

    assert last_prompt(ollama).index(new) < last_prompt(ollama).index("$100. (changed later)")
    assert (exchange.answer, [c.memory.source_id for c in exchange.citations]) == (
        "is $150",
        ["t3"],
    )
    ask(engine, "What was the kiln budget?", choice)
    assert "$100. (changed later)" in last_prompt(ollama)


def test_a_fact_that_an_unread_turn_changes_stays_out_of_the_prompt(
    engine, tmp_path, ollama, choice
):
    said = ["My kiln budget is $100.", "I raised the kiln budget to $150."]
    add_turns(engine, tmp_path, [("Mina", text) for text in said])
    ollama.script("workspace", action("add", old := "Mina's kiln budget is $100."))
    engine.workspace.run(Budget(steps=1, every_turn=True), choice, Task())
    configure(engine, ask_uses_workspace=True)

    ask(engine, "What is the kiln budget?", choice)

    assert kept(engine) == [(MemoryType.SEMANTIC, old)]
    assert old not in last_prompt(ollama)


def test_a_corrected_fact_outdates_its_source_and_its_example(engine, tmp_path, ollama, choice):
    add_turns(engine, tmp_path, [("Mina", "My kiln budget is $100. Hanul Ceramics delivers.")])
    ollama.script("workspace", action("add", "Mina's kiln budget is $100."), action("skip"))
    engine.workspace.run(Budget(every_turn=True), choice, Task())
    ollama.script("answer", Reply({"answer": "$100 exactly", "sources": []}))
    engine.teaching.mark_good(ask(engine, "What is the kiln budget?", choice).id, True)

    entry = engine.workspace.overview().entries[0]
    engine.edits.edit(entry.id, NoteEdit(content="Mina's kiln budget is $90."))
    ask(engine, "What is the kiln budget?", choice)

    assert "Hanul Ceramics delivers. (changed later)" in last_prompt(ollama)
    assert "$100 exactly" not in last_prompt(ollama)


def test_episodic_a_good_answer_is_an_example_for_similar_questions(garden, ollama, choice):
    ollama.script("answer", Reply({"answer": "Busan, of course", "sources": []}))
    good = ask(garden, RECITAL, choice)

    garden.teaching.mark_good(good.id, True)
    garden.teaching.mark_good(good.id, True)

    assert kept(garden) == [(MemoryType.EPISODIC, f"{RECITAL}\nBusan, of course")]
    ask(garden, "When is the violin recital?", choice)
    *_, example, reply, question = ollama.requests[-1]["messages"]
    assert (RECITAL in example["content"], "Busan, of course" in reply["content"]) == (True, True)
    assert "of course" not in question["content"]
    ask(garden, "What caught mildew?", choice)
    assert "of course" not in last_prompt(ollama)
    garden.teaching.mark_good(good.id, False)
    ask(garden, RECITAL, choice)
    assert ("of course" in last_prompt(ollama), garden.ask.thread(good.id)[0].example_id) == (
        False,
        None,
    )


def test_procedural_a_correction_changes_the_instructions_once_accepted(garden, ollama, choice):
    exchange = ask(garden, RECITAL, choice)
    first = garden.teaching.propose(exchange.id, "use full sentences", choice, Task())
    ask(garden, RECITAL, choice)
    assert "full sentences" not in last_prompt(ollama)

    garden.teaching.accept(first)
    ollama.script("rule", Reply({"rule": "Use one word.", "overrides": 1}))
    second = garden.teaching.propose(exchange.id, "one word will do", choice, Task())
    garden.teaching.accept(second)

    assert (second.before, second.after) == ("Always use full sentences.", "Use one word.")
    assert kept(garden) == [(MemoryType.PROCEDURAL, "Use one word.")]
    with pytest.raises(InvalidRequestError, match="changed since"):
        garden.teaching.accept(first)
    garden.history.undo()
    ask(garden, RECITAL, choice)
    assert ollama.requests[-1]["messages"][0]["content"].endswith("Always use full sentences.")


def test_a_rule_that_ignores_the_correction_gives_way_to_the_users_words(garden, ollama, choice):
    exchange = ask(garden, RECITAL, choice)
    ollama.script("rule", *(Reply({"rule": "Give distances in km."}) for _ in range(2)))

    proposed = garden.teaching.propose(exchange.id, "name the month", choice, Task())

    assert (proposed.after, proposed.model) == ("name the month", "")


def test_a_chat_is_not_remembered_unless_the_user_chooses_so(garden, choice):
    ask(garden, f"{TOLD} {RECITAL}", choice)

    assert (garden.vault.status().turns, kept(garden)) == (5, [])


def test_in_the_hot_path_a_statement_is_kept_before_the_answer(garden, ollama, choice):
    configure(garden, remembering=Remembering.HOT_PATH, what_to_remember="Instruments only")

    first = ask(garden, f"{TOLD} What colour is the cello case?", choice)
    noted = ask(garden, "My bow needs new hair.", choice, first.id)

    assert "Remember: Instruments only" in ollama.requests[0]["messages"][0]["content"]
    assert [purpose_of(each) for each in ollama.requests[:3]] == [
        "workspace",
        "arguments",
        "answer",
    ]
    assert f"User: {TOLD}" in question_of(ollama.requests[2])
    assert (noted.outcome, len(ollama.asked("answer"))) == (AnswerOutcome.NOTED, 1)
    assert [text for _, text in kept(garden)] == [TOLD, "My bow needs new hair."]
    assert garden.vault.status().conversations == 2


def test_in_the_background_it_is_kept_after_the_answer(garden, ollama, choice):
    configure(garden, remembering=Remembering.BACKGROUND)
    ask(garden, f"{TOLD} {RECITAL}", choice)
    assert (ollama.asked("workspace"), kept(garden)) == ([], [])

    garden.subscribe(choice, lambda _: None)

    assert wait_for(lambda: kept(garden)) == [(MemoryType.SEMANTIC, TOLD)]
    assert garden.workspace.overview().unread == 5


def test_recalled_text_is_never_stored_again(garden, choice):
    configure(garden, remembering=Remembering.HOT_PATH)
    first = ask(garden, RECITAL, choice)

    ask(garden, "So my violin teacher moved the recital to Busan. When?", choice, first.id)

    assert (garden.vault.status().turns, kept(garden)) == (5, [])


@pytest.mark.parametrize(
    ("message", "stated", "asks"),
    [
        ("I moved to Almada. where did i live before", ["I moved to Almada."], True),
        ("Remember that the gate code is 4471", ["Remember that the gate code is 4471"], False),
        ("tell me about my knee", [], True),
        ("my kiln budget amount", [], True),
        ("I forgot my gym price", [], True),
        ("When I moved, my rent went up.", ["When I moved, my rent went up."], False),
        ("나 다음 달에 부산으로 이사해", ["나 다음 달에 부산으로 이사해"], False),
        ("제주 여행 예산은 얼마야", [], True),
    ],
)
def test_statements_are_told_from_questions(message, stated, asks):
    assert stated_and_asked(message) == (stated, asks)
