import re

from amem_desktop.ui.wording import diff_markup


def test_a_diff_is_not_broken_up_by_words_shared_by_chance(qapp):
    markup = diff_markup("Ana sold <b>vans and cars today", "Ana sold pots and bowls today")

    assert re.sub("<span[^>]*>(.*?)</span>", r"[\1]", markup) == (
        "Ana sold [&lt;b&gt;vans and cars] [pots and bowls] today"
    )
