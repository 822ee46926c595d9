import errno
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import duckdb
import pytest

from amem_desktop.engine.engine import RECORD_KINDS, Engine
from amem_desktop.engine.status import vault_status
from amem_desktop.errors import UnreadableVaultError, VaultError
from amem_desktop.jobs.task import Task
from amem_desktop.search.records import AS_YOU_TYPE, SearchOptions
from amem_desktop.service import maintenance
from amem_desktop.service.client import connect, stop_engine
from amem_desktop.vault.backups.archive import write_archive
from amem_desktop.vault.backups.listing import (
    Backup,
    Reason,
    backup_folder,
    last_failure,
    list_backups,
    outdated,
)
from amem_desktop.vault.storage.database import Database
from amem_desktop.vault.storage.migrations import MIGRATIONS, stored_version
from tests.bench import crashes
from tests.support.samples import configure
from tests.support.vault_state import vault_state

pytestmark = pytest.mark.real_database

FULL_DISK = """
import resource, signal, sys
from pathlib import Path
from amem_desktop.errors import VaultError
from amem_desktop.engine.engine import Engine
engine = Engine(Path(sys.argv[1]))
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
for work in (engine.vault.back_up, *[lambda: engine.notes.create("word " * 3000)] * 20):
    try:
        print(work() and "saved")
    except VaultError as error:
        print(error)
engine.close()
"""


def reasons(vault):
    return [each.reason for each in list_backups(vault)]


def test_a_backup_is_made_once_a_day_and_only_after_a_change(engine, vault, monkeypatch):
    engine.tidy_up()
    assert reasons(vault) == []
    engine.notes.create("The first.")
    engine.tidy_up()
    engine.notes.create("The second.")
    engine.tidy_up()
    assert reasons(vault) == [Reason.AUTOMATIC]

    tomorrow = time.time() + 25 * 3600
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    engine.tidy_up()
    assert len(reasons(vault)) == 2


def test_rotation_keeps_the_latest_the_first_of_two_months_and_the_users_own():
    own, kept = Backup("20240101T000000Z-manual.duckdb", 0, Reason.MANUAL, 0), []
    for day in range(80):
        at = datetime(2025, 1, 1, tzinfo=UTC) + timedelta(day)
        kept.insert(0, Backup(f"{at:%Y%m%d}", at.timestamp(), Reason.AUTOMATIC, 0))
        old = outdated([*kept, own])
        assert own not in old
        kept = [each for each in kept if each not in old]

    assert [each.name[4:] for each in kept] == ["0321", "0320", "0319", "0301", "0201"]


def test_a_migration_begins_with_a_backup_in_the_old_format(vault, open_engine, tmp_path):
    Database(vault, MIGRATIONS[:-1]).close()

    assert open_engine().vault.status().format_version == len(MIGRATIONS)

    [backup] = list_backups(vault)
    shutil.copyfile(backup_folder(vault) / backup.name, tmp_path / "vault.duckdb")
    with closing(Database(tmp_path, MIGRATIONS[:-1])) as old, old.read() as session:
        assert (backup.reason, stored_version(session)) == (Reason.MIGRATION, len(MIGRATIONS) - 1)


def test_a_restore_can_be_taken_back_and_revives_no_sharing_or_server(garden, open_engine, vault):
    garden.sharing.share("log.jsonl", True)
    configure(garden, host="https://old.example/v1")
    then, backup = vault_state(garden), garden.vault.back_up()
    configure(garden, host="127.0.0.1")
    garden.notes.create("A later kiln.")
    now = vault_state(garden)
    assert garden.search.search("kiln", 1, AS_YOU_TYPE).hits
    garden.close()

    maintenance.restore(vault, backup.name, Task())

    engine = open_engine()
    assert (vault_state(engine), engine.vault.check()) == (then, [])
    assert not engine.sharing.sources()[0].shared
    assert engine.vault.settings().host == "http://127.0.0.1:11434"
    engine.close()
    maintenance.restore(vault, list_backups(vault)[0].name, Task())
    assert vault_state(open_engine()) == now


def scramble(path, around):
    data = bytearray(path.read_bytes())
    data[data.index(around)] ^= 0xFF
    path.write_bytes(data)


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: scramble(path, b"DUCK"),
        lambda path: scramble(path, b"violin teacher"),
        lambda path: path.write_bytes(path.read_bytes()[:20_000]),
        lambda path: path.write_bytes(b""),
    ],
    ids=["header", "a block", "cut short", "empty"],
)
def test_a_damaged_vault_says_so_and_is_restored_with_its_file_kept(
    garden, open_engine, vault, damage
):
    before, backup = vault_state(garden), garden.vault.back_up()
    garden.close()
    shutil.copyfile(backup_folder(vault) / backup.name, vault / "vault.duckdb")  # no dead blocks
    damage(vault / "vault.duckdb")
    damaged = (vault / "vault.duckdb").read_bytes()

    with (
        pytest.raises(UnreadableVaultError, match="damaged; restore a backup"),
        closing(Engine(vault)) as engine,
    ):
        engine.vault.check()
    maintenance.restore(vault, backup.name, Task())

    assert vault_state(open_engine()) == before
    [kept] = backup_folder(vault).glob("*-unreadable/vault.duckdb")
    assert kept.read_bytes() == damaged


def test_a_damaged_backup_is_refused(garden, open_engine, vault):
    before, backup = vault_state(garden), garden.vault.back_up()
    garden.close()
    scramble(backup_folder(vault) / backup.name, b"violin teacher")

    with pytest.raises(VaultError, match="choose another"):
        maintenance.restore(vault, backup.name, Task())

    assert vault_state(open_engine()) == before


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM vectors",
        "INSERT INTO jobs VALUES ('refine', 99, 0, NULL)",
        "INSERT INTO cells (query_id, item_kind, item_id, version) VALUES (9, 'turn', 1, 0)",
        "INSERT INTO places VALUES ('graph', 99, 0, 0, 0, 0, true)",
        "UPDATE changes SET call_id = 9",
    ],
)
def test_what_can_be_rebuilt_is_repaired(garden, damage):
    before = vault_state(garden)
    with garden._vault.write() as session:
        session.run(damage)

    assert garden.vault.check() == garden.vault.repair() != []

    garden.drafts.finish(Task())
    assert (garden.vault.check(), vault_state(garden)) == ([], before)


def test_a_keyword_index_that_is_out_of_step_is_rebuilt(garden):
    writer = garden._keywords._index.writer()
    writer.delete_all_documents()
    writer.commit()
    writer.wait_merging_threads()
    garden._keywords._index.reload()

    assert "keyword" in garden.vault.repair()[0].what

    assert garden.search.search("recital", 5, SearchOptions()).exact == 1


@pytest.mark.skipif(sys.platform == "win32", reason="no limit on a file's size can be set")
def test_a_full_disk_is_named_and_what_was_acknowledged_stays(garden, open_engine, vault):
    garden.close()

    done = subprocess.run([sys.executable, "-c", FULL_DISK, vault], capture_output=True, text=True)

    said = done.stdout.splitlines()
    assert (done.returncode, said[1], len(said)) == (0, "saved", 21), done.stderr
    assert said[0].startswith("The disk is full")
    assert set(said) == {"saved", said[0]}
    assert said[-1] != "saved"
    engine = open_engine()
    assert (engine.vault.status().notes, engine.vault.check()) == (4 + said.count("saved"), [])
    assert list_backups(vault) == []


def test_a_read_only_folder_is_named(vault, monkeypatch):
    def refuse(*_, **__):  # permissions would not stop a test that runs as root
        raise OSError(errno.EROFS, "Read-only file system")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", refuse)
        with pytest.raises(VaultError, match="is read-only; allow writing"):
            connect(vault)


def test_a_kill_during_any_work_loses_nothing_that_was_acknowledged(tmp_path, choice):
    tally = crashes.run(tmp_path, 7, choice)

    assert [(t["kills"], t["losses"], t["unsound"]) for t in tally.values()] == [(1, 0, 0)] * 7


@pytest.mark.parametrize("is_open", [False, True])
def test_a_vault_whose_file_is_gone_is_not_replaced_by_an_empty_one(
    garden, open_engine, vault, is_open
):
    before = vault_state(garden)
    if not is_open:
        garden.vault.back_up()
        garden.close()
    (vault / "vault.duckdb").unlink()

    for attempt in (garden.vault.check, open_engine)[not is_open :]:
        with pytest.raises(UnreadableVaultError, match="is missing; put it back, or restore a"):
            attempt()

    assert not (vault / "vault.duckdb").exists()
    maintenance.restore(vault, list_backups(vault)[0].name, Task())
    assert vault_state(open_engine()) == before


def test_a_backup_is_made_beside_a_reader_of_every_table(garden, monkeypatch, tmp_path):
    """The reader begins once the copy is attached, and is still at work when it is complete."""
    database, execute = garden._vault.database, duckdb.DuckDBPyConnection.execute

    with ExitStack() as readers, (tmp_path / "all.zip").open("wb") as file:

        def with_a_reader(cursor, sql, *parameters):
            if str(sql).startswith("COPY FROM DATABASE"):
                write_archive(
                    session := readers.enter_context(database.read()), (), file, None, Task()
                )
                assert vault_status(session, RECORD_KINDS).turns == 5
            return execute(cursor, sql, *parameters)

        monkeypatch.setattr(duckdb.DuckDBPyConnection, "execute", with_a_reader)
        assert garden.vault.back_up().size
    assert (tmp_path / "all.zip").stat().st_size


def test_an_automatic_backup_that_fails_is_told_of_until_one_is_made(garden, amem, vault):
    (vault / "backups").write_text("in the way")
    with pytest.raises(VaultError):
        garden.tidy_up()

    assert garden.vault.backup_failure().startswith("The automatic backup failed. The vault could")
    garden.close()
    command = [sys.executable, "-m", "amem_desktop", "status"]
    assert (
        "automatic backup failed" in subprocess.run(command, capture_output=True, text=True).stderr
    )
    stop_engine(vault)
    (vault / "backups").unlink()
    amem("backup", "now")
    assert last_failure(vault) == ""
