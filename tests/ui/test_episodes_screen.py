from dataclasses import replace

from PySide6.QtTest import QTest

from amem_desktop.episodes.records import Mode, Outcome
from tests.support.driver import LEFT
from tests.support.episodes import LOST, ROOM, WON, add_episodes, play_safe, trajectory, write_lines
from tests.support.scripted_ollama import Reply


def test_a_dropped_log_is_listed_marked_and_undone_as_plain_text(open_window, engine, tmp_path):
    user = open_window(engine)
    user.click("Episodes")
    user.wait_for_text("No episodes yet")

    user.drop(write_lines(tmp_path / "a.jsonl", trajectory(1, None, ("<b>rm</b> x", "<i>gone"))))
    user.wait_for_text("<b>rm</b> x")
    user.click("Success")
    user.wait_for_text("1 succeeded")
    assert engine.episodes.get(1).outcome is Outcome.SUCCESS

    user.press("Ctrl+Z")
    user.wait_for_text("1 episode · 1 unmarked")


def test_a_run_shows_its_advice_its_source_the_chart_and_the_filter(
    open_window, engine, tmp_path, ollama, choice
):
    add_episodes(engine, tmp_path, WON, LOST)
    ollama.script("act", *[Reply({"action": "kick desk", "advice": True}), Reply()] * 2)
    engine.episodes.record(replace(play_safe(engine, choice, Mode.HIGH), mode=Mode.HIGH))
    user = open_window(engine)
    user.click("Episodes")

    for text in ("Do lift painting", "Without the strategy: kick desk", "Passes the filter"):
        user.wait_for_text(text)
    user.click("Modes")
    user.wait_for_text("100%")
    user.click("Training")
    assert user.texts(user.window.episodes.training).count("2") == 3
    user.click("Show these steps")
    user.click_row("lift painting → unlock safe")
    user.wait(lambda: user.window.episodes.timeline.episode.id == 7)


def test_advice_shows_the_experience_even_without_a_model(open_window, engine, tmp_path, ollama):
    add_episodes(engine, tmp_path, WON)
    user = open_window(engine)
    user.click("Episodes")
    user.click("Advice")
    QTest.keyClicks(user.window.episodes.advice.state, ROOM)

    user.click("Advise")
    user.wait_for_text("Do lift painting")
    ollama.models.clear()
    user.click("Advise")

    user.wait_for_text("does not have the model")
    assert "lift painting → unlock safe" in user.texts()
    assert "Do lift painting" not in user.texts()


def test_a_live_run_is_shown_step_by_step_and_can_be_stopped(open_window, engine, ollama):
    second = Reply(held=True)
    ollama.script("act", Reply(), Reply(), second)
    user = open_window(engine)
    user.click("Episodes")
    user.click("Run…")
    QTest.mouseClick(user.buttons("Play", user.dialog())[0], LEFT)

    user.wait(second.reached.is_set)
    user.wait_for_text("RECALLED · AT THE START")
    assert "Playing" in user.texts()
    user.click("Stop")

    user.wait_for_text("Stopped.")
    assert not any(each.mode for each in engine.episodes.briefs())


def test_a_selected_row_has_nothing_behind_its_round_corners(open_window, engine, tmp_path):
    add_episodes(engine, tmp_path, WON, LOST)
    user = open_window(engine)
    user.click("Episodes")
    table = user.window.episodes.list.table
    user.wait(table.selected_rows)

    picture = user.window.grab().toImage()
    selected, other = (
        picture.pixel(table.viewport().mapTo(user.window, corner))
        for corner in (table.visualRect(table.model().index(row)).topLeft() for row in (0, 1))
    )
    assert selected == other
