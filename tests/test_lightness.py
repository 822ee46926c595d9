"""What the engine does not load, and what it gives back."""

import subprocess
import sys

from amem_desktop.vault.storage import memory_limit

HEAVY = "kiwipiepy", "py3langid", "torch", "scipy", "sklearn", "numba", "openai", "pyarrow.parquet"
LIMIT = "SELECT current_setting('memory_limit')"
HELD = "SELECT sum(memory_usage_bytes) FROM duckdb_memory()"


def test_starting_the_engine_loads_no_heavy_library():
    program = "import sys, amem_desktop.engine.engine; print(*sys.modules)"

    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()

    assert set(HEAVY).isdisjoint(loaded)


def test_the_database_lets_go_after_a_pause_and_never_during_a_query(engine, monkeypatch):
    monkeypatch.setattr(memory_limit, "_RESTING_BYTES", 4_000_000)
    database = engine._vault.database
    with database.write() as session:
        session.run("CREATE TABLE filler AS SELECT hash(range) AS n FROM range(1_500_000)")
    database.checkpoint()
    with database.read() as session:
        total, limit = session.value("SELECT bit_xor(n) FROM filler"), session.value(LIMIT)
        assert session.value(HELD) > 10_000_000
        assert [database.rest(), database.rest()] == [False, False]

    assert [database.rest(), database.rest()] == [True, False]

    with database.read() as session:
        assert session.value(HELD) < 5_000_000
        assert session.value(LIMIT) == limit
        assert session.value("SELECT bit_xor(n) FROM filler") == total
    assert [database.rest(), database.rest()] == [False, True]
