"""How much memory DuckDB may use.

It keeps what it has read until it reaches the limit, so a low one keeps the app small. But it
reads 2,048 rows at a time however long they are, so the limit follows the vault's heaviest rows.
"""

from contextlib import suppress

import duckdb

from amem_desktop.vault.storage.session import Session

LEAST_BYTES = 320_000_000
_RESTING_BYTES = 48_000_000
ROWS_A_READ = 2048
_COPIES = 6  # of those rows, that a join or a commit holds at once
_ORDINARY_BYTES = 10_000_000
_LONG_COLUMNS = {"turns": "text", "episodes": "steps"}
_STORED = "SELECT value::BIGINT FROM meta WHERE key = 'heaviest_rows'"


def apply(session: Session) -> None:
    """For a vault that has just been opened. One that was never measured is measured now."""
    if (heaviest := session.value(_STORED)) is None:
        lift(session)
        heaviest = max(
            session.value(
                f"SELECT coalesce(max(size), 0) FROM (SELECT sum(strlen({column})) AS size "
                f"FROM {table} GROUP BY id // {ROWS_A_READ})"
            )
            for table, column in _LONG_COLUMNS.items()
        )
        session.run("INSERT INTO meta VALUES ('heaviest_rows', ?)", heaviest)
    _set(session, heaviest)


def make_room(session: Session, table: str, heaviest_new: int) -> None:
    """Before rows are added, of which no 2,048 in a row have more bytes than this."""
    latest = session.value(
        f"SELECT coalesce(sum(strlen({_LONG_COLUMNS[table]})), 0) FROM {table} "
        f"WHERE id > (SELECT max(id) FROM {table}) - {ROWS_A_READ}"
    )
    if (heaviest := latest + heaviest_new) > (session.value(_STORED) or 0):
        session.run("INSERT OR REPLACE INTO meta VALUES ('heaviest_rows', ?)", heaviest)
        _set(session, heaviest)


def shed(session: Session) -> None:
    """Let go of most of what has been read. No other query may be running."""
    with suppress(duckdb.OutOfMemoryException):  # the rest cannot be moved to the disk
        session.run(f"SET memory_limit = '{_RESTING_BYTES}B'")
    apply(session)


def lift(session: Session) -> None:
    """For rows of unknown size, until `apply`."""
    _set(session, 10**11)


def _set(session: Session, heaviest: int) -> None:
    limit = LEAST_BYTES + _COPIES * max(heaviest - _ORDINARY_BYTES, 0)
    session.run(f"SET memory_limit = '{limit}B'")
