import sys

import pytest

from amem_desktop.errors import CancelledError, InvalidRequestError
from amem_desktop.jobs.task import Task
from amem_desktop.workspace import read_only_sql, sql_sandbox
from tests.support.samples import GARDEN

ENDLESS = "SELECT sum(hash(i)) FROM range(1000000000000) t(i)"


def test_a_query_sees_the_live_turns_up_to_its_row_limit(garden):
    query = """
        WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5),
            t AS (FROM turns)
        SELECT turn_id, text, said_at, 'nan'::DOUBLE AS odd, '제주'
        FROM t JOIN n ON i = id ORDER BY id"""

    table = garden.workspace.sql(query, 2, Task())

    assert table.rows[0] == ("t1", GARDEN[0][1], "2025-03-01 09:00:00", "nan", "제주")
    assert (table.columns[:2], len(table.rows), table.truncated) == (("turn_id", "text"), 2, True)
    assert len(garden.workspace.sql("FROM range(10000000000)", 10**6, Task()).rows) == 1000
    garden.history.undo()
    assert garden.workspace.sql("SELECT count(*) FROM turns", 9, Task()).rows == ((0,),)


def test_each_guard_refuses_and_names_its_cause(garden, tmp_path, vault):
    (secret := tmp_path / "secret.csv").write_text("a\nhidden")
    refusals = {
        "DELETE FROM turns": "only one SELECT",
        "SELECT 1; SELECT 2": "only one SELECT",
        "SET enable_external_access = true": "only one SELECT",
        "INSTALL fts": "only one SELECT",
        "LOAD json": "only one SELECT",
        f"COPY turns TO '{tmp_path}/out.csv'": "only one SELECT",
        f"ATTACH '{vault}/vault.duckdb'": "only one SELECT",
        "FROM note_versions": "the only table is turns",
        "FROM information_schema.tables": "the only table is turns",
        "SHOW ALL TABLES": "the only table is turns",
        "WITH sqlite_master AS (FROM sqlite_master) FROM sqlite_master": "the only table is turns",
        f"FROM '{secret}'": "the only table is turns",
        f"SELECT (SELECT content FROM read_text('{secret}'))": "read_text is not allowed",
        "FROM query('FROM duckdb_settings()')": "query is not allowed",
        "SELECT current_setting('allowed_paths')": "current_setting is not allowed",
        "SELEC 1": "syntax error",
        "SELECT nothing FROM turns": "nothing",
        "": "only one SELECT",
    }
    for query, cause in refusals.items():
        with pytest.raises(InvalidRequestError, match=cause):
            garden.workspace.sql(query, 5, Task())

    assert not (tmp_path / "out.csv").exists()
    assert (garden.vault.status().turns, list(vault.glob("cache/sql-*"))) == (5, [])


def test_files_and_the_network_are_shut_even_behind_the_first_guard(tmp_path, ollama):
    import duckdb

    (secret := tmp_path / "secret.csv").write_text("a\nhidden")
    duckdb.connect().execute(f"COPY (SELECT 1 AS id) TO '{tmp_path}/turns.parquet'")
    connection = sql_sandbox._connect(str(tmp_path / "turns.parquet"))

    for query in (
        f"FROM '{secret}'",
        f"FROM read_text('{ollama.host}/api/tags')",
        "LOAD fts",
        "SET threads = 9",
    ):
        with pytest.raises(duckdb.Error, match=r"disabled|locked"):
            connection.execute(query)
    assert connection.execute("FROM turns").fetchall() == [(1,)]


def test_a_query_is_stopped_by_the_time_limit_or_by_cancelling(garden, monkeypatch):
    monkeypatch.setattr(read_only_sql, "MOST_SECONDS", 1.0)
    with pytest.raises(InvalidRequestError, match="more than 1 s"):
        garden.workspace.sql(ENDLESS, 1, Task())
    (task := Task()).cancel()
    with pytest.raises(CancelledError):
        garden.workspace.sql(ENDLESS, 1, task)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere only DuckDB's own limit holds")
@pytest.mark.parametrize(
    "query",
    ["SELECT length(repeat('x', 2000000000))", "SELECT len(list(i)) FROM range(300000000) t(i)"],
)
def test_a_query_is_stopped_by_the_memory_limit(garden, query):
    with pytest.raises(InvalidRequestError, match="memory"):
        garden.workspace.sql(query, 1, Task())
