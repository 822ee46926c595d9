import os
import signal
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QTextBrowser

from amem_desktop.errors import VaultError
from amem_desktop.service import endpoint
from amem_desktop.service.client import connect
from amem_desktop.ui import theme
from tests.support.samples import GARDEN, add_turns, process, write_log
from tests.support.scripted_ollama import Reply


def test_drop_a_log_and_refine_it_beside_the_command_line(open_window, vault, real_amem, tmp_path):
    """With the real engine process and embedder, through a kill of the engine."""
    user = open_window(connect=partial(connect, vault))
    user.wait_for_text("Bring your conversations")

    user.import_file(write_log(tmp_path / "log.jsonl", GARDEN))
    user.wait_for_notes(4)
    real_amem(
        "import", write_log(tmp_path / "more.jsonl", [("Mina", "The kiln is fixed.")], "Pottery")
    )
    user.wait_for_notes(5)
    os.kill(endpoint.find(vault).pid, signal.SIGKILL)
    with user.qtbot.waitSignal(user.state.bridge.connected, timeout=60_000):
        pass
    user.click("Refine everything")

    user.wait_for_text("Refined 5 of 5")
    user.wait(lambda: user.state.scene.stated.sum() == 2)


def test_the_window_works_while_the_model_thinks_and_shows_what_it_does(user, ollama):
    ollama.script("link", thinking := Reply(held=True))
    user.press("Ctrl+Shift+R")
    effects = user.canvas.effects

    assert user.wait(lambda: effects.considering).candidate_ids == (1,)
    user.wait_for_text("Refined 2 of 4, under a minute left")
    user.click_note(1)
    user.wait_for_text("Refined by scripted:latest")
    thinking.release.set()

    user.wait(lambda: 1 in effects.pulses)
    user.wait_for_text("Evolved", user.window.inspector)
    added = f'{theme.DARK.model_wash}">Later'
    assert any(added in text for text in user.texts(user.window.inspector))
    user.click("Balcony tomato seedlings", user.window.inspector)  # the note that caused it
    assert user.state.selection == (3,)


def test_refine_this_note_and_the_selection(user, garden):
    user.click_note(2)
    user.click("Refine", user.window.inspector)
    user.wait_for_text("Refined 1 of 4")

    user.click_note(1)
    user.click_note(3, Qt.KeyboardModifier.ControlModifier)
    user.click("Refine them")

    user.wait_for_text("Refined 3 of 4")
    assert garden.notes.detail(4).note.state == "draft"


def test_pause_and_resume(user, ollama):
    ollama.script("construct", Reply(held=True))
    user.click("Refine everything")
    user.wait(lambda: ollama.requests)

    user.click("Pause")
    user.wait_for_text("Paused, with 4 left")
    user.click("Resume")

    user.wait_for_text("Refined 4 of 4")


def test_without_ollama_the_status_line_says_why_and_offers_to_reconnect(user, ollama):
    ollama.stop()
    user.click("Refine everything")
    user.wait_for_text("Ollama is not running")
    assert user.buttons("Reconnect")

    ollama.start()

    user.wait_for_text("Refined 4 of 4")
    user.wait_for_text("Local: scripted:latest")


def test_a_failed_note_shows_its_reason_and_can_be_tried_again(user, ollama):
    ollama.script("construct", *[Reply(done_reason="length")] * 3)
    user.click_note(1)
    user.press("Ctrl+R")

    user.wait_for_text("cut off", user.window.inspector)
    user.click("Try again")

    user.wait_for_text("Refined 1 of 4")


def test_a_new_note_lands_on_the_graph_and_moves_no_other(user):
    before = user.state.scene.xy
    user.press("Ctrl+N")
    user.dialog()
    user.type("Buy tomato fertiliser")
    user.press("Ctrl+Return")

    user.wait_for_notes(5)
    assert user.window.inspector.detail.note.content == "Buy tomato fertiliser"
    assert (user.state.scene.xy[:4] == before).all()


def test_an_unreadable_file_is_explained(user, tmp_path):
    (tmp_path / "broken.json").write_text('[{"mapping": {')

    user.drop(tmp_path / "broken.json")

    user.wait_for_text("Cannot import broken.json", user.dialog())


def test_the_list_follows_the_search_and_shares_the_selection(user):
    user.press("Ctrl+5")
    assert user.window.notes.rows.ids.tolist() == [4, 3, 2, 1]
    user.press("Down")
    assert user.state.selection == (3,)

    user.press("Ctrl+K")
    user.type("recital")

    assert user.window.notes.rows.ids[0] == 4
    QTest.mouseClick(user.window.top_bar.chip, Qt.MouseButton.LeftButton)
    assert user.state.matches is None


def test_activity_lists_changes_as_they_happen(user, garden, choice):
    user.click("Activity")
    user.wait_for_text("Imported 5 turns from log.jsonl")

    process(garden, choice)

    user.wait(lambda: user.texts(user.window.activity).count("Evolved a note") == 2)


def test_dragging_pans_and_0_fits_again(user):
    start = user.point_of(1)

    user.drag(QPoint(5, 5), QPoint(25, 15), QPoint(45, 35))
    assert user.point_of(1) - start == QPoint(40, 30)
    user.press("0")

    assert (user.point_of(1), user.state.selection) == (start, ())


def test_markup_in_a_log_stays_text(open_window, engine, choice, tmp_path):
    markup = '<img src="file:///etc/hostname"><b>bold</b> ![x](file:///etc/hostname) tomato'
    add_turns(
        engine, tmp_path, [("<i>Mina</i>", markup), ("Theo", f"{markup} clay pots rain")], "<h1>t"
    )
    user = open_window(engine)
    user.wait_for_notes(2)

    user.click_note(1)

    document = user.window.inspector.findChild(QTextBrowser).document()
    assert "<b>bold</b>" in document.toPlainText()
    assert "<img" not in document.toHtml()
    for label in user.window.findChildren(QLabel):
        assert label.textFormat() == Qt.TextFormat.PlainText
    tips = [
        child.toolTip()
        for child in user.window.inspector.findChildren(object)
        if hasattr(child, "toolTip")
    ]
    [tip] = [tip for tip in tips if "bold" in tip]
    shown = QTextDocument()
    shown.setHtml(tip)
    assert "<b>bold</b>" in shown.toPlainText()


def test_a_vault_that_cannot_be_opened_says_why(open_window):
    def refuse(_):
        raise VaultError("The vault has format 9.")

    open_window(connect=refuse).wait_for_text("format 9")


def test_a_short_message_stays_on_one_line(user):
    toast = user.window.toast
    for action in ("", "Undo"):
        toast.show_message("Edited the tags of a note", action)
        user.settle()
        assert toast.text.heightForWidth(toast.text.width()) < 2 * toast.fontMetrics().height()


def test_typing_makes_background_work_give_way(user, garden, monkeypatch):
    told = []
    monkeypatch.setattr(garden._vault.pacer, "note_typing", lambda: told.append(True))
    user.press("Ctrl+K")
    assert not told

    user.type("f")

    assert told
