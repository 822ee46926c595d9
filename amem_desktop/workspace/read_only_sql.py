"""SQL from the user or the model, run on a copy of the transcript and never on the vault."""

import subprocess
import tempfile
from functools import partial
from pathlib import Path

import pyarrow as pa

from amem_desktop.errors import EngineError
from amem_desktop.jobs.child_process import run_in_child
from amem_desktop.jobs.task import Task
from amem_desktop.search.corpus_store import HAS_OFFSET
from amem_desktop.text.strings import clean_text
from amem_desktop.text.wall_clock import DAY, on_wall_clock
from amem_desktop.vault.storage.database import Database
from amem_desktop.workspace.records import Table
from amem_desktop.workspace.sql_sandbox import answer, not_run

MOST_ROWS = 1000
MOST_SECONDS = 10.0
_BYTES_A_GROUP = 16_000_000
_TURNS = (
    "SELECT t.id, source_id AS turn_id, title AS conversation, speaker, role, time, "
    "make_timestamp((epoch * 1e6)::BIGINT) AS said_at, text, "
    f"epoch, {HAS_OFFSET} "
    "FROM live_turns t JOIN titled_conversations c ON c.id = conversation_id"
)


def run(database: Database, scratch: Path, sql: str, most_rows: int, task: Task) -> Table:
    scratch.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=scratch, prefix="sql-") as folder:
        copy = str(Path(folder, "turns.parquet"))
        _copy_turns(database, copy, task)
        rows = min(max(most_rows, 1), MOST_ROWS)
        work = partial(answer, copy, rows, clean_text(sql))
        try:
            fields = run_in_child(
                "runs the query", work, task, seconds=MOST_SECONDS, stderr=subprocess.DEVNULL
            )
        except TimeoutError as error:
            raise not_run(f"it took more than {MOST_SECONDS:g} s") from error
        except EngineError as error:
            raise not_run("it ran out of memory or crashed") from error
    return Table(*fields)


def _copy_turns(database: Database, path: str, task: Task) -> None:
    """In row groups of a few MB, which is how much of it the sandbox reads at a time."""
    import pyarrow.parquet as pq  # only now: with it come the libraries of three clouds

    with database.read() as session:
        batches = session.stream(_TURNS)
        schema = _with_day(pa.RecordBatch.from_pylist([], batches.schema)).schema
        with pq.ParquetWriter(path, schema, use_dictionary=False) as file:
            for batch in map(_with_day, batches):
                task.raise_if_cancelled()
                groups = batch.nbytes // _BYTES_A_GROUP + 1
                file.write_batch(batch, row_group_size=max(batch.num_rows // groups, 1))


def _with_day(batch: pa.RecordBatch) -> pa.RecordBatch:
    """The local day, in place of the two columns that it is worked out from."""
    parts = ["epoch", "has_offset"]
    said = on_wall_clock(*(batch[name].to_numpy(zero_copy_only=False) for name in parts))
    days = pa.array(said // DAY, from_pandas=True).cast(pa.int32()).cast(pa.date32())
    return batch.drop_columns(parts).append_column("day", days)
