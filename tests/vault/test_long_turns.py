"""DuckDB reads 2,048 rows at a time, so pasted documents need more than its usual limit."""

import json
import random

import pytest

from amem_desktop.jobs.task import Task
from tests.support.samples import export, import_files

pytestmark = pytest.mark.real_database


@pytest.mark.parametrize(("turns", "lines"), [(3000, 200), (40, 16_000)])
def test_150_mb_of_long_turns_can_be_exported_queried_and_erased(
    engine, open_engine, erase, tmp_path, turns, lines
):
    chance = random.Random(1)
    some = [f"line {n} " + "-" * chance.randrange(200, 300) for n in range(500)]
    with (tmp_path / "long.jsonl").open("w") as file:
        for n in range(turns):
            text = "\n".join(chance.choices(some, k=lines))
            fields = {"conversation": f"C{n // 20}", "id": n, "speaker": "AB"[n % 2], "text": text}
            print(json.dumps(fields), file=file)
    import_files(engine, tmp_path / "long.jsonl")
    engine = open_engine()

    assert export(engine, "turns", tmp_path / "out.jsonl") == turns
    assert (tmp_path / "out.jsonl").stat().st_size > 150e6
    counted = engine.workspace.sql("SELECT count(*) FROM turns WHERE text LIKE 'line%'", 1, Task())
    assert counted.rows == ((turns,),)
    assert erase(engine, conversation_ids=(1,)).vault.status().turns == turns - 20
