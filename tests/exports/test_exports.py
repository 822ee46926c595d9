import json
import zipfile
from contextlib import closing

import networkx as nx
import pytest

from amem_desktop.errors import (
    AmemError,
    CancelledError,
    InvalidRequestError,
    UnreadableLogError,
    VaultError,
)
from amem_desktop.jobs.task import Task
from amem_desktop.maps.records import Level, View
from amem_desktop.notes.records import NoteEdit, Relation
from amem_desktop.search.records import SearchOptions
from amem_desktop.vault.backups.archive import write_archive
from amem_desktop.vault.export_records import ExportFormat, Secrets
from amem_desktop.vault.settings import Settings
from amem_desktop.vault.storage.database import Database
from amem_desktop.vault.storage.migrations import MIGRATIONS
from tests.support.samples import export, import_files, note, process, wait_for


@pytest.fixture
def lived_in(garden, choice):
    """Refined, laid out, renamed, edited and with something to redo."""
    process(garden, choice)
    leave = garden.subscribe(choice, lambda _: None)
    wait_for(lambda: len(garden.maps.graph(View.GRAPH, None).ids) == 4)
    garden.maps.rename(Level.TOPIC, 0, "정원")
    leave()
    garden.edits.edit(2, NoteEdit(content="<Bach> & \x07 바흐"))
    garden.edits.link(1, 2, Relation.CAUSES, 'say "why"')
    garden.edits.unlink(2, 4)
    garden.edits.archive([3])
    garden.history.undo()
    garden.drafts.finish(Task())
    return garden


def every_row(engine):
    with engine._vault.read() as session:
        tables = session.column("SELECT table_name FROM duckdb_tables()")
        return {table: session.rows(f"FROM {table} ORDER BY ALL") for table in tables}


def rewritten(archive, name, change):
    with zipfile.ZipFile(archive) as source:
        members = {each: source.read(each) for each in source.namelist()}
    with zipfile.ZipFile(archive, "w") as target:
        for each, data in (members | {name: change(members[name])}).items():
            target.writestr(each, data)
    return archive


def test_an_archive_restores_to_an_equal_vault(lived_in, other, tmp_path):
    assert export(lived_in, "archive", tmp_path / "all.zip") == 5

    receipt = import_files(other, tmp_path / "all.zip")

    assert (receipt.format, receipt.added) == ("archive", 5)
    assert every_row(other) == every_row(lived_in)
    assert other.vault.check() == []
    assert other.search.search("바흐", 1, SearchOptions()).hits[0].note.id == 2
    assert other.history.redo() == "Archived a note"
    assert note(other, 3).archived


def test_an_archive_never_chooses_the_server_or_the_model(garden, other, tmp_path):
    garden.vault.set_settings(Settings(model="big:cloud", host="http://elsewhere.invalid:11434"))
    export(garden, "archive", tmp_path / "all.zip")

    import_files(other, tmp_path / "all.zip")

    assert (other.vault.settings().model, other.vault.settings().host) == (None, Settings().host)


def test_an_archive_never_replaces_a_vault_that_is_in_use(garden, other, tmp_path):
    export(garden, "archive", tmp_path / "all.zip")
    other.notes.create("Mine")

    with pytest.raises(InvalidRequestError, match="needs an empty vault"):
        import_files(other, tmp_path / "all.zip")

    assert note(other, 1).content == "Mine"


def test_an_archive_of_an_older_format_is_brought_up_to_date(other, tmp_path):
    with closing(Database(tmp_path / "old", MIGRATIONS[:1])) as old:
        with old.write() as session:
            session.run("INSERT INTO meta VALUES ('settings', '{\"reply_timeout\": 7}')")
        with old.read() as session, (tmp_path / "old.zip").open("wb") as file:
            write_archive(session, (), file, None, Task())

    import_files(other, tmp_path / "old.zip")

    assert (other.vault.status().format_version, other.vault.settings().reply_timeout) == (
        len(MIGRATIONS),
        7,
    )


@pytest.mark.parametrize(
    ("member", "change", "error", "message"),
    [
        ("turns.arrows", lambda data: data[:-40], UnreadableLogError, "damaged"),
        ("changes.arrows", lambda data: b"", UnreadableLogError, "damaged"),
        ("amem-archive.json", lambda data: data[:9], UnreadableLogError, "damaged"),
        (
            "amem-archive.json",
            lambda data: json.dumps(json.loads(data) | {"format_version": 99}),
            VaultError,
            "format 99",
        ),
    ],
)
def test_a_bad_archive_changes_nothing(garden, other, tmp_path, member, change, error, message):
    export(garden, "archive", tmp_path / "all.zip")
    before = every_row(other)

    with pytest.raises(error, match=message):
        import_files(other, rewritten(tmp_path / "all.zip", member, change))

    assert every_row(other) == before


def test_a_flipped_byte_anywhere_is_refused_or_harmless(garden, other, tmp_path):
    export(garden, "archive", archive := tmp_path / "all.zip")
    whole, before = archive.read_bytes(), every_row(other)
    for position in range(60, len(whole), len(whole) // 12):
        archive.write_bytes(
            whole[:position] + bytes([whole[position] ^ 255]) + whole[position + 1 :]
        )
        try:
            import_files(other, archive)
        except AmemError:
            assert every_row(other) == before
        else:
            assert every_row(other) == every_row(garden)
            break


def test_graphml_holds_live_notes_links_and_places(lived_in, tmp_path):
    lived_in.edits.archive([3])

    assert export(lived_in, "graphml", tmp_path / "g.graphml") == 3

    graph = nx.read_graphml(tmp_path / "g.graphml")
    assert (list(graph.nodes), list(graph.edges)) == (["1", "2", "4"], [("1", "2")])
    assert graph.nodes["2"]["content"] == "<Bach> & \ufffd 바흐"
    assert (graph.edges["1", "2"]["label"], graph.edges["1", "2"]["reason"]) == (
        "causes",
        'say "why"',
    )
    assert graph.nodes["1"]["topic"] == "정원"
    assert graph.nodes["1"]["x"] != graph.nodes["2"]["x"]


@pytest.mark.parametrize("kind", ExportFormat)
def test_a_cancelled_export_leaves_nothing(garden, tmp_path, kind):
    (folder := tmp_path / "exports").mkdir()
    task = Task()
    task.cancel()

    with pytest.raises(CancelledError):
        garden.exports.write(kind, str(folder / "out"), None, Secrets.KEEP, task)

    assert list(folder.iterdir()) == []


@pytest.mark.parametrize("kind", ExportFormat)
def test_an_empty_vault_exports(engine, tmp_path, kind):
    assert export(engine, kind, tmp_path / "out") == 0
    assert (tmp_path / "out").exists()


def test_an_export_of_episodes_cannot_replace_the_vault(engine, vault):
    database = vault / "vault.duckdb"

    with pytest.raises(InvalidRequestError, match="vault's own"):
        engine.episodes.export(str(database), Secrets.KEEP, Task())
    with pytest.raises(InvalidRequestError, match="vault's own"):
        engine.tuning.export(str(database), Secrets.KEEP)

    assert database.stat().st_size
