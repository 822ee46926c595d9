import json
import lzma

import pytest

from amem_desktop.search.records import SearchOptions
from amem_desktop.system.folders import DATABASE_FILE
from amem_desktop.vault.storage.migrations import MIGRATIONS
from tests.support.samples import note
from tests.vault.kept_vaults import FOLDER, shown

FIRST_RELEASED = 6


def without_new_fields(now, then):
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_new_fields(now[key], then[key]) for key in now.keys() & then.keys()}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_new_fields, now, then))
    return now


@pytest.mark.parametrize("version", range(FIRST_RELEASED, len(MIGRATIONS) + 1))
def test_a_vault_of_every_format_opens_whole(vault, open_engine, version):
    vault.mkdir()
    packed = (FOLDER / f"format-{version}.duckdb.xz").read_bytes()
    (vault / DATABASE_FILE).write_bytes(lzma.decompress(packed))
    then = json.loads((FOLDER / f"format-{version}.json").read_text(encoding="utf-8"))

    engine = open_engine()

    assert without_new_fields(shown(engine), then) == then
    assert engine.vault.check() == []
    assert "배추김치" in engine.search.search("배추김치", 1, SearchOptions()).hits[0].turn.text
    engine.history.redo()
    assert "undone" in note(engine, 1).tags
