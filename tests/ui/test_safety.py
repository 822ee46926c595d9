"""Backups and erasing from the window, with real engine processes."""

from contextlib import closing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox

from amem_desktop.erasure.records import Erasure
from amem_desktop.errors import VaultError
from amem_desktop.jobs.task import Task
from amem_desktop.service import maintenance
from amem_desktop.service.client import connect
from amem_desktop.vault.backups.listing import list_backups
from amem_desktop.vault.export_records import ExportFormat
from tests.support.driver import next_window


@pytest.fixture
def closed(garden, vault):
    garden.vault.back_up()
    garden.close()
    return vault


def test_a_speaker_is_erased_after_a_preview_which_enter_does_not_confirm(launch, closed):
    host, user = launch(closed)
    user.wait_for_notes(4)

    def preview():
        user.window.commands.runner("erase")()
        user.click("Speakers", dialog := user.dialog())
        user.type("the")
        box = dialog.listing.visualItemRect(dialog.listing.item(0))
        QTest.mouseClick(dialog.listing.viewport(), Qt.MouseButton.LeftButton, pos=box.center())
        user.click("Preview…")
        user.wait_for_text("2 notes, with every version", user.dialog())

    preview()
    user.press("Return")
    assert not user.buttons("Erase for good")
    preview()
    user.click("Erase for good")

    user = next_window(host, user)
    user.wait_for_text("It is erased")
    assert (user.state.counts.turns, user.state.counts.notes) == (3, 2)


@pytest.mark.parametrize("fault", ["damaged", "missing"])
def test_a_vault_that_does_not_open_is_restored_from_the_window(launch, closed, fault):
    (closed / "vault.duckdb").write_bytes(b"scrambled" * 2000)
    if fault == "missing":
        (closed / "vault.duckdb").unlink()
    host, user = launch(closed)
    user.wait_for_text(fault)

    user.click("Backups…")
    user.click("Restore…", user.dialog())
    user.click("Restore", user.dialog())

    next_window(host, user).wait_for_notes(4)


def test_the_window_starts_afresh_when_a_command_erases(launch, closed):
    host, user = launch(closed)
    user.wait_for_notes(4)
    user.window.commands.runner("backups")()
    user.click("Back up now", user.dialog())
    assert len(list_backups(closed)) == 2

    maintenance.erase(closed, Erasure(note_ids=(1,)), Task())

    next_window(host, user).wait_for_notes(3)
    with closing(connect(closed)) as engine:
        assert engine.vault.check() == []


def test_words_are_erased_and_the_next_import_offers_them_back(launch, closed, tmp_path):
    host, user = launch(closed)
    user.wait_for_notes(4)
    user.window.commands.runner("erase")()
    user.click("Words", user.dialog())
    user.type("mildew")
    user.click("Preview…")
    user.wait_for_text("A later import leaves it out", user.dialog())
    user.click("Erase for good")
    user = next_window(host, user)
    user.wait_for_notes(3)

    user.drop(tmp_path / "log.jsonl")
    user.wait(lambda: user.buttons("Nothing new"))
    user.dialog().findChild(QCheckBox).click()

    user.wait(lambda: user.buttons("Import 1 turn"))


def test_a_failed_automatic_backup_is_told_of(user, garden, vault):
    (vault / "backups").write_text("in the way")

    with pytest.raises(VaultError):
        garden.tidy_up()

    user.wait_for_text("The automatic backup failed")


def test_an_export_asks_about_its_secrets(user, garden, tmp_path):
    garden.notes.create("The password is Tr0ub4dor-invented.")
    user.window.exporting.choose_path(ExportFormat.ARCHIVE, None)
    user.answer_file_dialog(tmp_path / "all.zip")

    user.wait(lambda: user.buttons("Mask them"))
    assert not (tmp_path / "all.zip").exists()
    user.click("Mask them")

    user.wait_for_text("with 1 secret masked")
