"""A whole vault in one zip: a manifest, each table as an Arrow stream, and the attachments.

An archive holds no database. Its tables are made by this release's own migrations, so one from an
older release is brought up to date, and one from a stranger can bring no SQL with it.
"""

import json
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO

import duckdb
import msgspec
import pyarrow as pa

from amem_desktop.errors import UnreadableLogError, VaultError
from amem_desktop.jobs.task import Task
from amem_desktop.system.files import replacing
from amem_desktop.text.record_texts import map_texts, texts_in
from amem_desktop.text.strings import one_line
from amem_desktop.vault.storage import memory_limit
from amem_desktop.vault.storage.database import Database
from amem_desktop.vault.storage.migrations import MIGRATIONS, stored_version
from amem_desktop.vault.storage.session import Session

_MANIFEST, _ATTACHMENTS = "amem-archive.json", "attachments/"
_LONGEST_MANIFEST = 100_000
_MOST_UNPACKED_BYTES = 20 * 10**9
_CHUNK_BYTES = 1 << 22
_JSON_COLUMNS = ("steps", "citations", "item")
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    KeyError,
    RuntimeError,
    OSError,
    ValueError,
    pa.ArrowException,
)


class Manifest(msgspec.Struct):
    format_version: int
    rows: dict[str, int]  # by table


def write_archive(
    session: Session,
    attached: Iterable[Path],
    file: IO[bytes],
    mask: Callable[[str], str] | None,
    task: Task,
) -> None:
    rows = {table: session.value(f"SELECT count(*) FROM {table}") for table in session.tables()}
    done = 0
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_MANIFEST, msgspec.json.encode(Manifest(stored_version(session), rows)))
        for table in rows:
            batches = session.stream(f"FROM {table}")
            with (
                archive.open(f"{table}.arrows", "w", force_zip64=True) as member,
                pa.ipc.new_stream(member, batches.schema) as stream,
            ):
                for batch in batches:
                    task.raise_if_cancelled()
                    stream.write_batch(_masked(batch, mask) if mask else batch)
                    done += batch.num_rows
                    task.report("Archiving", done, sum(rows.values()))
        for path in filter(Path.exists, attached):
            task.raise_if_cancelled()
            archive.write(path, f"{_ATTACHMENTS}{path.name}", zipfile.ZIP_STORED)


def unpack_attachments(path: Path, targets: Iterable[Path], task: Task) -> None:
    """Those that it has, of the files with these names."""
    with zipfile.ZipFile(path) as archive:
        members = set(archive.namelist())
        for target in (each for each in targets if _ATTACHMENTS + each.name in members):
            task.raise_if_cancelled()
            target.parent.mkdir(mode=0o700, exist_ok=True)
            with archive.open(_ATTACHMENTS + target.name) as member, replacing(target) as file:
                shutil.copyfileobj(member, file)


def is_archive(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with zipfile.ZipFile(path) as archive:
            return _MANIFEST in archive.namelist()
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        return False


@contextmanager
def unpacked(path: Path, folder: Path, task: Task) -> Iterator[Database]:
    """The archive as a vault of the present format, in a scratch folder."""
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = _checked_manifest(archive, path.name)
            _verify(archive, task)
            with closing(Database(folder, MIGRATIONS[: manifest.format_version])) as database:
                _load(database, archive, manifest, task)
    except (*_DAMAGE, msgspec.DecodeError, duckdb.Error) as error:
        task.raise_if_cancelled()
        cause = one_line(str(error), 120)
        raise UnreadableLogError(f"Cannot restore {path.name}: it is damaged ({cause}).") from error
    with closing(Database(folder)) as database:
        yield database


def copy_tables(source: Session, target: Session, task: Task) -> None:
    """Replace every row of `target`. Both have the present format."""
    memory_limit.lift(target)
    for table in target.tables():
        task.raise_if_cancelled()
        target.run(f"DELETE FROM {table}")
        target.run_with(
            source.stream(f"FROM {table}"), f"INSERT INTO {table} BY NAME FROM incoming"
        )


def _masked(batch: pa.RecordBatch, mask: Callable[[str], str]) -> pa.RecordBatch:
    def of_json(text: str) -> str:  # a mask must not land inside an escape
        value = json.loads(text or "null")
        return text if (masked := map_texts(mask, value)) == value else json.dumps(masked)

    for at, field in enumerate(batch.schema):
        if field.type in (pa.string(), pa.list_(pa.string())):
            values = batch.column(at).to_pylist()
            whole = "\n\n".join(texts_in(values))
            if field.name in _JSON_COLUMNS or mask(whole) != whole:
                masked = map_texts(of_json if field.name in _JSON_COLUMNS else mask, values)
                batch = batch.set_column(at, field, pa.array(masked, field.type))
    return batch


def _checked_manifest(archive: zipfile.ZipFile, name: str) -> Manifest:
    if sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED_BYTES:
        raise UnreadableLogError(f"Cannot restore {name}: it unpacks to more than 20 GB.")
    with archive.open(_MANIFEST) as file:
        manifest = msgspec.json.decode(file.read(_LONGEST_MANIFEST), type=Manifest)
    if not 1 <= manifest.format_version <= len(MIGRATIONS):
        raise VaultError(
            f"The archive {name} has format {manifest.format_version}, but this release reads up "
            f"to {len(MIGRATIONS)}; update A-MEM Desktop to restore it."
        )
    return manifest


def _verify(archive: zipfile.ZipFile, task: Task) -> None:
    """Read every member first. A zip checks a member's checksum only at its end, when Arrow would
    already have parsed the damage."""
    task.report("Checking the archive")
    for member in archive.infolist():
        with archive.open(member) as file:
            while file.read(_CHUNK_BYTES):
                task.raise_if_cancelled()


def _load(database: Database, archive: zipfile.ZipFile, manifest: Manifest, task: Task) -> None:
    done = 0
    with database.read() as session:
        tables = session.tables()
        memory_limit.lift(session)
    for table in tables:
        with database.write() as session:
            session.run(f"DELETE FROM {table}")
        first = done
        with archive.open(f"{table}.arrows") as member:
            for batch in pa.ipc.open_stream(member):
                task.raise_if_cancelled()
                batch.validate(full=True)
                rows = pa.Table.from_batches([batch])
                with database.write() as session:  # a commit lets go of the batch
                    session.run_with(rows, f"INSERT INTO {table} BY NAME FROM incoming")
                done += batch.num_rows
                task.report("Restoring", done, sum(manifest.rows.values()))
        if done - first != manifest.rows[table]:
            raise EOFError(f"rows of {table} are missing")
    with database.write() as session:
        version = manifest.format_version
        session.run("INSERT OR REPLACE INTO meta VALUES ('format_version', ?)", version)
