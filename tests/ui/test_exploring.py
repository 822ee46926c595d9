"""Looking around: filters, colours, focus, replay, the palette and the transcript."""

import json

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QImage, QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTextBrowser

from amem_desktop.maps.records import View
from amem_desktop.notes.records import NoteEdit, Relation
from amem_desktop.ui import theme
from tests.support.driver import LEFT, NO_KEY
from tests.support.samples import process

CONTROL = Qt.KeyboardModifier.ControlModifier


def along(histogram, share):
    return QPoint(round(share * (histogram.width() - 1)), 10)


def colors_around(image, centre):
    offsets = range(-100, 100)
    return [image.pixelColor(centre + QPoint(x, y)) for x in offsets for y in offsets]


def test_a_filter_is_shared_by_the_screens_and_its_chip_clears_it(user):
    user.choose("Filter", "Speaker", "Theo")
    assert user.shown_ids() == [2, 4]
    user.press("Ctrl+5")
    assert user.window.notes.rows.ids.tolist() == [4, 2]

    user.click("Speaker: Theo")

    assert len(user.window.notes.rows.ids) == 4


def test_the_search_keeps_within_the_filter(user):
    user.press("Ctrl+K")
    user.type("@the")
    user.press("Return")
    user.press("Ctrl+K")
    user.type("the")

    assert sorted(user.state.matches) == [4]
    assert user.canvas.shown.ids[user.canvas.emphasis.lit].tolist() == [4]
    assert set(user.state.related) <= {2}


def test_a_tag_filters_by_itself(user, garden):
    garden.edits.tag([1, 2], "R&D <b>")
    user.click_note(1)

    user.click("R&D <b>")

    assert user.shown_ids() == [1, 2]


def test_links_can_be_hidden_by_origin_and_by_relation(user, garden):
    garden.edits.link(1, 2, Relation.CAUSES, "")
    user.wait(lambda: len(user.canvas.shown.source) == 3)

    user.choose("Links: All", "Found by similarity")
    assert user.canvas.shown.graph.edges.tolist() == [[0, 1]]
    user.choose("Links: Some", "Causes")

    assert (len(user.canvas.shown.source), len(user.canvas.shown)) == (0, 4)
    user.wait_for_text("ORPHANS · 4")


def test_colour_by_speaker_and_select_from_the_legend(user):
    user.choose("Colour: Topic", "Speaker")
    mina, theo, *again = user.canvas.shown.hue.tolist()
    assert again == [mina, theo] != [theo, mina]

    user.click("Theo", user.window.graph.legend)

    assert user.state.selection == (2, 4)


def test_focus_opens_further_on_a_double_click_and_escape_leaves_it(user, garden):
    garden.edits.link(3, 2, Relation.CAUSES, "")
    user.click_note(1)

    user.press("N")
    user.wait(lambda: user.shown_ids() == [1, 3])
    QTest.mouseDClick(user.canvas.viewport(), LEFT, NO_KEY, user.point_of(3))
    user.wait(lambda: user.shown_ids() == [1, 2, 3])
    user.wait(lambda: any("causes" in label.text for label in user.canvas.labels))
    user.press("Esc")

    assert user.shown_ids() == [1, 2, 3, 4]


def test_the_path_between_two_notes(user, garden):
    user.click_note(1)
    user.click_note(2, CONTROL)
    user.click("Path")
    user.wait_for_text("No chain")

    garden.edits.link(3, 4, Relation.CAUSES, "")
    user.wait(lambda: len(user.canvas.shown.source) == 3)
    user.click("Path")

    user.wait_for_text("A path of 3 links")


def test_dragging_on_the_timeline_filters_by_date(user):
    histogram = user.window.graph.timeline.histogram

    QTest.mousePress(histogram, LEFT, NO_KEY, along(histogram, 0.2))
    QTest.mouseMove(histogram, along(histogram, 0.8))
    QTest.mouseRelease(histogram, LEFT, NO_KEY, along(histogram, 0.8))
    user.settle()

    assert user.shown_ids() == [2, 3]
    assert user.buttons("1 Mar 2025 – 4 Mar 2025")


def test_a_replay_grows_the_graph_and_ends_in_the_present(user):
    sizes = []
    user.state.graph_feed.changed.connect(lambda: sizes.append(len(user.state.scene)))
    user.window.graph.timeline._timer.setInterval(5)

    user.click("Replay")
    user.wait(lambda: not user.window.graph.timeline.is_playing)
    user.settle()

    assert sizes == sorted(sizes)
    assert (sizes[0], sizes[-1], user.state.lens.span) == (1, 4, None)


def test_the_slider_shows_the_vault_as_it_was(user, garden):
    garden.edits.archive([2])
    garden.edits.archive([4])
    user.wait_for_notes(2)
    user.choose("By date", "By change: as the vault grew")
    histogram, steps = user.window.graph.timeline.histogram, len(garden.history.timeline().seqs) - 1

    QTest.mouseClick(histogram, LEFT, NO_KEY, along(histogram, (steps - 1) / steps))
    user.settle()
    assert user.shown_ids() == [1, 3, 4]
    user.press("Esc")

    assert user.shown_ids() == [1, 3]


def test_the_palette_runs_commands_and_opens_notes(user):
    user.press("Ctrl+K")
    user.type(">go act")
    user.press("Return")
    assert user.window.activity.isVisible()

    user.press("Ctrl+5")
    user.press("Ctrl+K")
    user.type("mildew")
    user.press("Down")
    user.press("Return")

    assert user.state.selection == (3,)


def test_the_transcript_opens_at_the_source_and_back_returns(user):
    user.click_note(3)

    user.click_row("Read in Garden")
    user.wait(lambda: user.view.is_complete)
    assert "mildew" in user.view.text.block(user.view.current).text()

    user.press("Alt+Left")
    assert (user.window.graph.isVisible(), user.state.selection) == (True, (3,))
    user.press("Alt+Right")
    assert user.reader.isVisible()


def test_rename_a_topic(user, garden):
    user.click("Rename", user.window.inspector)
    user.dialog()
    user.type("My <garden>")
    user.press("Return")

    user.wait(lambda: user.buttons("My <garden>", user.window.graph.legend))
    assert "My <garden>" in garden.maps.graph(View.GRAPH, None).topic_names.values()


def test_the_map_shares_the_selection_and_compares(user, garden, choice):
    user.click_note(3)
    user.press("Ctrl+4")
    screen = user.window.map
    user.wait(lambda: len(screen.canvas.shown or ()) == 4)
    assert screen.canvas.emphasis.selected.tolist() == [2]

    user.choose("UMAP", "t-SNE")
    user.wait(lambda: screen.canvas.shown.graph.view is View.TSNE and len(screen.canvas.shown) == 4)
    user.click("Compare")
    user.wait_for_text("Refine some notes first")
    user.click("Back to the map")
    process(garden, choice)
    user.click("Compare")

    user.wait_for_text("The same 4 refined notes")


def test_a_view_exports_as_an_image(user, tmp_path):
    user.press("Ctrl+E")
    user.answer_file_dialog(tmp_path / "graph.png")

    user.wait_for_text("Saved")
    image = QImage(str(tmp_path / "graph.png"))
    assert image.size() == user.window.graph.size() * 2
    assert image.pixelColor(40, 40) == QColor(theme.DARK.canvas)  # the controls are left out
    assert QColor(theme.DARK.text) in colors_around(image, user.point_of(1) * 2)


def test_code_is_shown_as_code(user, garden):
    garden.edits.edit(1, NoteEdit(content="Run **this**:\n```python\nif a < b:\n    water()\n```"))

    user.click_note(1)

    view = user.wait(
        lambda: [v for v in user.window.inspector.findChildren(QTextBrowser) if v.isVisible()]
    )[0]
    assert view.toPlainText().split("\n")[1:3] == ["if a < b:", "    water()"]
    assert view.document().firstBlock().next().blockFormat().background().color() == QColor(
        theme.DARK.hover
    )


def test_a_syllable_that_is_still_being_composed_is_searched_for(user):
    user.press("Ctrl+K")
    composing = QInputMethodEvent("직", [])
    composing.setCommitString("이")

    QApplication.sendEvent(user.window.top_bar.search, composing)

    user.wait(lambda: user.state.query == "이직")


@pytest.mark.parametrize(
    ("zone", "new_year", "in_2024"),
    [
        ("Asia/Seoul", "2024-12-31T23:30:00Z", [6]),
        ("America/Los_Angeles", "2025-01-01T02:00:00Z", [5, 6]),
    ],
)
def test_the_date_filter_goes_by_local_days(user, tmp_path, live_in, zone, new_year, in_2024):
    live_in(zone)
    turns = (
        {"conversation": f"Kiln {t}", "speaker": "Mina", "time": t, "text": f"Kiln fuse {t}"}
        for t in (new_year, "2024-12-31T23:45:00")
    )
    (tmp_path / "kiln.jsonl").write_text("\n".join(map(json.dumps, turns)))
    user.import_file(tmp_path / "kiln.jsonl")
    user.wait_for_notes(6)

    user.choose("Filter", "Date", "2024")

    assert user.shown_ids() == in_2024


def test_dates_at_the_ends_of_time_break_nothing(user, tmp_path):
    times = ("0001-01-01T00:00:00+09:00", "9999-12-31T23:59:59-05:00", None)
    turns = (
        {"conversation": f"Odd {t}", "speaker": "Mina", "time": t, "text": f"Kiln fuse {t}"}
        for t in times
    )
    (tmp_path / "odd.jsonl").write_text("\n".join(map(json.dumps, turns)))

    user.import_file(tmp_path / "odd.jsonl")
    user.wait_for_notes(7)
    user.choose("Colour: Topic", "Age")
    user.choose("Filter", "Date", "2025")
    user.press("Ctrl+K")
    user.type("tomato in March")

    assert set(user.state.matches) == {1, 3}
