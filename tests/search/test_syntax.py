"""Exact matches, phrases, operators and dates in words."""

import json
import random
from datetime import date, timedelta

import pytest

from amem_desktop.jobs.task import Task
from amem_desktop.notes.records import NoteEdit
from amem_desktop.search.exact.syntax import read_request
from amem_desktop.search.records import AS_YOU_TYPE, SearchOptions
from amem_desktop.text.date_ranges import DateReader
from amem_desktop.text.dates import periods_in
from tests.support.samples import import_files, rerank

HOTELS = [
    ("Porto trip", "2024-01-10", "Sam", "I stayed at a hotel in Porto."),
    ("Porto trip", "2024-01-10", "Mina Holt", "Was the hotel near the river?"),
    ("Ghent", "2024-03-12", "Sam", "The hotels in Ghent were full."),
    (
        "Turin",
        "2024-05-15",
        "Mina Holt",
        "I stayed at a **hotel**\nin Turin, with a tattoo studio.",
    ),
    ("Leeds", "2024-10-20", "User", "A hostel in Leeds, not a hotel."),
]


@pytest.fixture
def store(engine, tmp_path):
    def with_turns(turns, *, drafts=True):
        fields = "conversation", "time", "speaker", "text"
        lines = (json.dumps(dict(zip(fields, turn, strict=True))) + "\n" for turn in turns)
        (tmp_path / "travel.jsonl").write_text("".join(lines))
        import_files(engine, tmp_path / "travel.jsonl")
        if drafts:
            engine.drafts.finish(Task())
        return engine

    return with_turns


def plain(*texts):
    return [(f"Chat {chr(65 + n % 26)}", None, "Sam", text) for n, text in enumerate(texts)]


def search(engine, query, k=20, options=None):
    return engine.search.search(query, k, options or SearchOptions())


def exact(engine, query, options=None):
    return [hit.turn.id for hit in search(engine, query, options=options).hits if hit.is_exact]


def test_filters_and_phrases_decide_what_is_exact(store):
    engine = store(HOTELS)
    engine.edits.edit(3, NoteEdit(tags=("Ink",)))
    expected = {
        "hotel": {1, 2, 3, 4, 5},
        "hotel Porto": {1},
        '"a hotel in"': {1, 4},
        "“HOTEL IN porto”": {1},
        '"hotel in': {1, 4},
        '"otel in"': set(),
        "hotel -porto -hostel": {2, 3, 4},
        'hotel -"hotel in"': {2, 3, 5},
        "hotel from:mina": {2, 4},
        'hotel From:"Mina Holt" -in:turin': {2},
        "from:sam from:me": {1, 3, 5},
        "Mina river": {2},
        "hotel in:porto": {1, 2},
        "in:#2": {3},
        "in:travel.jsonl river": {2},
        "hotel tag:ink": {4},
        "hotel before:2024-03-12": {1, 2},
        "hotel after:march": {4, 5},
        "on:2024-03..2024-05": {3, 4},
        "hotel before March 2024": {1, 2},
        "hotel since May": {4, 5},
        "hotel between 20 March and 1 July 2024": {4},
        "hotel 5월 이전": {1, 2, 3},
        "hotel in May 2024": {4},
        "user": set(),
    }

    assert {query: set(exact(engine, query)) for query in expected} == expected
    assert [hit.turn.id for hit in search(engine, "river before:2024-02").hits] == [2, 1]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("from:zed", "Nobody is called “zed”"),
        ("in:Oslo", "No conversation is called"),
        ("tag:none", "No note has the tag"),
        ("hotel before:12/03/24", "is not a date"),
    ],
)
def test_a_filter_that_names_nothing_finds_nothing_and_says_why(store, query, cause):
    result = search(store(HOTELS, drafts=False), query)
    assert (result.hits, cause in result.warning) == ((), True)


def test_a_question_keeps_its_quotes_hyphens_and_dates_as_hints(store):
    engine = store(HOTELS)

    def first(question):
        return search(engine, question).hits[0].turn.id

    assert first('Where is the "tattoo parlour"?') == 4
    assert first("What does ls -hostel do?") == 5
    assert first("Which hotel was it after July 2024?") == 5
    assert exact(engine, "Was the hotel near the river?") == [2]


def test_a_filter_applies_before_ranking(store, monkeypatch):
    monkeypatch.setattr("amem_desktop.search.retriever._MOST_HITS_A_WORD", 5)
    loud = [("Loud", None, "Sam", f"Kiln kiln kiln {n}") for n in range(600)]
    quiet = [("Quiet", None, "Ann", text) for text in ("Nothing here.", "A long way to the kiln.")]
    engine = store([*loud, *quiet], drafts=False)

    assert [hit.turn.id for hit in search(engine, "Where is the kiln? from:Ann").hits] == [602]
    assert search(engine, "kiln").exact == 601


def test_the_word_as_written_comes_before_its_other_forms_with_or_without_a_judge(store):
    engine = store(
        plain(
            "Painting, painting and painting.",
            "I paint.",
            "Sold it, and the paintings went to a long list of friends.",
        )
    )

    assert exact(engine, "paintings")[0] == 3
    hits = rerank(engine, "paintings").hits
    assert (hits[0].turn.id, [hit.score for hit in hits]) == (
        3,
        sorted((h.score for h in hits), reverse=True),
    )


def test_words_are_found_in_any_script_and_shape(store):
    digest = "9f86d081884c7d659a2feaa0c55ad015" * 3
    texts = {
        "猫": "我家的猫今天生病了",
        "โรงพยาบาล": "พรุ่งนี้ฉันจะไปโรงพยาบาลตอนเช้า",
        "किताब खरीदी": "कल मैंने नई किताब खरीदी",
        "집": "어제 집에서 쉬었어",
        "집중": "집중이 안 돼",
        "여행은": "제주 여행을 갔어",
        "API": "그 API를 불렀어",
        digest: f"The digest is {digest}.",
        digest[:7]: f"The digest is {digest}.",
        "id_user": "Read id_user from the row after a long and winding road.",
        "user_id": "Then user_id.",
        "cafe": "A café.",
        "🎉": "Done 🎉",
    }
    engine = store(
        [("Chat", None, "Sam", text) for text in dict.fromkeys(texts.values())], drafts=False
    )

    firsts = {query: search(engine, query, 1).hits[0] for query in texts}

    assert {query: hit.text for query, hit in firsts.items() if hit.is_exact} == texts


def test_a_title_finds_its_conversation_and_follows_a_rename(store):
    engine = store([*HOTELS, ("Boiler", None, "Note", "Serviced by Halden")], drafts=False)
    assert (exact(engine, "boiler"), exact(engine, "Porto Trip")) == ([6], [1])
    assert search(engine, "Who looks after the boiler?").hits[0].turn.id == 6

    engine.conversations.rename(5, "Heating")

    assert (exact(engine, "boiler"), exact(engine, "heating")) == ([], [6])


def test_an_unfinished_word_is_completed_and_a_typo_gets_a_suggestion(store):
    engine = store([*HOTELS, ("집", None, "민아", "고양이가 아파")], drafts=False)

    assert (exact(engine, "tatt", AS_YOU_TYPE), exact(engine, "tatt")) == ([4], [])
    suggestions = ["tatoo studio from:mina", "hotle", "고양히", "hotel", "qqqq"]
    assert [search(engine, each).suggestion for each in suggestions] == [
        *("tattoo studio from:mina", "hotel", "고양이", "", "")
    ]
    engine.history.undo()
    assert search(engine, "tatoo").suggestion == ""


def test_the_last_days_count_from_today(store):
    days = [("Chat", str(date.today() - timedelta(back)), "Sam", "A kiln.") for back in (30, 6, 0)]
    engine = store(days, drafts=False)

    assert (
        sorted(exact(engine, "kiln last 7 days"))
        == sorted(exact(engine, "kiln 최근 1주"))
        == [2, 3]
    )


@pytest.mark.parametrize("seed", range(2))
def test_a_phrase_returns_exactly_the_turns_that_hold_it(store, seed):
    chance = random.Random(seed)
    words = [
        "the",
        "a",
        "kiln",
        "kilns",
        "Kiln",
        "fired",
        "it's",
        "3.5",
        "c++",
        "여행",
        "바다",
        "né",
    ]
    texts = [" ".join(chance.choices(words, k=chance.randint(1, 9))) for _ in range(120)]
    engine = store(
        [("Chat", None, "Sam", f"{text} ({n})") for n, text in enumerate(texts)], drafts=False
    )

    for _ in range(40):
        phrase = " ".join(chance.choices(words, k=chance.randint(1, 3)))
        holding = {
            n for n, text in enumerate(texts, 1) if f" {phrase.lower()} " in f" {text.lower()} "
        }
        hits = search(engine, f'"{phrase}"', 200).hits
        assert ({hit.turn.id for hit in hits}, all(h.is_exact for h in hits)) == (holding, True), (
            phrase
        )


def test_no_query_is_an_error(store):
    engine, chance = store(HOTELS), random.Random(0)
    pieces = [
        '"',
        "-",
        "from:",
        "in:#",
        "on:",
        "before",
        "after ",
        "between ",
        "0001-01-01",
        "9999",
        " ",
        "..",
        "\\",
        "(",
        "*",
        "%",
        "'",
        "\x00",
        "last 999 years",
        "부터",
        "ก้",
        "hotel",
        "?",
        "İ",
        "²",
    ]

    for _ in range(150):
        query = "".join(chance.choices(pieces, k=chance.randint(1, 6)))
        hits = search(engine, query, options=AS_YOU_TYPE).hits
        assert [hit.is_exact for hit in hits] == sorted((h.is_exact for h in hits), reverse=True), (
            query
        )


@pytest.mark.parametrize(
    "text",
    [
        "a timeout of 2000 ms",
        "in 2048 bytes",
        "after 2000 requests",
        "in 1920x1080",
        "a budget of 2000",
    ],
)
def test_an_amount_is_no_year(text):
    today = date(2025, 6, 1)
    assert (periods_in(text, today), DateReader(today, today).ranges_in(text)) == ([], [])


def test_what_only_looks_like_syntax_or_like_the_word_is_told_apart(store):
    texts = [
        "Run rm -rf build first.",
        "Why does on:click not fire?",
        "It was built before 1950.",
        "The last two days of the trip.",
        'It gave {"status":"failed"}.',
        'It gave {"status":"ok"}, as C does.',
        "**Note**: back up in C#, okㅋㅋ",
        "Mina fired 11 kilns and 3 pots.",
        "책이 재미있다",
        "결정은 아직이야",
        "결과가 나왔어",
        "나는 몰라",
    ]
    engine = store([("Chat", None, "Sam", text) for text in texts], drafts=False)
    expected = {
        "rm -rf": [1],
        "on:click": [2],
        "built before 1950": [3],
        "last two days of the trip": [4],
        '"status":"failed"': [5],
        '("Note: back up")': [7],
        "C#": [7],
        '"ok" back': [7],
        "3.11": [],
        "Mina's kiln from:Sam,": [8],
        "책을": [9],
        "결과는": [11],
        "나이": [],
    }

    assert {query: exact(engine, query) for query in expected} == expected


@pytest.mark.parametrize(
    ("query", "days"),
    [
        ("between May and July", "1 May 2025 to 31 Jul 2025"),
        ("after:April before:July", "1 May 2025 to 30 Jun 2025"),
        ("5월부터 7월까지", "1 May 2025 to 31 Jul 2025"),
        ("from November to February", "1 Nov 2024 to 28 Feb 2025"),
        ("on:December", "1 Dec 2024 to 31 Dec 2024"),
        ("before July", "until 30 Jun 2025"),
    ],
)
def test_a_date_without_a_year_falls_within_the_vault(query, days):
    dates = DateReader(date(2026, 1, 1), latest=date(2025, 6, 10), earliest=date(2024, 10, 1))
    assert read_request(query, dates, lambda _: False).days.in_words == days
