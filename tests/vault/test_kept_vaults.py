import json
import lzma

import duckdb
import pytest

from amem_desktop.search.records import SearchOptions
from amem_desktop.system.folders import DATABASE_FILE
from amem_desktop.vault.backups.listing import list_backups
from amem_desktop.vault.storage.migrations import MIGRATIONS
from tests.support.samples import note
from tests.vault.kept_vaults import FOLDER, shown

FIRST_RELEASED = 6
SAMPLE = FOLDER / "sample-format-6.duckdb.xz"
COUNTED = (
    *("turns", "conversations", "live_notes", "note_versions", "live_links", "link_versions"),
    *("changes", "cells", "corrections", "exchanges", "evidence", "episodes", "shared"),
)


def without_new_fields(now, then):
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_new_fields(now[key], then[key]) for key in now.keys() & then.keys()}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_new_fields, now, then))
    return now


def item_of(signed_key):
    return {"kind": "note" if signed_key < 0 else "turn", "number": abs(signed_key)}


def from_format_6(record):
    """It named a note by its negated id, and gave a turn one note."""
    if isinstance(record.get("key"), int):
        record["id"] = item_of(record.pop("key"))
    if "keys" in record:
        record["keys"] = list(map(item_of, record["keys"]))
    if "superseded" in record:
        record["outdated"] = record["memory"]["text"] * record.pop("superseded")
    if "note_ids" in record:
        record["note_ids"] = {turn: [note_id] for turn, note_id in record["note_ids"].items()}
    return record


@pytest.mark.parametrize("version", range(FIRST_RELEASED, len(MIGRATIONS) + 1))
def test_a_vault_of_every_format_opens_whole(vault, open_engine, version):
    vault.mkdir()
    packed = (FOLDER / f"format-{version}.duckdb.xz").read_bytes()
    (vault / DATABASE_FILE).write_bytes(lzma.decompress(packed))
    kept = (FOLDER / f"format-{version}.json").read_text(encoding="utf-8")
    then = json.loads(kept, object_hook=from_format_6 if version == 6 else None)

    engine = open_engine()

    assert without_new_fields(shown(engine), then) == then
    assert engine.vault.check() == []
    assert "배추김치" in engine.search.search("배추김치", 1, SearchOptions()).hits[0].turn.text
    engine.history.redo()
    assert "undone" in note(engine, 1).tags


def test_the_sample_vault_migrates_whole(vault, open_engine):
    vault.mkdir()
    (vault / DATABASE_FILE).write_bytes(lzma.decompress(SAMPLE.read_bytes()))
    counts = " UNION ALL ".join(f"SELECT '{table}', count(*) FROM {table}" for table in COUNTED)
    with duckdb.connect(vault / DATABASE_FILE, read_only=True) as old:
        assert old.sql("SELECT value FROM meta WHERE key = 'format_version'").fetchall() == [("6",)]
        before = dict(old.sql(counts).fetchall())
        cells = old.sql("SELECT query_id, key, place, score FROM cells").fetchall()

    engine = open_engine()

    with engine._vault.read() as session:
        assert dict(session.rows(counts)) == before
        migrated = session.rows("SELECT query_id, item_kind, item_id, place, score FROM cells")
    assert set(migrated) == {(query, *item_of(key).values(), *rest) for query, key, *rest in cells}
    assert all(before[table] for table in ("live_notes", "live_links", "cells", "exchanges"))
    assert engine.vault.status().format_version == len(MIGRATIONS)
    assert engine.vault.check() == []
    assert len(list_backups(vault)) == 1
