"""The Conversations screen and its reader."""

import json
from datetime import datetime, timedelta

import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from amem_desktop.jobs.task import Task
from amem_desktop.ui.reader.block import Block
from amem_desktop.ui.reader.markup import in_parts, marked_up
from tests.support.driver import LEFT, NO_KEY
from tests.support.pictures import kiln_export, screenshot
from tests.support.samples import KILN, add_chat, import_files

CODE = "def fire(cone):\n    return cone < 7"
ANSWER = f"Use **this**:\n\n```python\n{CODE}\n```\n\n| a | b |\n|---|---|\n| 1 | 2 |"


@pytest.fixture
def reading(user, garden, tmp_path):
    """Somebody who reads the kiln chat, which is the latest."""
    add_chat(garden, tmp_path, [*KILN, ("Assistant", ANSWER)], "Kiln", day=9)
    user.press("Ctrl+2")
    user.wait(lambda: user.view.is_complete and user.reader.transcript.title == "Kiln")
    return user


def titles(user):
    return [each.title for each in user.window.conversations.list.table.items]


def test_the_list_is_filtered_sorted_pinned_renamed_and_shared_by_keys(reading, garden):
    user = reading
    assert titles(user) == ["Kiln", "Garden"]
    user.press("Down")
    assert user.reader.transcript.title == "Garden"

    user.run("pin")
    user.wait(lambda: titles(user) == ["Garden", "Kiln"])
    user.run("share with")
    user.run("rename the conv")
    user.dialog()
    user.type("Balcony")
    user.press("Return")
    user.wait(
        lambda: titles(user) == ["Balcony", "Kiln"] and user.reader.transcript.title == "Balcony"
    )
    assert [c.shared_turns for c in garden.conversations.listed()] == [0, 5]

    user.window.activateWindow()
    user.choose("Sort and filter", "Hidden from agents")
    assert titles(user) == ["Kiln"]
    user.choose("Sort and filter", "All")
    user.window.conversations.list.box.setText("assist")
    user.wait(lambda: titles(user) == ["Kiln"])


def test_code_is_copied_and_a_selection_becomes_a_quotation_a_note_or_a_question(reading, garden):
    user, view, clipboard = reading, reading.view, QGuiApplication.clipboard()
    user.press("Return")
    user.press("End")
    last = view.placed[-1]
    [(_, box)] = last.block._code_boxes()
    copy = view.text_corner(last) + box.topRight() + QPointF(-20, 12)
    QTest.mouseClick(view.viewport(), LEFT, NO_KEY, copy.toPoint())
    assert clipboard.text() == CODE

    said = next(each for each in view.placed if each.row == 5)
    start = view.text_corner(said).toPoint() + QPoint(0, 8)
    QTest.mousePress(view.viewport(), LEFT, NO_KEY, start)
    QTest.mouseMove(view.viewport(), start + QPoint(400, 0))
    QTest.mouseRelease(view.viewport(), LEFT, NO_KEY, start + QPoint(400, 0))
    user.click("Quote")
    assert clipboard.text() == "> Great, good luck!\n>\n> — Theo, Kiln, 9 Mar 2025"

    user.click("Note")
    user.click("Save note", user.dialog())
    made = garden.notes.detail(user.state.selection[0]).note
    assert (made.content, made.turn_ids) == ("> Great, good luck!", (11,))
    user.window.commands.runner("ask_about_text")()
    user.settle()
    assert (user.window.ask.isVisible(), user.window.ask.box.text()) == (
        True,
        "About “Great, good luck!”: ",
    )


def test_a_long_conversation_is_one_scroll_with_find_and_dates(open_window, engine, tmp_path):
    def turn(n):
        text = {700: "Filler line.\n" * 2000 + "A needle.", 2900: "🔥 needle, Needle"}.get(
            n, f"Turn {n}"
        )
        time = (datetime(2024, 1, 1) + timedelta(hours=n)).isoformat()
        return json.dumps(
            {"conversation": "Long", "speaker": "AB"[n % 2], "time": time, "text": text}
        )

    (tmp_path / "long.jsonl").write_text("\n".join(map(turn, range(3000))))
    import_files(engine, tmp_path / "long.jsonl")
    engine.drafts.worker.stop()
    user = open_window(engine)
    user.press("Ctrl+2")
    view = user.view

    def in_view():
        user.wait(lambda: view.is_complete)
        return [each.block.text() for each in view.placed]

    assert in_view()[0] == "Turn 0"
    user.press("Return")
    user.press("End")
    assert in_view()[-1] == "Turn 2999"
    user.press("PgUp")
    assert "Turn 2999" not in in_view()
    user.press("Ctrl+G")
    user.type("2 February")
    user.press("Return")
    assert in_view()[0] == f"Turn {32 * 24}"
    user.press("Home")
    user.press("Ctrl+F")
    user.type("needle")
    assert any(text.endswith("A needle.") for text in in_view())
    assert user.lit_in_reader() == ["needle"]
    user.press("Return")
    assert (user.lit_in_reader(), user.reader.find_bar.status.text()) == (
        ["needle", "Needle"],
        "2 of 2",
    )
    user.press("Esc")
    assert user.lit_in_reader() == []


def test_the_outline_leads_to_a_note_and_an_undone_import_closes_the_reader(reading, garden):
    user, outline = reading, reading.window.conversations.margin.outline
    user.window.resize(1440, 720)
    user.press("Down")
    user.wait(lambda: outline.items == [1, 2, 3, 4])
    outline.setFocus()
    user.press("Down")
    assert user.view.text.rows.turn_id(user.view.current) == 2
    user.press("Return")
    assert user.state.selection == (2,)

    user.state.conversation_wanted.emit(2)
    user.wait(lambda: user.reader.transcript.title == "Kiln")
    garden.history.undo()
    user.wait(
        lambda: (
            titles(user) == ["Garden"]
            and user.reader.transcript
            and user.reader.transcript.title == "Garden"
        )
    )


def test_half_of_a_wide_screen_is_enough_for_every_screen(reading):
    window = reading.window
    window.resize(960, 700)
    reading.state.select([1])
    for name in window.sidebar.buttons:
        window.show_screen(name)
        reading.settle()
        assert (
            window.pages.geometry().right() < window.width() - window.inspector.isVisible() * 370
        ), name
        assert window.pages.currentWidget().minimumSizeHint().width() <= window.pages.width(), name
    assert window.width() == 960


@pytest.mark.parametrize(
    "text",
    [
        "<img src='http://example.invalid/a.png'> *a*",
        "![<b>](http://example.invalid/a.png)",
        "<b>x</b>",
        "```<img>\n<img>\n```",
    ],
)
def test_a_turns_text_never_becomes_an_image_or_a_tag(text):
    html = "".join(marked_up(text, is_markdown=each).html for each in (True, False))
    assert [part for part in ("<img", "<b>") if part in html] == []


@pytest.mark.parametrize("is_markdown", [True, False])
def test_markup_keeps_what_was_typed(qtbot, is_markdown):
    kept = [
        *("__init__ and 2*3*4", "2**3 + 4**2", "(a+b)*(c+d)*(e)", "가로*세로*높이", "src/*/*.py"),
        *(r"C:\Users\me\.ssh\_old", r"\(x_i + y_j\)", "좋아~~그래~~", "^_^ 고마워 ^_^", ">= 5"),
        "handlers[i](event)",
    ]
    if not is_markdown:
        kept += ["2024. 3. 15. 회의", "1. a\n5. b", "~~~ 좋았어", "if a:\n    # why\n    - b", "*"]
    shown = {text: text for text in kept} | {
        "**중요(필수)**입니다 `a|**b`": "중요(필수)입니다 a|**b"
    }

    assert {t: Block(marked_up(t, is_markdown=is_markdown)).text() for t in shown} == shown


def test_commands_reach_only_what_is_seen_to_be_chosen(reading, garden):
    user = reading
    user.state.select([1])
    user.window.conversations.reader.setFocus()
    user.press("Del")
    assert garden.notes.archived() == []

    user.state.select([])
    user.window.resize(820, 700)
    user.press("Esc")
    user.press("Ctrl+A")
    user.press("Return")
    user.run("share with")
    assert [bool(c.shared_turns) for c in garden.conversations.listed()] == [True, False]


def test_a_long_turn_and_its_code_are_copied_whole(user, garden, tmp_path):
    code = "\n".join(f"x{n} = {n}" for n in range(900))
    add_chat(garden, tmp_path, [("Assistant", text := f"```python\n{code}\n```")], "Long")
    user.state.turn_wanted.emit(6)
    user.wait(lambda: user.view.is_complete)

    user.press("Ctrl+C")
    assert QGuiApplication.clipboard().text() == text
    user.press("Return")
    user.pick(
        next(a.text() for a in QApplication.activePopupWidget().actions() if "the code" in a.text())
    )
    assert QGuiApplication.clipboard().text() == code


def test_parts_lose_nothing_and_fence_cut_code_again():
    text = "Intro\n```python\n" + "x = 1\n" * 100 + "```\nEnd " * 1 + "word " * 200

    first, second, third = in_parts(text, 3)

    assert second.startswith("```python\nx = 1")
    assert first + second.removeprefix("```python\n") + third == text


def test_a_picture_is_shown_with_its_turn_and_its_note_and_opens_large(user, garden, tmp_path):
    import_files(garden, kiln_export(tmp_path, screenshot(size=(900, 300), kind="JPEG")))
    garden.drafts.finish(Task())
    user.press("Ctrl+2")
    user.wait(lambda: user.view.is_complete and user.reader.transcript.title == "Kiln error")
    first = user.view.placed[0]
    on_picture = (user.view.text_corner(first) + QPointF(350, 60)).toPoint()

    assert user.view.viewport().grab().toImage().pixelColor(on_picture).lightness() > 250
    assert first.block.text() == "What does this panel of my kiln mean?"
    QTest.mouseClick(user.view.viewport(), LEFT, NO_KEY, on_picture)
    assert user.dialog().windowTitle() == "panel.png"
    user.press("Escape")

    user.window.show_screen("Graph")
    user.wait_for_notes(5)
    user.click_note(5)
    user.wait(lambda: user.buttons("panel.png"))
