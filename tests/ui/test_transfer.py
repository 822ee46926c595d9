"""The import dialog, and exporting."""

import json

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from tests.support.driver import LEFT, NO_KEY
from tests.support.samples import AMBIGUOUS_CHAT, GARDEN, export, note, turns_of, write_log


def test_the_preview_counts_and_a_conversation_can_be_left_out(user, garden, tmp_path):
    folder = tmp_path / "logs"
    folder.mkdir()
    write_log(folder / "a.jsonl", GARDEN)
    write_log(folder / "b.jsonl", [("Mina", "A private worry.")] * 2, "Diary")
    write_log(folder / "c.jsonl", [("Mina", "The kiln is fixed.")], "Pottery")
    user.drop(folder)
    dialog = user.dialog()
    user.wait_for_text("A-MEM log · 8 turns in 3 conversations", dialog)
    assert "1 Mar 2025 – 5 Mar 2025" in user.texts(dialog)
    assert [each.title for each in dialog.rows.shown] == ["Diary", "Pottery", "Garden"]

    QTest.mouseClick(dialog.table.viewport(), LEFT, NO_KEY, QPoint(16, 16))
    user.click("Import 1 turn", dialog)

    user.wait_for_text("added 1 turn, 5 already present")
    assert turns_of(garden, 2)[0].conversation == "Pottery"
    assert garden.vault.status().turns == 6


def test_a_short_list_leaves_no_gap_in_the_dialog(user, tmp_path):
    user.drop(write_log(tmp_path / "log.jsonl", [("Mina", "The kiln is fixed.")]))
    dialog = user.dialog()
    user.wait(lambda: user.buttons("Import 1 turn", dialog))
    user.settle()

    assert dialog.table.parentWidget().height() < 2 * dialog.table.rowHeight(0)


def test_enter_while_looking_for_a_conversation_imports_nothing(user, garden, tmp_path):
    for n in range(6):
        write_log(tmp_path / f"{n}.jsonl", [("Mina", f"Kiln report {n}")], f"Chat {n}")
    user.window.importing.preview([str(path) for path in tmp_path.glob("?.jsonl")])
    user.wait(lambda: user.buttons("None", user.dialog()))
    QTest.mouseClick(user.dialog().findChild(QLineEdit), LEFT)

    user.type("chat 3")
    user.press("Return")
    user.click("None", user.dialog())

    assert user.buttons("Import 5 turns")
    assert garden.vault.status().turns == 5


def test_the_dialog_asks_which_day_a_date_is(user, garden, tmp_path):
    (tmp_path / "chat.txt").write_text(AMBIGUOUS_CHAT, encoding="utf-8")
    user.drop(tmp_path / "chat.txt")

    user.click("4 Mar 2025", dialog := user.dialog())
    user.click("Import 2 turns", dialog)

    user.wait_for_notes(5)
    assert note(garden, 5).time.startswith("2025-03-04")


def test_the_column_mapper(user, garden, tmp_path):
    rows = (
        "alpha;beta;gamma\nThe kiln is fixed;Mina fired celadon bowls;Mina\n"
        "New glaze came;Theo ordered more clay;Theo\n"
    )
    (tmp_path / "table.csv").write_text(rows, encoding="utf-8")
    user.drop(tmp_path / "table.csv")
    dialog = user.dialog()

    user.choose("Text column", "beta")
    user.choose("Speaker column", "gamma")
    user.click("Import 2 turns", dialog)

    user.wait_for_notes(5)
    first = garden.notes.detail(5).turns[0]
    assert (first.speaker, first.text) == ("Mina", "Mina fired celadon bowls")


def test_the_receipt_says_what_was_skipped_and_why(user, tmp_path):
    log = write_log(tmp_path / "log.jsonl", [("Mina", "The kiln is fixed.")] * 2, "Pottery")
    log.write_text(log.read_text() + "{broken\n")

    user.import_file(log)

    user.wait_for_text("added 2 turns")
    assert "log.jsonl, line 3" in user.dialog().findChild(QPlainTextEdit).toPlainText()


def test_export_from_the_dialog(user, tmp_path):
    user.press("Ctrl+Shift+E")
    user.click_row("Turns", user.dialog())
    user.answer_file_dialog(tmp_path / "out")

    user.wait_for_text("Exported 5 turns")
    lines = (tmp_path / "out.jsonl").read_text(encoding="utf-8").splitlines()
    assert [json.loads(line)["text"] for line in lines] == [text for _, text in GARDEN]


def test_dropping_an_archive_on_an_empty_vault_restores_it(open_window, garden, other, tmp_path):
    export(garden, "archive", tmp_path / "all.zip")
    user = open_window(other)
    user.wait_for_text("Bring your conversations")

    user.drop(tmp_path / "all.zip")
    user.click("Restore the vault", user.dialog())

    user.wait_for_notes(4)


def test_an_import_is_still_in_progress_when_an_export_has_ended(user):
    status = user.window.status_line
    importing = status.begin_task("Importing")

    status.end_task(status.begin_task("Exporting"))

    assert user.window.has_task
    user.click("Cancel", status)
    assert importing.cancelled
