from concurrent.futures import ThreadPoolExecutor

import pytest

from amem_desktop.ask.answering import summarising
from amem_desktop.ask.records import SUMMARISE, AnswerOutcome, Evidence
from amem_desktop.errors import CancelledError
from amem_desktop.jobs.task import Task
from amem_desktop.notes.records import ItemId
from amem_desktop.search.reranking.records import SearchItem
from tests.support.samples import add_turns, ask
from tests.support.scripted_ollama import Reply

SAID = [
    ("Mina", "I ordered a pottery kiln from Hanul Ceramics for $900."),
    ("Theo", "I moved my violin recital to Busan."),
    ("Mina", "I did not buy the celadon glaze from Icheon."),
]
DIARY = [("Mina", f"I sold {n + 2} bowls to Shop{n} at Market{n}.") for n in range(60)]


def worded(exchange):
    return [(claim.text, claim.sources) for claim in exchange.claims if not claim.is_quoted]


@pytest.mark.parametrize(
    "wrong",
    [
        "Mina ordered a pottery kiln for $400.",
        "Theo ordered a pottery kiln from Hanul Ceramics.",
        "Mina ordered a pottery kiln from Vienna.",
        "Mina got the celadon glaze from Icheon.",
        "Mina did not order a pottery kiln.",
        "Mina enjoys hiking in the mountains.",
        "A moved the violin recital to Busan.",
        "C moved the violin recital to Busan.",
    ],
)
def test_a_sentence_that_its_lines_do_not_support_is_dropped(
    engine, tmp_path, ollama, choice, wrong
):
    add_turns(engine, tmp_path, SAID)
    right = "Theo moved the violin recital to Busan."
    ollama.script("summary", Reply({"summary": f"{wrong} {right}"}))

    exchange = ask(engine, SUMMARISE, choice)

    assert worded(exchange) == [(right, (2,))]
    assert [claim.sources for claim in exchange.claims] == [(1,), (2,), (3,)]


def test_a_summary_covers_its_whole_scope_and_says_how_much_it_read(engine, tmp_path, choice):
    add_turns(engine, tmp_path, DIARY)
    progress = []

    gathered = engine.ask.gather(SUMMARISE, None, choice, Task())
    exchange = engine.ask.answer(gathered.id, choice, Task(progress.append))

    assert {(each.memory.turn_id - 1) // 10 for each in exchange.citations} == set(range(6))
    assert exchange.coverage == "From 28 of 60 notes"
    assert {each.done for each in progress if each.total} == set(range(progress[-1].total))
    assert exchange.claims[0].text in progress[-1].text
    assert engine.relevance.matrix(5, None).queries == ()


def test_a_week_is_summarised_from_its_own_days(engine, tmp_path, choice):
    add_turns(engine, tmp_path, DIARY[:20])

    week = ask(engine, "What happened in the week of 8 March?", choice)
    empty = ask(engine, "What happened in July 2024?", choice)

    assert [each.memory.time[:10] for each in week.citations] == [
        f"2025-03-{day:02}" for day in range(8, 15)
    ]
    assert {claim.heading for claim in week.claims} == {"8 to 14 March 2025"}
    assert empty.answer == "Your history has nothing from 1 Jul 2024 to 31 Jul 2024."


def test_a_summary_of_a_person_leaves_out_what_others_said_of_themselves(engine, tmp_path, choice):
    add_turns(engine, tmp_path, [*SAID, ("Mina", "I lent Theo my van on Sunday.")])

    exchange = ask(engine, "What do I know about Theo?", choice)

    assert [each.memory.source_id for each in exchange.citations] == ["t2", "t4"]


def test_rubbish_leaves_the_lines_and_a_cancel_leaves_them_unanswered(
    engine, tmp_path, ollama, choice
):
    add_turns(engine, tmp_path, SAID)
    ollama.script("summary", Reply("nonsense"), held := Reply(held=True))
    assert [claim.is_quoted for claim in ask(engine, SUMMARISE, choice).claims] == [True] * 3
    gathered, task = engine.ask.gather(SUMMARISE, None, choice, Task()), Task()

    with ThreadPoolExecutor() as pool:
        answering = pool.submit(engine.ask.answer, gathered.id, choice, task)
        assert held.reached.wait(30)
        task.cancel()
        with pytest.raises(CancelledError):
            answering.result()

    [kept] = engine.ask.thread(gathered.id)
    assert (kept.outcome, len(kept.claims)) == (AnswerOutcome.UNANSWERED, 3)


def test_a_summary_of_a_chat_with_an_assistant_has_what_it_answered(engine, tmp_path, choice):
    said = [
        ("Mina", "My nightly load of 12 million rows takes 95 minutes. Why is it so slow?"),
        ("Assistant", "Row-by-row inserts are the likely bottleneck in that pipeline."),
    ]
    add_turns(engine, tmp_path, said)

    lines = engine.ask.gather(SUMMARISE, None, choice, Task()).claims

    assert [each.text for each in lines][-1] == ": ".join(said[1])


@pytest.mark.parametrize(("when", "is_kept"), [("on 5 May", False), ("in the week of 5 May", True)])
def test_a_week_does_not_become_its_first_day(when, is_kept):
    said = "Mina: My kiln cracked in the week of 5 May 2025."
    memory = SearchItem(ItemId.of_turn(1), said, "Mina", None, "", None, 1)

    [claim] = summarising.checked(
        f"Mina's kiln cracked {when} 2025.", [Evidence(1, memory, 1, gist=said, is_brief=True)]
    )

    assert claim.is_quoted != is_kept
