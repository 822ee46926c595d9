from PySide6.QtCore import Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from amem_desktop.ui.widgets.markdown import MarkdownView
from tests.support.samples import KILN, add_chat, note

TITLE = "My violin teacher assigned a slow Bach sonata"


def test_a_link_is_completed_followed_and_listed_as_a_backlink(user, garden):
    user.press("Ctrl+N")
    editor = user.dialog().editor
    user.type("Practise [[assigned")
    QTest.keyClick(user.wait(QApplication.activePopupWidget), Qt.Key.Key_Return)
    assert editor.toPlainText() == f"Practise [[{TITLE}]]"

    user.click("Save note")
    user.window.activateWindow()
    user.wait_for_text("mentions")
    [view] = [v for v in user.window.inspector.findChildren(MarkdownView) if v.isVisible()]
    assert view.toPlainText().strip() == f"Practise {TITLE}"
    view.anchorClicked.emit(QUrl(view.document().find("violin").charFormat().anchorHref()))

    user.wait_for_text("mentioned by")
    assert user.state.selection == (2,)


def test_a_note_is_split_at_one_of_its_turns(open_window, engine, tmp_path):
    add_chat(engine, tmp_path, KILN)
    user = open_window(engine)
    user.wait_for_notes(1)
    user.click_note(1)

    user.wait(lambda: user.buttons("Start a new note here"))[2].click()

    user.wait_for_notes(2)
    assert (note(engine, 1).turn_ids, note(engine, 2).turn_ids) == ((1, 2, 3), (4, 5, 6))


def test_regrouping_says_when_there_is_nothing_to_regroup(user):
    user.window.commands.runner("regroup")()

    dialog = user.dialog()
    user.wait_for_text("There are no notes of one message", dialog)
    assert not dialog.save_button.isEnabled()
