"""Backups and erasing from the window, with real engine processes."""

from contextlib import closing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from amem_desktop.domain.backups import list_backups
from amem_desktop.domain.erasure import Erasure
from amem_desktop.domain.task import Task
from amem_desktop.service import upkeep
from amem_desktop.service.client import connect
from tests.support.driver import next_window


@pytest.fixture
def closed(garden, vault):
    garden.vault.back_up()
    garden.close()
    return vault


def test_a_speaker_is_erased_after_a_preview_which_enter_does_not_confirm(launch, closed):
    desk, user = launch(closed)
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

    user = next_window(desk, user)
    user.wait_for_text("It is erased")
    assert (user.state.counts.turns, user.state.counts.notes) == (3, 2)


def test_a_vault_that_does_not_open_is_restored_from_the_window(launch, closed):
    (closed / "vault.duckdb").write_bytes(b"scrambled" * 2000)
    desk, user = launch(closed)
    user.wait_for_text("damaged")

    user.click("Backups…")
    user.click("Restore…", user.dialog())
    user.click("Restore", user.dialog())

    next_window(desk, user).wait_for_notes(4)


def test_the_window_starts_afresh_when_a_command_erases(launch, closed):
    desk, user = launch(closed)
    user.wait_for_notes(4)
    user.window.commands.runner("backups")()
    user.click("Back up now", user.dialog())
    assert len(list_backups(closed)) == 2

    upkeep.erase(closed, Erasure(note_ids=(1,)), Task())

    next_window(desk, user).wait_for_notes(3)
    with closing(connect(closed)) as engine:
        assert engine.vault.check() == []
