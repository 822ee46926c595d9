import numpy as np
import pytest
from PySide6.QtTest import QTest

from amem_desktop.ui.canvas.scene import _hearts
from tests.support.driver import LEFT, NO_KEY
from tests.support.pets import add_pets
from tests.support.samples import process


@pytest.fixture
def reader(open_window, engine, tmp_path):
    driver = open_window(add_pets(engine, tmp_path))
    driver.wait_for_notes(4)
    return driver


def open_page(user, name):
    screen = user.window.subjects
    user.press("Ctrl+6")
    screen.filter.setFocus()
    user.type(name)
    user.press("Return")
    user.wait(lambda: screen.page and screen.page.subject.name == name)
    screen.filter.clear()
    return screen


def click_label(user, canvas, page):
    canvas.follows_scene = False
    canvas.look_at(canvas.centre, 60)  # from nearer, so few notes are drawn as cards
    [label] = user.wait(lambda: [each for each in canvas.labels if each.page == page])
    QTest.mouseClick(canvas.viewport(), LEFT, NO_KEY, label.box.center().toPoint())
    user.wait(lambda: user.window.subjects.page and user.window.subjects.key == page)
    user.settle()


def test_a_hub_opens_its_page_which_lights_its_notes(reader):
    click_label(reader, reader.canvas, "name:juniper")
    reader.wait_for_text("Named in 2 notes")

    reader.click("Show on the graph")

    assert reader.canvas.isVisible()
    assert reader.canvas.emphasis.lit.tolist() == [True, True, False, False]
    reader.click("Page: Juniper")
    assert reader.canvas.emphasis.lit is None


@pytest.mark.parametrize("screen", ["graph", "map"])
def test_a_topic_on_the_canvas_opens_its_page(reader, screen):
    reader.click(screen.title())
    canvas = getattr(reader.window, screen).canvas
    reader.wait(lambda: canvas.shown is not None and len(canvas.shown) == 4)

    click_label(reader, canvas, "topic:0")

    reader.click("Rename", reader.window.subjects)
    reader.dialog()
    reader.type("<b>Dog</b>")
    reader.press("Return")
    reader.wait_for_text("<b>Dog</b>", reader.window.subjects)


def test_a_line_opens_its_source_and_back_returns_through_the_pages(reader):
    open_page(reader, "Busan")
    screen = open_page(reader, "Juniper")

    reader.click_row("My food budget for Juniper is $90.", screen)

    assert (reader.reader.isVisible(), reader.reader.target.turn_id) == (True, 3)
    reader.press("Alt+Left")
    reader.press("Alt+Left")
    assert (screen.isVisible(), screen.page.subject.name) == (True, "Busan")


def test_merging_and_own_text_are_shown_and_undone(reader):
    screen = open_page(reader, "Juniper")

    reader.click("Merge a name")
    dialog = reader.dialog()
    dialog._editor.setText("Juni")
    reader.click("Merge", dialog)
    reader.wait_for_text("Named in 4 notes")
    reader.click("Add your text")
    reader.dialog()
    reader.type("A greyhound")
    reader.press("Ctrl+Return")

    reader.wait(lambda: screen.page.own_text == "A greyhound")
    assert "Juni" not in [each.name for each in screen.rows.subjects]
    reader.click("Juni", screen)
    reader.wait_for_text("Named in 2 notes")
    reader.window.activateWindow()
    screen.table.setFocus()
    reader.press("Ctrl+Z")
    reader.wait_for_text("Named in 4 notes")


def test_an_open_page_follows_refining_and_gives_way_when_it_goes(reader, engine, choice):
    screen = open_page(reader, "Juniper")

    process(engine, choice)

    reader.wait_for_text("What changed", screen)
    assert reader.buttons("Still true", screen)
    engine.edits.archive([1, 2])
    reader.wait(lambda: screen.page and screen.page.subject.name == "Theo")
    assert reader.state.lit_page is None


def test_the_other_screens_keep_their_keys(reader):
    reader.press("Ctrl+7")
    assert reader.window.ask.isVisible()
    reader.press("Ctrl+9")
    assert reader.window.activity.isVisible()


def test_a_cluster_in_two_pieces_is_labelled_on_the_larger():
    xy = np.random.default_rng(0).normal(0, 2, (100, 2))
    xy[:40] += 200

    [heart] = _hearts(xy, np.zeros(100, np.int64))

    assert np.abs(heart).max() < 2
