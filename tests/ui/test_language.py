import ast
import os
import re
import subprocess
import sys
from datetime import date
from string import Formatter

import interface_strings
import pytest
import translations

from amem_desktop.erasure.records import Reach
from amem_desktop.text.date_ranges import DateReader
from amem_desktop.ui import language, wording
from amem_desktop.ui.language import counted, local, tr, written

CATALOGUE = translations.FOLDER / "ko.ts"


@pytest.fixture
def korean(monkeypatch):
    caches = language._language, language._translator, language._engine_templates
    monkeypatch.setenv("AMEM_LANGUAGE", "ko")
    for cache in caches:
        cache.cache_clear()
    yield
    for cache in caches:
        cache.cache_clear()


def unmarked_in(source):
    return [ast.unparse(node) for node in interface_strings.unmarked(ast.parse(source))]


def test_the_window_has_no_english_that_is_not_marked_for_translation():
    sources = {path.name: path.read_text("utf-8") for path in interface_strings.window_sources()}

    assert {name: found for name, text in sources.items() if (found := unmarked_in(text))} == {}


@pytest.mark.parametrize(
    "source", ['button("Save")', 'label(f"{n} left to go")', 'tr("{}", "Yes")']
)
def test_english_that_is_not_marked_is_found(source):
    assert len(unmarked_in(source)) == 1


def test_every_string_has_a_compiled_translation_and_none_is_left_over(korean):
    wanted = {(name, each) for name, strings in translations.wanted().items() for each in strings}
    known = translations.translated(CATALOGUE)

    assert wanted - known.keys() == set(), "run packaging/translations.py, and translate these"
    assert known.keys() - wanted == set()
    compiled = language._translator()
    assert {(name, e): compiled.translate(name, e, None, 2) for name, e in known} == known


def test_a_translation_shows_each_value_of_its_source_once():
    for (context, source), text in translations.translated(CATALOGUE).items():
        if context == "counts":
            assert text.count("%n") == 1
        elif count := source.count("{}"):
            fields = sorted(name for _, name, *_ in Formatter().parse(text) if name is not None)
            assert fields in ([""] * count, [str(at) for at in range(count)]), source


def test_counts_dates_and_particles_are_korean(korean):
    assert counted(1200, "note") == "노트 1,200개"
    assert wording.days("2025-03-02", "2025-04-09") == "2025년 3월 2일 – 4월 9일"
    assert written(date(2025, 3, 2), tr("dddd, d MMMM yyyy")) == "2025년 3월 2일 일요일"
    assert [tr("Did you mean {}?", word) for word in ("사과", "수박")] == [
        "사과를 찾으셨나요?",
        "수박을 찾으셨나요?",
    ]


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("Imported 1,200 turns from chat.json", "chat.json에서 메시지 1,200개 가져옴"),
        ("Reverted: Edited the context of a note", "되돌림: 노트의 맥락 편집"),
        (
            "Search found it 3rd. It came 12th.",
            "검색에서 3번째로 나왔습니다. 최종 순위는 12번째였습니다.",
        ),
        ("No page is called “Wrote a note”.", "“Wrote a note” 페이지가 없습니다."),
        ("Something {that} nobody foresaw", "Something {that} nobody foresaw"),
    ],
)
def test_the_engines_sentences_are_translated_around_the_users_words(korean, said, shown):
    assert local(said) == shown


def test_all_that_an_erasure_reaches_is_told_in_korean(korean):
    reach = Reach(*[2] * 11, examples=(), episodes=1)

    assert not re.search("[a-z]", " ".join(map(local, [*reach.lines, reach.caveat])))


@pytest.mark.skipif(
    sys.platform != "linux", reason="elsewhere the system's language is no variable"
)
@pytest.mark.parametrize(
    ("system", "home"), [("ko_KR", "홈"), ("en_GB", "Home"), ("fr_FR", "Home")]
)
def test_the_language_follows_the_system(system, home):
    program = "from amem_desktop.ui.language import tr; print(tr('Home'))"
    spoken = {"AMEM_LANGUAGE": "", "LANGUAGE": system, "LC_ALL": system, "PYTHONUTF8": "1"}

    said = subprocess.check_output([sys.executable, "-c", program], env=os.environ | spoken)

    assert said.decode().strip() == home


@pytest.mark.parametrize("example", ["2025년 3월 14일", "3월 14일", "3월", "2025-03", "지난주"])
def test_the_dates_that_the_korean_hints_suggest_are_read(example):
    assert example in CATALOGUE.read_text("utf-8")
    assert DateReader(date(2026, 1, 5), date(2026, 1, 5)).whole(example)
