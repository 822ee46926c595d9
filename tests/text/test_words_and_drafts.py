import pytest

from amem_desktop.notes.drafting.keywords import is_substantive, statistical_keywords
from amem_desktop.notes.records import Description, Note
from amem_desktop.text.words import content_words

SPEAKERS = ["Melissa", "Theo"]


@pytest.mark.parametrize(
    "text",
    [
        "Hey Mel! Good to see you!",
        "ok thanks",
        "No problem, sounds good!",
        "Good morning, have a nice day",
        "Wow, Theo, that's great!",
        "ㅋㅋㅋ 네 감사합니다",
        "👍",
    ],
)
def test_small_talk(text):
    assert not is_substantive(text, SPEAKERS)


@pytest.mark.parametrize(
    "text",
    [
        "I'm vegan.",
        "The budget is $150",
        "다음 달에 부산으로 이사해요",
        "나는 고양이를 키워",
        "Use Python 3.12",
        "A problem with the sound",
    ],
)
def test_short_facts_are_not_small_talk(text):
    assert is_substantive(text, SPEAKERS)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("What was the problem with the sound?", ["problem", "sound"]),
        ("Oh, the time of that photo", ["time", "photo"]),
        ("My back pain at happy hour", ["back", "pain", "happy", "hour"]),
        ("She won, and he won't", ["won"]),
    ],
)
def test_everyday_words_are_content_words(text, words):
    assert [word.text for word in content_words(text)] == words


def test_korean_particles_and_verb_endings_are_stripped():
    words = content_words("회사에서 파이썬으로 개발하고 있는데, 고양이가 키보드를 밟았어요")

    assert [word.text for word in words] == ["회사", "파이썬", "개발", "고양이", "키보드"]


@pytest.mark.parametrize(
    ("text", "nouns"),
    [
        ("고양이 고양이가 어린이 제주도", ["고양이", "고양이", "어린이", "제주도"]),
        ("선생님들이 집에 가고 있어", ["선생님", "집"]),
        ("Docker에서 Kotlin으로 인공지능을", ["Docker", "Kotlin", "인공지능"]),
    ],
)
def test_a_korean_noun_is_kept_whole(text, nouns):
    assert [word.text for word in content_words(text)] == nouns


def test_keywords_prefer_rare_words_and_leave_out_speakers_and_addresses():
    text = "Mel, the work on the kiln at https://example.org/forum needs a thermocouple"

    keywords = statistical_keywords(text, SPEAKERS, lambda word: 1 if word == "work" else 5)

    assert keywords == ("thermocouple", "kiln", "work")


def test_the_model_cannot_change_a_locked_field():
    edited = Note(1, "text", tags=("mine",), locked=("tags",))

    described = edited.described_by_model(Description(("word",), ("theirs",), "Context."))

    assert described.description == Description(("word",), ("mine",), "Context.")


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("요즘 잘 지내고 있고 주말에는 도자기를 구워", "도자기"),
        ("It was 16 km along the estuary", "estuary"),
    ],
)
def test_a_noun_goes_before_a_verb_or_a_unit(text, first):
    assert statistical_keywords(text, SPEAKERS, lambda word: 3)[0] == first
