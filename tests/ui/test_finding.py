"""Searching, the timeline and Home, from the window."""

import json

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from amem_desktop.ui.library.result_rows import Kind
from tests.support.driver import LEFT, NO_KEY
from tests.support.samples import import_files


def offered(user):
    return [entry.title for entry in user.window.top_bar.finder.entries]


def test_a_result_opens_lit_in_the_reader_and_esc_retraces_the_way(user):
    window = user.window
    user.press("Ctrl+1")
    user.press("Ctrl+K")
    user.type("tomato mildew")
    user.press("Return")
    user.wait(lambda: user.state.related)
    kinds = [row.kind for row in window.results.table.items]
    assert (window.results.isVisible(), kinds[:4]) == (
        True,
        [Kind.GROUP, Kind.MATCH, Kind.LINE, Kind.GROUP],
    )

    for keys in ("Down", "Return"):
        user.press(keys)
    user.wait(lambda: user.lit_in_reader())
    assert (user.reader.target.turn_id, user.lit_in_reader()[-2:]) == (3, ["tomato", "mildew"])
    user.press("Esc")
    assert window.results.isVisible()
    user.press("Esc")
    assert window.home.isVisible()
    user.press("Alt+Left")
    assert window.results.isVisible()


@pytest.mark.parametrize("screen", ["Graph", "Notes", "Results"])
def test_select_all_takes_only_the_exact_matches_unless_asked(user, screen):
    user.window.top_bar.search.setText("tomato mildew")
    user.wait(lambda: user.state.related)
    user.window.show_screen(screen)

    user.press("Ctrl+A")
    assert user.state.selection == (3,)
    user.window.commands.runner("select_related")()
    assert {1, 3} <= set(user.state.selection)

    user.state.select([])
    user.window.top_bar.search.setText("tomato blight")
    user.wait(lambda: user.state.matches == [] and user.state.related)
    user.press("Ctrl+A")
    assert user.state.selection == ()


def test_the_palette_completes_suggests_and_asks_all_that_was_typed(user):
    box = user.window.top_bar.search
    user.press("Ctrl+K")
    user.type("violin fr")
    user.press("Tab")
    user.type("t")
    user.wait(lambda: offered(user) == ["Theo"])
    user.press("Tab")
    assert (box.text(), sorted(user.state.matches)) == ("violin from:Theo ", [2, 4])

    user.press("Ctrl+K")
    user.type("mildwe")
    user.press("Tab")
    assert box.text() == "mildew"
    QTest.keyClicks(box, " on pots")
    assert offered(user)[-1] == "Ask “mildew on pots”"
    user.press("Ctrl+K")
    user.type(">theme")
    assert offered(user) == ["Switch the theme: light or dark"]


def test_the_timeline_takes_dates_and_lists_a_day(user):
    timeline = user.window.graph.timeline
    timeline.box.setFocus()
    user.type("2 March to 3 March")
    user.press("Return")
    assert user.shown_ids() == [2, 3]
    user.press("Return")
    assert (user.state.query, sorted(user.state.matches)) == ("on:2025-03-02..2025-03-03 ", [2, 3])

    user.press("Esc")
    user.state.set_lens(user.state.lens.cleared())
    QTest.mouseDClick(timeline.histogram, LEFT, NO_KEY, QPoint(20, 10))
    user.wait(lambda: user.state.query == "on:2025-03-01 " and user.state.matches == [1])
    assert user.window.results.isVisible()


def test_the_timeline_zooms_from_months_to_days(user, garden, tmp_path):
    log = tmp_path / "old.jsonl"
    turn = {"conversation": "Old", "speaker": "A", "time": "2019-05-01", "text": "A fuse blew."}
    log.write_text(json.dumps(turn))
    import_files(garden, log)
    user.wait_for_notes(5)
    timeline = user.window.graph.timeline
    timeline.histogram.setFocus()

    def days_a_bar():
        return round((timeline._edges[1] - timeline._edges[0]) / 86_400)

    widths = [days_a_bar()]
    for _ in range(6):
        user.press("+")
        widths.append(days_a_bar())
    assert list(dict.fromkeys(min(each, 28) for each in widths)) == [28, 7, 1]
    user.click("Show all dates")
    assert days_a_bar() == widths[0]


def test_arrows_go_from_note_to_note_on_the_graph(user):
    user.press("Right")
    for _ in range(3):
        user.press("Left")
    leftmost = user.canvas.shown.ids[user.canvas.shown.xy[:, 0].argmin()]
    assert user.state.selection == (leftmost,)
    user.press("Right")
    assert user.state.selection not in ((), (leftmost,))


def test_home_opens_a_recent_conversation(user):
    user.press("Ctrl+1")
    user.click_row("Garden")
    user.wait(lambda: user.view.is_complete)
    assert (user.reader.isVisible(), user.reader.transcript.title) == (True, "Garden")
