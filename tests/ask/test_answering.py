from datetime import date

import pytest

from amem_desktop.ask.answering import listing
from amem_desktop.ask.answering.prompting import read, text_so_far
from amem_desktop.ask.answering.shortening import without_echo, without_extras
from amem_desktop.ask.questions.follow_ups import leans_back
from amem_desktop.ask.records import Evidence
from amem_desktop.notes.records import ItemId
from amem_desktop.search.reranking.records import SearchItem
from amem_desktop.text.passages import best_passage
from amem_desktop.text.relative_dates import with_dates_resolved
from amem_desktop.text.strings import most_tokens

FILLER = "The weather was mild and nothing much happened. " * 60


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("I ran last Saturday.", "I ran on Saturday 20 May 2023."),
        ("We met yesterday and part next month", "We met on 24 May 2023 and part in June 2023"),
        ("It broke last week", "It broke in the week of 15 May 2023"),
        ("Last week was wild", "The week of 15 May 2023 was wild"),
        ("Sold two years ago, in May 2021", "Sold in 2021, in May 2021"),
        ("어제 이사했고 다음 달에 여행 가", "2023년 5월 24일 이사했고 2023년 6월에 여행 가"),
        (
            "지난 토요일에 했고 다음 주 월요일은 쉬어",
            "2023년 5월 20일에 했고 2023년 5월 29일은 쉬어",
        ),
        ("다음 주제는 오늘의집, 그제야 3일 전주에", "다음 주제는 오늘의집, 그제야 3일 전주에"),
        ("In USA Today since last year. Today's", "In USA Today since 2022. 25 May 2023's"),
        ("See the last week of the plan", "See the last week of the plan"),
    ],
)
def test_relative_dates_are_resolved_against_the_day_they_were_said(said, meant):
    assert with_dates_resolved(said, date(2023, 5, 25)) == meant
    assert with_dates_resolved(said, None) == said


@pytest.mark.parametrize(
    "question",
    [
        "Why?",
        "When was that?",
        "And Theo?",
        "What did she buy?",
        "What was my time in it?",
        "그건 언제였어?",
    ],
)
def test_a_follow_up_is_recognised(question):
    assert leans_back(question)


@pytest.mark.parametrize(
    "question",
    [
        "When did Mina sell her van?",
        "Is there a ferry on Sundays?",
        "Was it raining last Monday?",
        "So what is my dentist called?",
        "뭐 먹었지?",
        "Did the cat take its pills?",
        "Who said that tomatoes need sun?",
        "제주 여행 예산은 얼마야?",
    ],
)
def test_a_question_that_stands_alone_is_left_alone(question):
    assert not leans_back(question)


def test_every_part_of_a_streamed_reply_gives_a_beginning_of_the_answer():
    reply, answer = r'{ "answer": "a \"b\"\n\uc81c\uc8fc\\"}', 'a "b"\n제주\\'

    shown = [text_so_far(reply[:length]) for length in range(len(reply) + 1)]

    assert shown == sorted(shown, key=len)
    assert set(shown) == {answer[:length] for length in range(len(answer) + 1)}


@pytest.mark.parametrize(
    ("answer", "is_declined"),
    [
        ("Unknown.", True),
        ("not mentioned", True),
        ("알 수 없습니다", True),
        ("Unknown Pleasures", False),
    ],
)
def test_a_refusal_is_told_from_an_answer(answer, is_declined):
    assert (read(f'{{"answer": "{answer}"}}') == "") == is_declined


@pytest.mark.parametrize(
    ("fact", "query"),
    [("The kiln fuse is 32 amps.", "Which fuse has the kiln?"), ("여행을 가요.", "여행 계획")],
)
def test_the_passage_of_a_long_text_is_where_the_query_points(fact, query):
    passage = best_passage(f"{FILLER}{fact} {FILLER}", query, 300)

    assert passage.startswith(fact)
    assert 250 < len(passage) <= 300


def test_without_a_shared_word_the_passage_is_the_one_nearest_in_meaning():
    assert best_passage(f"{FILLER}Here. {FILLER}", "가마", 200, len(FILLER)).startswith("Here.")
    assert len(best_passage("x" * 5000, "kiln", 200)) == 200


def test_only_plain_words_count_for_less_than_a_token_a_byte():
    assert most_tokens("1234 ABC 제주") == 15
    assert most_tokens("the balcony tomato") == 7


def test_an_answer_may_be_a_list_of_numbers():
    assert read('{"answer": "1, 2, 3 and 5"}') == "1, 2, 3 and 5"


@pytest.mark.parametrize(
    ("question", "reply", "kept"),
    [
        ("What does Mina grow?", "Mina grows kale on the roof.", "kale on the roof"),
        ("Who taught Theo the violin?", "His aunt taught Theo the violin.", "His aunt"),
        ("What does Mina grow?", "Mina grows no kale.", "Mina grows no kale."),
        ("Does Mina grow kale?", "Yes, Mina grows kale.", "Yes, Mina grows kale."),
        ("Which kiln?", "the gas kiln", "the gas kiln"),
        ("What vase did Mina glaze last?", "a blue vase that Mina glazed last", "a blue vase"),
        ("What is in Mina's clay shed?", "a loom and Mina's clay in the shed", "a loom"),
    ],
)
def test_a_reply_loses_what_only_repeats_the_question(question, reply, kept):
    assert without_echo(reply, question) == kept


@pytest.mark.parametrize(
    ("question", "reply", "kept"),
    [
        ("What did Mina read?", "Emma by Jane Austen", "Emma"),
        ("What did Mina read?", "Emma on the ferry", "Emma on the ferry"),
        ("What did Mina build?", "a shelf to keep her jars", "a shelf"),
        ("Why did Mina need wood?", "a shelf to keep her jars", "a shelf to keep her jars"),
        ("What did Mina read on the ferry?", "Emma on the ferry", "Emma"),
        ("What does Mina do on trips?", "reading and going on trips", "reading and going on trips"),
        ("What did Mina read?", "not Emma by Austen", "not Emma by Austen"),
    ],
)
def test_a_reply_loses_what_nobody_asked_for_or_said(question, reply, kept):
    said = "I read Emma on the ferry, and built a shelf to keep my jars."

    assert without_extras(reply, question, said) == kept


def test_a_date_is_no_place():
    said = "We camped at Lake Bled in June 2023."
    evidence = [Evidence(1, SearchItem(ItemId.of_turn(1), said, "Mina", None, "", None, 1), 1)]

    found = listing.checked("Where have we camped?", ["June 2023", "Lake Bled"], evidence)

    assert [item.text for item in found] == ["Lake Bled"]
