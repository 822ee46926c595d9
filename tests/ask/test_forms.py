from datetime import date

import pytest

from amem_desktop.ask.answering.by_code import SAYS_BOTH
from amem_desktop.ask.evidence import room
from amem_desktop.ask.questions import forms
from amem_desktop.ask.records import AnswerOutcome, Form
from amem_desktop.jobs.task import Task
from amem_desktop.llm.servers.model_selection import InstalledModel
from amem_desktop.text.date_ranges import DateReader
from tests.support.samples import GARDEN, add_turns, ask
from tests.support.scripted_ollama import Reply, question_of

DATES = DateReader(date(2025, 6, 4), date(2025, 6, 4))
ISLANDS = ["Crete", "Skye", "Jeju", "Malta", "Bali", "Oahu", "Naxos", "Elba", "Gozo", "Islay"]
TRIPS = [("Mina", f"I visited the island {name}.") for name in ISLANDS]


def read(question):
    return forms.read(question, question, DATES)


@pytest.mark.parametrize(
    ("question", "form"),
    [
        ("Where is the recital?", Form.FACT),
        ("What happened to the van?", Form.FACT),
        ("What is my address?", Form.FACT),
        ("How many days did the trip take?", Form.FACT),
        ("When did Mina's kiln arrive?", Form.DATE),
        ("이사 언제 했지?", Form.DATE),
        ("Have I been to Crete?", Form.YES_OR_NO),
        ("Which islands has Mina visited?", Form.LIST),
        ("Can you list my subscriptions", Form.LIST),
        ("How many times did I go running?", Form.COUNT),
        ("How do I undo a commit?", Form.HOW_TO),
        ("Can you give me a summary of the move?", Form.SUMMARY),
        ("What do I know about Theo?", Form.SUMMARY),
        ("What happened last week?", Form.SUMMARY),
        ("지난주에 무슨 일 있었어?", Form.SUMMARY),
        ("제주 여행 요약해줘", Form.SUMMARY),
        ("How did the budget change?", Form.TIMELINE),
        ("예산이 어떻게 바뀌었어?", Form.TIMELINE),
    ],
)
def test_a_question_is_told_by_its_form(question, form):
    assert read(question).form is form


@pytest.mark.parametrize(
    ("question", "subject", "days"),
    [
        ("What happened in the week of 8 January?", "", "8 Jan 2025 to 14 Jan 2025"),
        ("What did we talk about in March 2024?", "", "1 Mar 2024 to 31 Mar 2024"),
        ("지난주에 무슨 일 있었어?", "", "26 May 2025 to 1 Jun 2025"),
        ("Summarise the kiln since 2 May from:Mina", "kiln from:Mina", "since 2 May 2025"),
    ],
)
def test_a_summary_takes_its_subject_and_its_days_from_the_question(question, subject, days):
    assert (read(question).text, read(question).days.in_words) == (subject, days)


def test_a_fact_gets_its_sentence(garden, choice):
    exchange = ask(garden, "Where is the violin recital?", choice)

    assert [claim.text for claim in exchange.claims] == [f"Theo: {GARDEN[3][1]}"]
    assert exchange.coverage.endswith("of 5 notes")


def test_a_stated_date_needs_no_model(engine, tmp_path, ollama, choice):
    said = [("Mina", "I fired the kiln last Saturday."), ("Mina", "I take my pills at dawn.")]
    add_turns(engine, tmp_path, [*GARDEN, *said])

    assert ask(engine, "When did Mina fire the kiln?", choice).answer == "Saturday 1 March 2025"
    assert ollama.requests == []
    assert ask(engine, "When does Mina take her pills?", choice).answer == "at dawn"


def test_a_list_is_read_in_parts_and_merged_without_inventions(engine, tmp_path, ollama, choice):
    add_turns(engine, tmp_path, [*TRIPS, ("Mina", "I visited the island Crete again.")])
    question = "Which islands has Mina visited?"
    ollama.script("items", *[Reply({"items": [*ISLANDS[:4], "Atlantis", "crete"]})] * 2)

    listed = ask(engine, question, choice)

    assert len(ollama.requests) == 2
    assert sorted(listed.answer.split(", ")) == sorted(ISLANDS[:4])
    by_number = {each.number: each.memory.text for each in listed.evidence}
    assert all(claim.text in by_number[n] for claim in listed.claims for n in claim.sources)


def test_code_counts_unless_the_number_was_said(engine, tmp_path, choice):
    add_turns(engine, tmp_path, [*TRIPS[:3], ("Theo", "I own 12 violins"), GARDEN[0]])

    assert ask(engine, "How many islands has Mina visited?", choice).answer == "Three"
    assert ask(engine, "How many times has Mina visited an island?", choice).answer == "Three times"
    assert ask(engine, "How many violins does Theo own?", choice).answer == "12 violins"


def test_a_how_to_keeps_its_code_whole(engine, tmp_path, ollama, choice):
    code = "```sh\ngit reset --soft HEAD~1\n\ngit status\n```"
    reply = f"{'Some background. ' * 200}\n\nTo undo the commit, run:\n\n{code}\n\nThat is all."
    add_turns(engine, tmp_path, [("User", "How can I undo my last commit?"), ("Assistant", reply)])

    exchange = ask(engine, "How do I undo a commit?", choice)

    assert exchange.answer == f"To undo the commit, run:\n\n{code}\n\nThat is all."
    assert (ollama.requests, exchange.citations[0].memory.source_id) == ([], "t2")


BUDGETS = [
    ("Mina", "My kiln budget is $900."),
    GARDEN[1],
    ("Mina", "I raised the kiln budget to $1,200 after all."),
]


def test_a_timeline_marks_what_was_changed(engine, tmp_path, ollama, choice):
    add_turns(engine, tmp_path, BUDGETS)

    exchange = ask(engine, "How did the kiln budget change?", choice)

    assert [("$900" in c.text, c.is_outdated) for c in exchange.claims] == [
        (True, True),
        (False, False),
    ]
    assert ollama.requests == []


def test_a_replaced_amount_is_never_the_answer_about_now(engine, tmp_path, ollama, choice):
    add_turns(engine, tmp_path, BUDGETS)
    ollama.script("answer", Reply({"answer": "$900"}), Reply({"answer": "$1,200"}))

    assert ask(engine, "What is the kiln budget?", choice).answer == "$1,200"
    assert "$900" not in question_of(ollama.requests[1])
    ollama.script("answer", Reply({"answer": "$900"}))
    assert ask(engine, "What was the kiln budget at first?", choice).answer == "$900"


def test_a_denial_of_what_was_said_before_is_shown_as_a_contradiction(engine, tmp_path, choice):
    said = [
        ("Mina", "I fired the raku kiln in the yard."),
        ("Mina", "I've never fired a raku kiln."),
    ]
    add_turns(engine, tmp_path, said)

    exchange = ask(engine, "Have I fired a raku kiln?", choice)

    assert (exchange.answer, len(exchange.citations)) == (SAYS_BOTH, 2)


@pytest.mark.parametrize(
    "question",
    [
        "Where is the violin recital?",
        "When is the violin recital?",
        "Is the violin recital in Busan?",
        "What places has the violin teacher named?",
        "How many violin recitals are there?",
        "How do I get to the violin recital?",
        "What do I know about the violin?",
        "How did the violin recital change?",
    ],
)
def test_without_a_model_every_form_has_cited_lines(garden, ollama, choice, question):
    ollama.stop()

    exchange = garden.ask.gather(question, None, choice, Task())

    assert exchange.outcome is not AnswerOutcome.NOT_FOUND
    [line] = [claim for claim in exchange.claims if "Busan" in claim.text]
    assert exchange.evidence[line.sources[0] - 1].memory.source_id == "t4"
    assert garden.ask.thread(exchange.id) == [exchange]


def test_a_larger_model_gets_more_evidence():
    models = [
        InstalledModel("smollm2:1.7b"),
        InstalledModel("qwen3:4b-instruct"),
        InstalledModel("mistral", size=4_400_000_000),
    ]

    small, medium, large = (room.for_size(each.billions) for each in models)

    assert small.listed < medium.listed < large.listed
    assert room.for_size(InstalledModel("smollm2:360m").billions) == small


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What clay does Mina use?", "black stoneware"),
        ("What clay did Mina use?", "white porcelain"),
    ],
)
def test_what_was_switched_from_is_only_an_answer_about_the_past(
    engine, tmp_path, ollama, choice, question, answer
):
    switch = "I switched my clay from white porcelain to black stoneware last week."
    add_turns(engine, tmp_path, [("Mina", switch), GARDEN[1]])
    ollama.script("answer", Reply({"answer": "white porcelain"}))

    assert ask(engine, question, choice).answer == answer


@pytest.mark.parametrize(
    ("question", "reply", "outcome"),
    [
        ("What is the kiln budget?", "Mina", AnswerOutcome.NOT_FOUND),
        ("Who set the kiln budget?", "Raj", AnswerOutcome.NOT_FOUND),
        ("Who set the kiln budget?", "Mina", AnswerOutcome.ANSWERED),
    ],
)
def test_the_name_before_a_line_answers_only_a_question_for_a_name(
    engine, tmp_path, ollama, choice, question, reply, outcome
):
    add_turns(engine, tmp_path, BUDGETS[:2])
    ollama.script("answer", Reply({"answer": reply}))

    assert ask(engine, question, choice).outcome is outcome
