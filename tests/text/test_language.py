"""The texts are model-written."""

import duckdb
import pytest

from amem_desktop.text.language import (
    is_in_other_script,
    is_in_other_script_sql,
    needs_multilingual_embedder,
)
from tests.support.samples import GARDEN

ENGLISH = [text for _, text in GARDEN]
FRENCH = [
    "Nous avons déménagé à Lyon parce que le loyer était trop cher.",
    "Ma sœur passe son permis de conduire la semaine prochaine.",
    "Il faut appeler le plombier pour la fuite dans la cuisine.",
]
OTHER_LANGUAGES = {
    "French": FRENCH,
    "German": ["Wir müssen die Steuererklärung noch vor dem Urlaub abgeben."],
    "Spanish": ["Mi hermana trabaja en el hospital y vuelve muy tarde."],
    "Indonesian": ["Besok saya pergi ke pasar dengan ibu."],
    "short French lines": ["ça va ?", "oui et toi", "à demain", "bonne nuit", "ok", "je pars"],
    "German with code": ["Warum gibt diese Funktion immer None zurück?", "def f(x):\n  x + 1"],
    "a tenth in French": ENGLISH * 6 + FRENCH,
    "one Korean line": [*ENGLISH * 6, "제주도로 여행을 다녀왔어요"],
}
STILL_ENGLISH = {
    "nothing": ["", "42", "🙂"],
    "code": [
        "for key, value in sorted(items): print(key)",
        "sudo apt install libegl1 libgl1 libxcb",
        "SELECT id FROM users WHERE name = 'x'",
        "pip install numpy pandas scipy torch",
        "const el = document.getElementById('de'); el.focus();",
    ],
    "names": [
        "José María García López",
        "Zoë Müller joins as CTO",
        "dinner at Chez Marie tonight?",
    ],
    "short chat lines": ["ok", "lol same", "brb", "idk tbh lmao ngl", "gonna be late sry", "k thx"],
    "filler": ["Lorem ipsum dolor sit amet, consectetur adipiscing elit."],
    "one quotation": [*ENGLISH, FRENCH[0]],
    "a few in many": ENGLISH * 40 + FRENCH,
}


@pytest.mark.parametrize("case", OTHER_LANGUAGES)
def test_another_language_needs_the_multilingual_embedder(case):
    assert needs_multilingual_embedder(OTHER_LANGUAGES[case])


@pytest.mark.parametrize("case", STILL_ENGLISH)
def test_english_does_not_whatever_else_it_holds(case):
    assert not needs_multilingual_embedder(STILL_ENGLISH[case])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("네", True),
        ("Python 설치 방법", True),
        ("Привет, Anna", True),
        ("We had 김치 with our dinner last night", False),
        ("Tiếng Việt rất đẹp", False),
        ("12:30 👍", False),
        ("", False),
    ],
)
def test_python_and_sql_agree_on_what_is_in_another_script(text, expected):
    query = f"SELECT {is_in_other_script_sql('$1')}"
    with duckdb.connect() as connection:
        [(in_sql,)] = connection.execute(query, [text]).fetchall()

    assert is_in_other_script(text) == in_sql == expected
