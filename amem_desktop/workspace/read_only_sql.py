"""SQL from the user or the model, run on a copy of the transcript and never on the vault."""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from amem_desktop.errors import InvalidRequestError
from amem_desktop.jobs.task import Task
from amem_desktop.search.corpus_store import HAS_OFFSET
from amem_desktop.system.processes import NO_CONSOLE, module_command
from amem_desktop.text.strings import clean_text, one_line
from amem_desktop.text.wall_clock import DAY, on_wall_clock
from amem_desktop.vault.storage.database import Database
from amem_desktop.workspace.records import Table

MOST_ROWS = 1000
MOST_SECONDS = 10.0
_BYTES_A_GROUP = 16_000_000
_TURNS = (
    "SELECT t.id, source_id AS turn_id, title AS conversation, speaker, role, time, "
    "make_timestamp((epoch * 1e6)::BIGINT) AS said_at, text, "
    f"epoch, {HAS_OFFSET} "
    "FROM live_turns t JOIN conversations c ON c.id = conversation_id"
)


def run(database: Database, scratch: Path, sql: str, most_rows: int, task: Task) -> Table:
    scratch.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=scratch, prefix="sql-") as folder:
        copy = str(Path(folder, "turns.parquet"))
        _copy_turns(database, copy, task)
        rows = min(max(most_rows, 1), MOST_ROWS)
        reply = _in_sandbox([copy, str(rows)], clean_text(sql), task)
    if "error" in reply:
        raise InvalidRequestError(
            f"The query was not run: {one_line(reply['error'], 300).rstrip('.')}."
        )
    return Table(tuple(reply["columns"]), tuple(map(tuple, reply["rows"])), reply["truncated"])


def _copy_turns(database: Database, path: str, task: Task) -> None:
    """In row groups of a few MB, which is how much of it the sandbox reads at a time."""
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


def _in_sandbox(arguments: list[str], sql: str, task: Task) -> dict[str, Any]:
    command = [*module_command("amem_desktop.workspace.sql_sandbox"), *arguments]
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, creationflags=NO_CONSOLE
    ) as process:
        try:
            with task.on_cancel(process.kill):
                output, _ = process.communicate(sql.encode(), MOST_SECONDS)
        except subprocess.TimeoutExpired:
            return {"error": f"it took more than {MOST_SECONDS:g} s"}
        finally:
            process.kill()
    task.raise_if_cancelled()
    return (
        {"error": "it ran out of memory or crashed"} if process.returncode else json.loads(output)
    )
