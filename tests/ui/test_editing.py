"""Each edit is made with the mouse and keys, looked for in the store, undone and redone."""

from contextlib import contextmanager

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFrame

from tests.support.driver import LEFT, NO_KEY
from tests.support.samples import links_of, note, process
from tests.support.vault_state import vault_state

CONTROL = Qt.KeyboardModifier.ControlModifier
SHIFT = Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def undoable(user, garden):
    """What the block does is one change, which Ctrl+Z takes back and Ctrl+Shift+Z repeats."""

    @contextmanager
    def one_change():
        before = vault_state(garden)
        yield
        after = vault_state(garden)
        assert after != before
        user.window.activateWindow()
        user.press("Ctrl+Z")
        assert vault_state(garden) == before
        user.press("Ctrl+Shift+Z")
        assert vault_state(garden) == after

    return one_change


@pytest.fixture
def refined(user, garden, choice):
    process(garden, choice)
    user.wait_for_text("Refined 4 of 4")
    user.settle()


def lasso(user, *note_ids):
    """A thin loop around each note, joined by a line that goes out and back."""
    points = []
    for note_id in note_ids:
        corners = ((-9, -9), (9, -9), (9, 9), (-9, 9), (-9, -9))
        points += [QPoint(2, 100), *(user.point_of(note_id) + QPoint(*each) for each in corners)]
    user.drag(*points, QPoint(2, 100), modifier=SHIFT)


@pytest.mark.parametrize(
    ("field", "typed", "keys", "stored"),
    [
        ("content", "Basil in `pots`", "Ctrl+Return", "Basil in `pots`"),
        ("context", "Mina grows herbs.", "Return", "Mina grows herbs."),
        ("keywords", 'basil, "salt, coarse"', "Return", ("basil", "salt, coarse")),
        ("tags", "herbs,  Herbs, to do", "Return", ("herbs", "to do")),
    ],
)
def test_edit_a_field(user, garden, undoable, field, typed, keys, stored):
    user.click_note(1)
    with undoable():
        user.click(f"Edit the {field}")
        user.press("Ctrl+A")
        user.type(typed)
        user.press(keys)

        assert (getattr(note(garden, 1), field), note(garden, 1).locked) == (stored, (field,))


def test_change_the_memory_type(user, garden, undoable):
    user.click_note(1)
    with undoable():
        user.choose("Semantic", "Procedural")
        assert note(garden, 1).memory_type == "procedural"


def test_lock_a_field(user, garden, undoable, choice):
    user.click_note(1)
    keywords = note(garden, 1).keywords
    with undoable():
        user.click("Lock the keywords")

    process(garden, choice)

    assert (note(garden, 1).state, note(garden, 1).keywords) == ("refined", keywords)


def test_escape_leaves_the_editor_and_keeps_the_note_selected(user, garden):
    user.click_note(1)
    before = vault_state(garden)
    user.press("E")
    user.type(" never mind")

    user.press("Esc")

    assert (user.state.selection, vault_state(garden)) == ((1,), before)
    assert not user.buttons("Save")


@pytest.mark.parametrize(
    "leave", [lambda user: user.click_note(2), lambda user: user.press("Ctrl+Q")]
)
def test_typed_text_is_saved_on_leaving(user, garden, leave):
    user.click_note(1)
    user.press("E")
    user.type(" Water daily.")

    leave(user)

    user.wait(lambda: note(garden, 1).content.endswith("pots. Water daily."))
    assert "Water" not in note(garden, 2).content


def test_typing_survives_the_model_changing_the_note(user, garden, choice):
    user.click_note(1)
    user.press("E")
    user.type(" Water daily.")

    process(garden, choice)
    user.wait_for_text("Evolved", user.window.inspector)
    user.press("Ctrl+Return")

    assert note(garden, 1).content.endswith("pots. Water daily.")
    assert note(garden, 1).context


def test_a_refused_edit_keeps_its_text_and_says_why(user, garden):
    user.click_note(1)
    user.click("Edit the tags")
    user.type("x" * 90)

    user.click_note(2)

    user.wait_for_text("too long", user.window.inspector)
    assert user.window.inspector.note.fields["tags"].editor.toPlainText() == "x" * 90
    assert user.state.selection == (1,)
    user.click("Cancel")


def test_drag_from_one_note_to_another_to_link_them(user, garden, undoable):
    with undoable():
        start, end = user.point_of(2), user.point_of(1)
        user.drag(start, (start + end) / 2, end)
        user.click("causes", user.dialog())
        user.type("Music helps them grow")
        user.press("Return")

        link = links_of(garden, 2)[1]
        assert (link.source, link.relation, link.origin) == (2, "causes", "user")
        assert link.reason == "Music helps them grow"


def test_change_a_link(user, garden, undoable):
    user.click_note(1)
    with undoable():
        user.click("Change or remove the link")
        dialog = user.dialog()
        user.click("updates", dialog)
        user.click("Swap the notes", dialog)
        user.click("Save link", dialog)

        assert (links_of(garden, 1)[3].source, links_of(garden, 1)[3].relation) == (3, "updates")


def test_a_removed_link_stays_removed(user, garden, undoable, choice):
    user.click_note(1)
    with undoable():
        user.click("Change or remove the link")
        user.click("Remove link", user.dialog())

    process(garden, choice)

    assert links_of(garden, 1) == {}


def test_merge(user, garden, undoable):
    user.click_note(3)
    user.click_note(1, CONTROL)
    with undoable():
        user.click("Merge")

        assert "mildew" in note(garden, 1).content
        assert user.state.selection == (1,)
        user.wait_for_notes(3)


def test_archive_and_restore(user, garden, undoable):
    user.click_note(2)
    with undoable():
        user.press("Del")
        assert note(garden, 2).archived
    user.wait_for_notes(3)

    user.press("Ctrl+5")
    user.click("Archived (1)")
    QTest.mouseClick(user.window.notes.table.viewport(), LEFT, NO_KEY, QPoint(100, 30))
    with undoable():
        user.click("Restore")
        assert not note(garden, 2).archived
    user.wait_for_notes(4)


def test_the_message_after_a_change_offers_undo(user, garden):
    user.click_note(2)
    QTest.mouseClick(user.canvas.viewport(), Qt.MouseButton.RightButton, NO_KEY, user.point_of(2))
    user.pick("Archive")
    assert note(garden, 2).archived

    user.click("Undo", user.window.toast)

    assert not note(garden, 2).archived


def test_lasso_to_tag_and_archive(user, garden, undoable):
    lasso(user, 1, 4)
    assert set(user.state.selection) == {1, 4}

    with undoable():
        user.click("Tag")
        user.dialog()
        user.type("spring")
        user.press("Return")
        assert [note(garden, i).tags for i in (1, 2, 3, 4)] == [("spring",), (), (), ("spring",)]
    with undoable():
        user.click("Archive")
        assert garden.notes.archived() in ([1, 4], [4, 1])


def test_lasso_to_export(user, tmp_path):
    lasso(user, 1, 3)

    user.click("Export")
    user.answer_file_dialog(tmp_path)

    user.wait_for_text("which has 2 notes")
    pages = [page.read_text() for page in (tmp_path / "A-MEM notes/Notes").glob("*.md")]
    assert sorted("mildew after" in page for page in pages) == [False, True]


def test_revert_an_evolution_in_the_inspector(user, garden, refined, undoable):
    user.click_note(1)
    _, written, _ = garden.notes.detail(1).versions
    with undoable():
        user.click("Revert", user.window.inspector)
        assert note(garden, 1) == written.note


def test_lock_after_an_evolution(user, garden, refined, undoable):
    user.click_note(1)
    with undoable():
        user.click("Lock", user.window.inspector)
        assert note(garden, 1).locked == ("context",)


@pytest.mark.parametrize("summary", ["Evolved a note", "Imported 5 turns from log.jsonl"])
def test_revert_from_activity(user, garden, refined, undoable, summary):
    user.click("Activity")
    user.wait_for_text(summary)
    cards = user.window.activity.findChildren(QFrame, "card")
    card = next(card for card in cards if summary in user.texts(card))
    with undoable():
        user.click("Revert", card)

        user.wait_for_text(f"Reverted: {summary}", user.window.activity)
        assert garden.vault.status().notes == (0 if summary.startswith("Imported") else 4)


def test_undoing_a_new_note_closes_it(user, garden, undoable):
    with undoable():
        user.press("Ctrl+N")
        user.dialog()
        user.type("Buy tomato fertiliser")
        user.press("Ctrl+Return")
        user.wait_for_notes(5)

    assert user.window.inspector.detail is None


def test_an_editor_never_opens_on_the_note_that_was_selected_before(user, garden):
    user.click_note(1)

    user.state.select([2])
    user.window.commands.runner("edit")()
    user.settle()

    assert not user.buttons("Save")


def test_back_gets_past_a_note_that_was_undone(user, garden):
    user.click_note(1)
    user.state.select([garden.notes.create("Buy tomato fertiliser").id])
    user.wait_for_notes(5)
    user.press("Ctrl+Z")
    user.wait(lambda: user.state.selection == ())

    user.press("Alt+Left")

    assert user.state.selection == (1,)


def test_the_selection_and_the_search_follow_the_vault(user, garden):
    user.press("Ctrl+K")
    user.type("fertiliser")
    new = garden.notes.create("Buy tomato fertiliser").id
    user.wait(lambda: user.state.matches[:1] == [new])
    user.state.select([1, 2, new])

    garden.history.undo()

    user.wait(lambda: user.state.selection == (1, 2))


def test_select_all_in_the_list_and_archive_everything(user):
    user.press("Ctrl+5")
    user.press("Ctrl+A")
    user.press("Del")
    user.press("Ctrl+3")

    user.wait_for_text("Every note is archived")
