"""Switching vaults and the sample, with real engine processes."""

import lzma
from contextlib import closing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLineEdit

from amem_desktop.errors import InvalidRequestError, VaultError
from amem_desktop.search.records import AS_YOU_TYPE
from amem_desktop.service.client import connect
from amem_desktop.system.folders import config_folder, data_folder, default_vault, sample_vault
from amem_desktop.ui.setup import preferences
from amem_desktop.ui.vaults import sample, vault_folders
from tests.support.driver import next_window
from tests.support.pointing import pick, retype, tap
from tests.support.samples import write_log


@pytest.fixture
def archive(garden, vault, tmp_path, monkeypatch):
    """The four garden drafts stand in for the sample."""
    garden.close()
    path = tmp_path / "vault.duckdb.xz"
    path.write_bytes(lzma.compress((vault / "vault.duckdb").read_bytes(), preset=0))
    monkeypatch.setattr(sample, "ARCHIVE", path)
    return path


def test_the_sample_is_browsed_and_searched_without_a_model_or_a_download(
    archive, launch, ollama, hub_requests
):
    ollama.models = []
    host, user = launch(default_vault())
    tap(user, "Explore the sample")
    user = next_window(host, user)
    user.wait_for_notes(4)
    assert user.window.windowTitle().startswith("Model-written sample")

    with closing(connect(sample_vault())) as engine:
        user.wait(lambda: engine.search.search("rain", 1, AS_YOU_TYPE).warning)
    user.press("Ctrl+K")
    user.type("mildew")
    assert user.state.matches == [3]
    tap(user, "Back to my vault")

    user = next_window(host, user)
    assert (host.vault, user.state.counts.turns) == (default_vault(), 0)
    assert hub_requests == []


def test_a_reset_undoes_edits_but_keeps_an_import(archive, launch, tmp_path):
    host, user = launch(sample.unpack())
    with closing(connect(sample_vault())) as engine:
        engine.edits.archive([1])
    user.wait(lambda: user.state.counts and user.state.counts.notes == 3)
    user.click("Reset")
    tap(user, "Reset the sample")
    user = next_window(host, user)
    assert user.state.counts.notes == 4
    assert [path.name for path in data_folder().iterdir() if path.is_dir()] == ["sample"]

    user.import_file(write_log(tmp_path / "mine.jsonl", [("Me", "The kiln is fixed.")], "Pottery"))
    user.wait_for_text("not in your own vault")
    user.click("Reset")
    user.wait_for_text("Imported 1 turn from mine.jsonl", user.dialog())
    tap(user, "Reset the sample")
    user = next_window(host, user)
    assert user.state.counts.turns == 5
    pick(user, "Recent vaults", "Sample with my notes")

    assert next_window(host, user).state.counts.turns == 6


def test_a_sample_that_cannot_be_unpacked_leaves_nothing_and_deletes_nothing(archive):
    whole = archive.read_bytes()
    archive.write_bytes(whole[: len(whole) // 2])
    with pytest.raises(VaultError, match="damaged"):
        sample.unpack()
    assert list(data_folder().iterdir()) == []

    archive.write_bytes(whole)
    sample_vault().mkdir()
    (sample_vault() / "thesis.txt").write_text("mine")
    with pytest.raises(VaultError, match="holds other files"):
        sample.unpack()
    assert [path.name for path in sample_vault().iterdir()] == ["thesis.txt"]


def test_a_new_vault_replaces_the_window_and_is_offered_at_the_next_launch(launch):
    host, user = launch(default_vault())
    user.wait_for_text("Bring your conversations")
    pick(user, "New vault…")
    retype(user, "Name", "a/b")
    user.click("Create")
    user.wait_for_text("none of < >")
    retype(user, "Name", "R&D")
    tap(user, "Create")
    user = next_window(host, user)
    assert host.vault == data_folder() / "R&D"
    user.window.resize(1100, 640)
    user.window.close()
    assert preferences.load().window_size == (1100, 640)

    host, user = launch(default_vault())
    tap(user, "R&D")

    assert next_window(host, user).window.windowTitle().startswith("R&D")


def test_only_a_vault_is_opened_and_not_during_an_import(garden, vault, launch, tmp_path):
    garden.close()
    (documents := tmp_path / "documents").mkdir()
    host, user = launch(default_vault())

    def open_folder(folder):
        pick(user, "Open a vault…")
        chooser = user.dialog()
        assert isinstance(chooser, QFileDialog)
        field = chooser.findChild(QLineEdit, "fileNameEdit")
        QTest.keyClicks(field, str(folder))
        QTest.keyClick(field, Qt.Key.Key_Return)

    open_folder(documents)
    user.wait_for_text("is not a vault")
    assert list(documents.iterdir()) == []
    user.click("Close")
    task = user.window.status_line.begin_task("Importing")
    open_folder(vault)
    user.wait_for_text("Let the work in progress finish")
    user.window.status_line.end_task(task)
    open_folder(vault)

    assert next_window(host, user).state.counts.notes == 4


def test_a_recent_vault_that_is_gone_is_not_made_again(open_window, engine, tmp_path):
    preferences.remember_vault(gone := tmp_path / "on a stick")
    user = open_window(engine)

    pick(user, "Recent vaults", "on a stick")
    user.click("Remove from the list")

    assert not gone.exists()
    assert preferences.load().recent_vaults == ()


@pytest.mark.parametrize("name", ["", "..", "a\\b", "x" * 61, "sample", "taken"])
def test_a_new_vault_needs_a_free_and_portable_name(name):
    (data_folder() / "taken" / "inside").mkdir(parents=True)

    with pytest.raises(InvalidRequestError):
        vault_folders.create(data_folder(), name)


@pytest.mark.parametrize("content", [b"{", b'{"theme": "pink"}', b'{"recent_vaults": ["\xff"]}'])
def test_damaged_preferences_give_the_defaults(content):
    config_folder().mkdir()
    (config_folder() / "preferences.json").write_bytes(content)

    assert preferences.load() == preferences.Preferences()
