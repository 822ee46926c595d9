import pytest

from amem_desktop.pages.names import names_in


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("I took Dubu to Dr. Matos on Friday.", {"Dubu", "Dr. Matos"}),
        ("We met Inês's landlord at Tejo Cargo in March.", {"Inês", "Tejo Cargo"}),
        ("Then Mina and I moved to New York.", {"Mina", "New York"}),
        (
            "With Mina I use C++, Chart.js and Flask-Login.",
            {"Mina", "C++", "Chart.js", "Flask-Login"},
        ),
        ("Running is fun. Today I ran. Thanks!", set()),
        (
            "Use `the Parser`, https://x.org/a,Link in Page\n```\nnew Thing()\n```\n# Big Heading",
            {"Page"},
        ),
        ("어제 부산에서 Slack으로 고양이 두 마리를 봤어.", {"부산", "Slack"}),
    ],
)
def test_a_name_is_told_by_its_capital_or_by_the_analyser(text, names):
    assert {name for name, is_sure in names_in(text).items() if is_sure} == names


def test_the_opening_of_a_sentence_may_be_a_name():
    found = names_in("Dubu slept. Visited Lisbon again.")

    assert found == {"Dubu": False, "Visited Lisbon": False, "Lisbon": False}
