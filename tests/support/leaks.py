"""Looking for a word in everything that a vault's folder holds."""

import shutil
import tempfile
from contextlib import closing
from pathlib import Path

from amem_desktop.vault.storage.database import Database


def files_with(vault, word):
    files = (path for path in vault.rglob("*") if path.is_file())
    return [path.name for path in files if word.lower().encode() in path.read_bytes().lower()]


def tables_with(database, word):
    """Compression can hide a word from a search of the bytes."""
    with database.read() as session:
        return [t for t in session.tables() if word in str(session.rows(f"FROM {t}")).lower()]


def places_with(vault, word):
    """The files of a closed vault that have the word, and the tables of its databases."""
    found = files_with(vault, word)
    for path in list(vault.rglob("*.duckdb")):
        with tempfile.TemporaryDirectory() as scratch:
            shutil.copy(path, Path(scratch, "vault.duckdb"))
            with closing(Database(Path(scratch))) as copy:
                found += [f"{path.name}: {table}" for table in tables_with(copy, word)]
    return found
