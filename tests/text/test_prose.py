import pytest

from amem_desktop.text.prose import headline, opening_headline, plain_text, prose_sentences


@pytest.mark.parametrize(
    ("markdown", "plain"),
    [
        ("### Plan\n\nUse **COPY** and `psql`.", "Plan\nUse COPY and psql."),
        ("See [the docs](https://example.org).", "See the docs."),
        ("Edit __init__.py, since 2*3*4 is *24*.", "Edit __init__.py, since 2*3*4 is 24."),
        ("<b>bold</b> &amp; C:\\*", "<b>bold</b> &amp; C:\\*"),
    ],
)
def test_markdown_is_read_as_plain_text(markdown, plain):
    assert plain_text(markdown) == plain


def test_sentences_are_verbatim_and_leave_out_code_tables_and_keys():
    text = (
        "Dr. Matos called. I use Flask 2.3, can you help?\n```\nx = 1. y = 2.\n```\n| a | b |\n"
        f"- A listed point. [Image: a dog]\nThe key is {'A1b2' * 20}"
    )

    assert list(prose_sentences(text)) == [
        "Dr. Matos called.",
        "I use Flask 2.3",
        "can you help?",
        "A listed point.",
    ]


@pytest.mark.parametrize(
    ("sentence", "title"),
    [
        ("Hey Mel, I just ran a charity race!", "Ran a charity race"),
        ("Can you help me write a cover letter?", "Write a cover letter"),
        ("How do I undo a git rebase?", "How do I undo a git rebase?"),
        ("iPhone backups keep failing.", "iPhone backups keep failing"),
        (
            "I need to design a database schema for my budget tracker, and it must be normalised.",
            "Design a database schema for my budget tracker",
        ),
        ("근데 다음 달에 부산으로 이사해.", "다음 달에 부산으로 이사해"),
    ],
)
def test_a_headline_drops_its_lead_in_and_ends_at_a_clause(sentence, title):
    assert headline(sentence) == title


@pytest.mark.parametrize("text", ["...", "```\nx\n```", "x" * 5000, "👍", "# "])
def test_any_text_has_a_short_headline(text):
    assert 0 < len(opening_headline(text)) <= 70
