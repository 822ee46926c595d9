import pytest

from amem_desktop.errors import VaultError
from amem_desktop.vault.storage.database import DATABASE_FILE, Database
from amem_desktop.vault.storage.migrations import MIGRATIONS, stored_version


def add_table(session):
    session.run("CREATE TABLE extra (id INTEGER)")


def fail_midway(session):
    session.run("DELETE FROM meta WHERE key = 'kept'")
    raise RuntimeError("interrupted")


def opened(vault, migrations=MIGRATIONS):
    database = Database(vault, migrations)
    with database.write() as session:
        version, keys = stored_version(session), session.column("SELECT key FROM meta")
        session.run("INSERT OR IGNORE INTO meta VALUES ('kept', '')")
    database.close()
    return version, "kept" in keys


def test_migrations_run_once_and_keep_the_data(vault):
    opened(vault)
    later = (*MIGRATIONS, add_table)

    assert opened(vault, later) == opened(vault, later) == (len(later), True)


def test_a_failed_migration_leaves_the_version_before(vault):
    opened(vault)

    with pytest.raises(RuntimeError, match="interrupted"):
        opened(vault, (*MIGRATIONS, fail_midway))

    assert opened(vault) == (len(MIGRATIONS), True)


def test_a_newer_vault_is_refused_untouched(vault):
    opened(vault, (*MIGRATIONS, add_table))
    before = (vault / DATABASE_FILE).read_bytes()

    with pytest.raises(VaultError, match="update A-MEM Desktop"):
        Database(vault)

    assert (vault / DATABASE_FILE).read_bytes() == before


def test_a_damaged_file_is_refused_untouched(vault):
    vault.mkdir()
    (vault / DATABASE_FILE).write_bytes(b"not a database" * 1000)

    with pytest.raises(VaultError, match="damaged"):
        Database(vault)

    assert (vault / DATABASE_FILE).read_bytes() == b"not a database" * 1000


@pytest.mark.parametrize(
    ("damage", "problem"),
    [
        ("DELETE FROM note_versions WHERE id = 1", "links to a missing note or to their own"),
        ("DELETE FROM turns WHERE id = 1", "notes whose source turn is missing"),
        ("DELETE FROM turns WHERE id = 5", "turns lost from the transcript"),
        ("DELETE FROM turn_versions", "turns missing from the history"),
        ("DELETE FROM conversations", "turns without their conversation"),
        ("DELETE FROM changes WHERE seq = 2", "note versions without their change"),
        ("INSERT INTO link_versions FROM link_versions", "link versions that overlap"),
        ("UPDATE turns SET source_id = 'x'", "turn ids used twice in one conversation"),
        ("UPDATE note_versions SET content = ''", "empty notes"),
        (
            "UPDATE note_versions SET text_key = 7",
            "notes with a stale vector and no job to renew it",
        ),
        ("UPDATE changes SET call_id = 9", "changes without their model call"),
        ("DELETE FROM vectors", "turns with no vector and no job to make one"),
        ("INSERT INTO jobs VALUES ('refine', 99, 0, NULL)", "jobs for a missing turn or note"),
    ],
)
def test_the_check_names_each_kind_of_damage(garden, damage, problem):
    with garden._vault.write() as session:
        session.run(damage)

    assert problem in [found.what for found in garden.vault.check()]
